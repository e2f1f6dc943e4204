// The Windows programs give Linux's hash on every tick.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { games, native, newFolder, root, run, stateOf, windows } from "./support.mjs";

const folder = newFolder();

/** The recording, which has each tick's hash, and the printed state. */
function play(command, flags) {
  const file = path.join(folder, "run.replay");
  fs.rmSync(file, { force: true });
  const { stdout } = run(folder, [...command, "--headless", "--record", "run.replay", "--hash-every", "1", "--state", ...flags]);
  return { recording: fs.readFileSync(file, "utf8"), state: stdout };
}

function assertAgree(game, ...flags) {
  const expected = play(native(game), flags);
  assert.ok(expected.recording.match(/ hash /g).length >= JSON.parse(expected.state).tick);
  assert.deepEqual(play(windows(game), flags), expected);
}

const replays = fs.globSync(["games/*/replays/*.replay", "examples/replays/*.replay"], { cwd: root }).sort();

test("there are games and replays to compare", () => {
  assert.ok(games.includes("jelly") && games.includes("joints"));
  assert.ok(replays.includes("games/jelly/replays/level-6-all.replay"), "the level with the seesaws");
});

for (const replay of replays) {
  const game = replay.startsWith("games/") ? replay.split("/")[1] : "ball";
  test(replay, () => assertAgree(game, "--replay", path.join(root, replay)));
}

for (const game of games) test(`${game}, with a monkey`, () => assertAgree(game, "--monkey", "1", "--ticks", "1200"));

test("hinges at every angle", () => assertAgree("angles", "--monkey", "1", "--ticks", "10000"));
test("joints at their limits", () => assertAgree("limits", "--ticks", "1200"));

test("other input gives another hash", () => {
  const hashWith = (seed) => stateOf(folder, [...windows("joints"), "--headless", "--monkey", seed]).hash;
  assert.notEqual(hashWith("1"), hashWith("2"));
});
