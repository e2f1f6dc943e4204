// `jounce run --watch` with the SDK.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { edit, follow, jounce, newGame, useDisplay } from "./support.mjs";
import { MINUTE, MISTAKE, timeSaves, watchAsPage } from "./watching.mjs";

test("in a window", async (t) => {
  const game = newGame("watched");
  edit(game, "rules/tuning.h", "SECONDS 20", "SECONDS 100");
  const input = "3000 input jump 1\n";
  const wrongHash = "3100 hash 0123456789abcdef\n";
  fs.writeFileSync(path.join(game, "minute.replay"), `jounce-replay 1\ngame watched\n${input}${wrongHash}${MINUTE} end\n`);
  await useDisplay(t);
  const watch = follow(t, game, [jounce, "run", "--watch", "--", "--resume", "minute.replay"]);
  const recording = () => fs.readFileSync(path.join(game, "build/watch.replay"), "utf8");

  async function resumed() {
    const [said, tick] = await watch.next(/[^]*?(?:Resumed at tick (\d+)|The game ended)/);
    assert.doesNotMatch(said, /diverged|afresh/);
    assert.ok(Number(tick) >= MINUTE, said);
    return tick;
  }
  async function saveAndResume(save) {
    save();
    const tick = await resumed();
    assert.ok(recording().endsWith(`\n${tick} end\n`) && recording().includes(input));
  }
  await resumed();
  await timeSaves(t, game, saveAndResume);

  const before = recording();
  edit(game, "watched.c", "spawn_ball(scene);", MISTAKE);
  await watch.next(/watched\.c:\d+:\d+: error[^]*the old one goes on/);
  assert.equal(recording(), before, "the old build was stopped");
  await saveAndResume(() => edit(game, "watched.c", MISTAKE, "spawn_ball(scene);"));

  const crash = "if (jn_tick(scene) == 9) __builtin_trap();";
  edit(game, "watched.c", "(void)director;", crash);
  await watch.next(/crashed in or after tick 9[^]*The game ended/);
  await saveAndResume(() => edit(game, "watched.c", crash, "(void)director;"));
  await saveAndResume(() => fs.writeFileSync(path.join(game, "assets/first.level"), "new"));

  const actions = '.actions = JN_ACTIONS({.name = "move_x"}, {.name = "move_y"}), .setup = setup';
  edit(game, "watched.c", ".setup = setup", actions);
  await watch.next(/unknown action "jump"[^]*starts afresh/);
});

test("as a page", (t) => watchAsPage(t, jounce, newGame("served")));
