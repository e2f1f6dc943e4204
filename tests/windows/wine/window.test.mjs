// Real windows, keys and saves.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { beforeEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { capture, difference, findWindows, geometryOf, readPicture, xdotool } from "./screen.mjs";
import { games, launched, native, newFolder, programOf, readIfThere, root, run, saveFolderOf, start, stateOf, toWindowsPath, windows } from "./support.mjs";

const saves = [...launched("terminal", "saves"), "--size", "160x90"];
const save = path.join(saveFolderOf("saves"), "save.txt");
beforeEach(async () => {
  while (findWindows(".").length > 0) await sleep(50); // The last test's game may still be ending.
  fs.rmSync(saveFolderOf("saves"), { recursive: true, force: true });
});

async function windowOf(game, title) {
  const find = () => findWindows(title)[0];
  await game.until(find);
  return find();
}

/** With no window manager, only a click makes a window the active one. */
function pressSpaceIn(window) {
  xdotool("windowraise", window, "mousemove", "--window", window, "20", "20", "click", "1");
  xdotool("windowfocus", window, "key", "space");
}

function screenshot(folder, command, ...flags) {
  run(folder, [...command, "--screenshot", "снимок.png", ...flags]);
  return readPicture(path.join(folder, "снимок.png"));
}

for (const game of games) {
  test(`${game} plays in a window`, () => {
    assert.equal(stateOf(newFolder(), [...windows(game), "--size", "160x90", "--quality", "low", "--ticks", "3"]).tick, 3);
  });
}

test("a screenshot is Linux's", () => {
  const folder = newFolder();
  const flags = ["--size", "320x180", "--quality", "high", "--ticks", "30", "--scene"];
  const picture = screenshot(folder, windows("jelly"), ...flags, "level-1");
  assert.ok(difference(picture, screenshot(folder, native("jelly"), ...flags, "level-1")) < 0.001);
  assert.ok(difference(picture, screenshot(folder, native("jelly"), ...flags, "level-6")) > 0.05);
});

test("Jelly Cube's window shows its first level", async (t) => {
  const folder = newFolder();
  const flags = ["--size", "640x360", "--quality", "low", "--scene", "level-1"];
  const expected = screenshot(folder, native("jelly"), ...flags, "--ticks", "300");
  const game = start(t, folder, [...launched("terminal", "jelly"), ...flags]);
  const window = await windowOf(game, "^Jelly Cube"); // With no sound device, a notice follows.
  await game.until(() => difference(capture(window), expected) < 0.05);
  fs.writeFileSync(path.join(root, "build/win64/window.png"), PNG.sync.write(capture(window)));
  game.pressCtrlC();
  assert.equal(await game.status(), "0");
});

test("a real key is played, saved, recorded, and there at the next start", async (t) => {
  const folder = newFolder();
  const game = start(t, folder, [...saves, "--record", "a.replay"]);
  const window = await windowOf(game, "^saves$");
  await game.until(() => /^visits 1$/m.test(readIfThere(save)));
  assert.doesNotMatch(readIfThere(save), /^record 1$/m);
  pressSpaceIn(window);
  await game.until(() => /^record 1$/m.test(readIfThere(save)));
  game.pressCtrlC();
  assert.equal(await game.status(), "0");

  assert.match(run(folder, [...native("saves"), "--headless", "--replay", "a.replay", "--state"]).stdout, /"jumps": 1\b/);
  assert.match(run(folder, [...saves, "--ticks", "1", "--state"]).stdout, /"visits": 2,\s*"record": 1,/);
  assert.ok(!readIfThere(save).includes("\r"));
});

test("two copies merge their saves", async (t) => {
  const folder = newFolder();
  const first = start(t, folder, saves);
  const window = await windowOf(first, "^saves$");
  await first.until(() => /^visits 1$/m.test(readIfThere(save)));
  run(folder, [...saves, "--ticks", "1"]);
  pressSpaceIn(window);
  await first.until(() => /^record 1$/m.test(readIfThere(save)));
  assert.match(readIfThere(save), /^visits 2$/m);
});

test("saves work for a user whose name is in any script, and a damaged one is kept", () => {
  const folder = newFolder();
  // Wine sets APPDATA itself, so only a Windows program can change it.
  const line = `set APPDATA=${toWindowsPath(folder)}\\Роуминг&& ${toWindowsPath(programOf("saves"))} --size 160x90 --ticks 1 --state`;
  const play = () => run(folder, ["wine", "cmd", "/c", line]);
  assert.match(play().stdout, /"visits": 1,/);
  assert.match(play().stdout, /"visits": 2,/);
  const file = path.join(folder, "Роуминг/jounce/saves/save.txt");
  fs.writeFileSync(file, "junk\n");
  assert.match(play().stderr, /Роуминг\\jounce\\saves\\save.txt:1: .* kept as .*damaged-1/);
  assert.equal(readIfThere(`${file}.damaged-1`), "junk\n");
});

test("a double click on another console program shows its console", async (t) => {
  const shell = start(t, newFolder(), [...windows("launch"), "double-click", "cmd"]);
  assert.deepEqual([await windowOf(shell, "cmd")], findWindows("."));
});

test("a double click on a game leaves no console open", async (t) => {
  const game = start(t, newFolder(), [...launched("double-click", "saves"), "--size", "160x90"]);
  const window = await windowOf(game, "^saves$");
  await game.until(() => findWindows(".").join() === window && /^visits 1$/m.test(readIfThere(save)));
});

test("a double click that cannot open a window says why", async (t) => {
  const game = start(t, newFolder(), ["env", "SDL_VIDEO_DRIVER=none", ...launched("double-click", "saves")]);
  await windowOf(game, "^saves$");
  // A box that has only just appeared can miss a key.
  await game.until(() => {
    findWindows("^saves$").forEach(pressSpaceIn);
    return /^status /m.test(game.output());
  });
  assert.equal(await game.status(), "2");
});

test("the window follows the display's scale", async (t) => {
  const folder = newFolder();
  const setDpi = (dpi) =>
    run(folder, ["wine", "reg", "add", "HKCU\\Control Panel\\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d", dpi, "/f"]);
  setDpi("192");
  t.after(() => setDpi("96"));
  const window = await windowOf(start(t, folder, saves), "^saves$");
  const { width, height } = geometryOf(window);
  assert.deepEqual([width, height], [320, 180]);
});
