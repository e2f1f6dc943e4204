// `jounce run` with the npm package, which plays in a page.
/* global __jounce, window */
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { watchAsPage } from "../sdk/watching.mjs";
import { edit, follow, install, lineOf, openPage, read, run, write } from "./support.mjs";

const { jounce, newGame } = install();

async function play(t, game, ...words) {
  const command = follow(t, game, [jounce, "run", "--port", "0", ...words]);
  const [address, port] = await command.next(/http:\/\/127\.0\.0\.1:(\d+)\//);
  return { command, port, ...(await openPage(t, address)) };
}

test("each save comes back to the same tick, after a trap or an endless loop too", async (t) => {
  const game = newGame("served");
  const { page, saveAndResume } = await watchAsPage(t, jounce, game);
  const seconds = Number(/SECONDS (\d+)/.exec(read(game, "rules/tuning.h"))[1]);
  for (const fault of ["__builtin_trap();", "for (;;) {}"]) {
    const code = `(void)director; if (jn_tick(scene) == 9) ${fault}`;
    await Promise.all([page.waitForEvent("load"), edit(game, "served.c", "(void)director;", code)]);
    assert.match(await page.textContent("#trace"), new RegExp(`at served\\.c:${lineOf(game, "served.c", fault)}\n`));
    await saveAndResume(() => edit(game, "served.c", code, "(void)director;"), seconds);
  }
});

test("a game that does not build at first is shown once it does", async (t) => {
  const game = newGame("late");
  write(game, "broken.c", "int <b>broken;\n");
  const { page } = await play(t, game, "--watch");
  await page.waitForSelector('#build-errors:has-text("int <b>broken;")', { state: "attached" });
  fs.rmSync(`${game}/broken.c`);
  await page.waitForSelector('body[data-state="running"]', { state: "attached" });
});

test("a page takes a game's flags, and writes its --record file", async (t) => {
  const game = newGame("flagged");
  const { page, command } = await play(t, game, "--", "--seed", "7", "--paused", "--record", "replays/mine.replay");
  const written = page.waitForResponse((response) => response.url().endsWith("/recording") && response.request().postData().includes("120 end"));
  await page.evaluate(async () => {
    await __jounce.ready;
    __jounce.input("move_x", 1);
    __jounce.advance(2);
  });
  await written;
  const { hash } = await page.evaluate(() => __jounce.state());
  await Promise.all([page.waitForResponse(/recording$/), page.reload()]);
  await command.stop("SIGINT");
  assert.match(read(game, "replays/mine.replay"), /seed 7\n[^]*input move_x 1[^]*60 hash [^]*120 end/);
  assert.ok(run(game, [jounce, "run", "--headless", "--state", "--replay", "replays/mine.replay"]).includes(hash));

  const resumed = await play(t, game, "--", "--resume", "replays/mine.replay", "--paused");
  await resumed.page.waitForFunction(async () => window.__jounce && (await __jounce.ready, __jounce.state().tick === 120));
  assert.equal((await resumed.page.evaluate(() => __jounce.state())).hash, hash);
});

test("--host listens on every address, and a port that is taken is refused", async (t) => {
  const game = newGame("shared");
  const { port } = await play(t, game, "--host");
  const hexadecimalPort = Number(port).toString(16).toUpperCase().padStart(4, "0");
  assert.match(fs.readFileSync("/proc/net/tcp", "utf8"), new RegExp(` 00000000:${hexadecimalPort} 0+:0+ 0A`));
  assert.match(run(game, [jounce, "run", "--port", port], { status: 2 }), /choose another --port/);
});
