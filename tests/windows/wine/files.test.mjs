// Paths, exit statuses, and recordings that outlast a crash or Ctrl-C.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { launched, native, newFolder, programOf, root, run, saveFolderOf, start, stateOf, toWindowsPath, windows } from "./support.mjs";

const planted = [...windows("planted"), "--headless"];

/** Plays a recording up to the tick before its last, on Linux, and returns the jumps so far. */
function jumpsBeforeEnd(folder, command, replay) {
  const [, lastTick] = /^(\d+) end$/m.exec(fs.readFileSync(path.join(folder, replay), "utf8"));
  const { stdout } = run(folder, [...command, "--headless", "--replay", replay, "--ticks", `${lastTick - 1}`, "--state"]);
  return Number(/"jumps": (\d+)/.exec(stdout)[1]);
}

test("the program, its arguments and its messages may be in any script", () => {
  const folder = newFolder();
  fs.copyFileSync(programOf("jelly"), path.join(folder, "желе.exe"));
  fs.copyFileSync(path.join(root, "games/jelly/assets/levels/level-1.level"), path.join(folder, "面 🙂.level"));
  const jelly = ["wine", "желе.exe", "--headless"];
  const replay = toWindowsPath(path.join(folder, "記録 é.replay"));
  const { hash } = stateOf(folder, [...jelly, "--scene", "面 🙂.level", "--monkey", "1", "--ticks", "300", "--record", replay]);
  assert.equal(stateOf(folder, [...jelly, "--replay", replay]).hash, hash);
  assert.equal(stateOf(folder, [...native("jelly"), "--headless", "--replay", "記録 é.replay"]).hash, hash);
  assert.equal(run(folder, [...jelly, "--replay", "нет.replay"], { status: 2 }).stderr, "нет.replay: No such file or directory\n");
});

test("a failed check gives status 1, and a numbered replay", () => {
  const folder = newFolder();
  for (const number of [1, 2]) {
    const { stderr } = run(folder, [...planted, "--scene", "error", "--monkey", "1"], { status: 1 });
    assert.match(stderr, new RegExp(`JN_ERR_MISSING_COMPONENT[^]*planted-failure-${number}.replay`));
  }
  run(folder, [...native("planted"), "--headless", "--replay", "planted-failure-2.replay"], { status: 1 });
});

test("a file that cannot be written is refused before the run", () => {
  const folder = newFolder();
  fs.mkdirSync(path.join(folder, "kept"));
  assert.match(run(folder, [...planted, "--record", "kept"], { status: 2 }).stderr, /kept: this is a folder/);
  assert.match(run(folder, [...planted, "--record", "none\\a.replay"], { status: 2 }).stderr, /No such file/);
  run(folder, [...planted, "--ticks", "5", "--record", "NUL"]);
  assert.deepEqual(fs.readdirSync(folder), ["kept"]);
});

test("a save that another program holds stays whole, and the lock keeps others out", () => {
  run(newFolder(), windows("sharing"));
  assert.deepEqual(fs.readdirSync(saveFolderOf("sharing")).sort(), ["save.txt", "save.txt.lock"]);
});

const CRASH_STATUSES = { null: "c0000005", overflow: "c00000fd", trap: "c000001d", abort: "3" };
for (const [scene, status] of Object.entries(CRASH_STATUSES)) {
  test(`a crash leaves the replay that leads to it: ${scene}`, () => {
    const folder = newFolder();
    const { stdout, stderr } = run(folder, [...launched("terminal", "crashes"), "--headless", "--monkey", "1", "--scene", scene]);
    assert.match(stderr, /crashed in or after tick \d+\nThe run so far is in crashes-failure-1.replay\n/);
    assert.equal(stdout.trim(), `status ${status}`);
    assert.equal(jumpsBeforeEnd(folder, windows("crashes"), "crashes-failure-1.replay"), 2);
  });
}

test("a crash does not cut short a replay that is recorded over itself", () => {
  const folder = newFolder();
  const jumps = [1, 0, 1, 0, 1].map((value, i) => `${i + 1} input jump ${value}\n`).join("");
  const text = `jounce-replay 1\ngame crashes\nscene abort\n${jumps}10 end\n`;
  fs.writeFileSync(path.join(folder, "a.replay"), text);
  const flags = ["--headless", "--replay", "a.replay", "--record", ".\\A.REPLAY"];
  assert.match(run(folder, [...windows("crashes"), ...flags], { status: 3 }).stderr, /is in crashes-failure-1.replay/);
  assert.equal(fs.readFileSync(path.join(folder, "a.replay"), "utf8"), text);
});

async function stopWhenReady(t, folder, ...flags) {
  const endless = ["--headless", "--monkey", "1", "--ticks", "100000000", "--record", "a.replay"];
  const game = start(t, folder, [...launched("terminal", "planted"), ...endless, ...flags]);
  await game.until(() => game.output().includes("ready"));
  game.pressCtrlC();
  assert.equal(await game.status(), "c000013a", "STATUS_CONTROL_C_EXIT");
  assert.match(game.output(), /The run so far is in a.replay/);
}

test("Ctrl-C keeps the recording of a game that hangs", async (t) => {
  const folder = newFolder();
  await stopWhenReady(t, folder, "--scene", "hang");
  assert.equal(jumpsBeforeEnd(folder, native("planted"), "a.replay"), 2);
});

// With a hash on every tick, much of the run's time goes on appending lines and spooling them.
test("Ctrl-C never catches the recording in the middle of a line", async (t) => {
  for (let i = 0; i < 10; i++) {
    const folder = newFolder();
    await stopWhenReady(t, folder, "--scene", "ready", "--hash-every", "1");
    const { stdout } = run(folder, [...native("planted"), "--headless", "--replay", "a.replay"]);
    assert.equal(stdout, "ready\n", "the replay gets as far as the game did");
  }
});
