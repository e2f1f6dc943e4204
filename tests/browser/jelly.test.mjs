// Jelly Cube, as a player meets it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { advance, BETWEEN_CLICKS, click, frames, hud, pad, playAsReplayed, playerPosition, repository, setPads, target, useBrowser } from "./harness.mjs";

const browser = useBrowser();

const replayOf = (level) =>
  readFileSync(path.join(repository, `games/jelly/replays/level-${level}.replay`), "utf8");
const director = (state) => state.objects.find(({ name }) => name === "director").components;

async function press(page, key) {
  await page.keyboard.press(key);
  await frames(page);
  return advance(page, 1 / 60);
}

test("each level's replay finishes it", async (t) => {
  const page = await browser.play(t, "jelly");
  for (let level = 1; level <= 6; level++) {
    const { ok, message } = await page.evaluate((text) => __jounce.replay(text), replayOf(level));
    assert.ok(ok, message);
    assert.ok(director(await advance(page, 0)).Director.progress.finished);
  }
});

test("the title leads through a level to the results, and a reload finds the progress", async (t) => {
  const page = await browser.play(t, "jelly", { viewport: { width: 64, height: 36 } });
  assert.match((await hud(page)).text, /Play/);
  assert.equal((await press(page, "Enter")).scene, "level-1");
  // Every `advance` draws, which in software would take most of the test's time.
  await page.evaluate(() => {
    WebGL2RenderingContext.prototype.drawElementsInstanced = () => {};
    WebGL2RenderingContext.prototype.clear = () => {};
  });
  await playAsReplayed(page, replayOf(1));
  const { results } = director(await advance(page, 2)).Flow;
  assert.match((await hud(page)).text, /Gold medal[^]*Next level/);

  await page.reload();
  await page.evaluate(() => __jounce.ready);
  const { saved } = await advance(page, 0);
  assert.equal(saved.records[0].ticks, results.ticks);
  assert.ok(saved.ghosts[0].step_count > 45 * 10);
  assert.match((await hud(page)).text, /Continue/);
  assert.equal((await press(page, "Enter")).scene, "level-2");
});

test("a phone plays by touch alone", async (t) => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 0.4 };
  const page = await browser.play(t, "jelly", phone);
  const session = await page.context().newCDPSession(page);
  const touch = async (type, ...touchPoints) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await frames(page);
  };
  const tap = async (label) => {
    await touch("touchStart", await target(page, label));
    await touch("touchEnd");
    return advance(page, BETWEEN_CLICKS);
  };

  await tap("Play");
  const start = playerPosition(await advance(page, 0.5));
  assert.match((await hud(page)).text, /Move with the stick/);
  const stick = { id: 1, ...(await target(page, "Stick")) };
  const ahead = { ...stick, y: stick.y - 70 };
  const jump = { id: 2, ...(await target(page, "Jump")) };
  await touch("touchStart", stick);
  await touch("touchMove", ahead);
  assert.equal(director(await advance(page, 0.9)).Director.drops.mass, 2);
  await touch("touchStart", ahead, jump);
  const aloft = playerPosition(await advance(page, 0.25));
  assert.ok(aloft.z < start.z - 5 && aloft.y > start.y + 1, JSON.stringify(aloft));
  await touch("touchEnd");

  assert.equal(director(await tap("Shed")).Director.drops.mass, 1);
  await tap("Pause");
  await tap("Settings");
  assert.equal((await tap("Reduced motion")).saved.settings.reduced_motion, true);
  await tap("Back");
  assert.equal((await tap("Quit to title")).scene, "title");
});

test("the menu is up as soon as the hook is ready, however slowly the assets load", async (t) => {
  const prepare = () => {
    // A frame has time for only one file by this clock, which wraps so that no frame seems to hang.
    let now = 0;
    performance.now = () => (now += 40) % 2000;
    addEventListener("jounce-started", () => (window.firstHud = __jounce.ready.then(__jounce.hud)));
  };
  const page = await browser.play(t, "jelly", { viewport: { width: 160, height: 90 }, prepare });
  const { targets } = await page.evaluate(() => window.firstHud);
  assert.deepEqual(targets.map(({ label }) => label), ["Play", "Levels", "Settings"]);
});

test("a gamepad reaches the settings and the play", async (t) => {
  const [SOUTH, EAST, START, UP, DOWN, LEFT] = [0, 1, 9, 12, 13, 14];
  const page = await browser.play(t, "jelly", { viewport: { width: 160, height: 90 } });
  const push = async (...buttons) => {
    for (const button of buttons) {
      await setPads(page, pad({ pressed: [button] }));
      await setPads(page, pad());
      await advance(page, 0.1);
    }
    return advance(page, 0.3);
  };
  const { saved } = await push(DOWN, DOWN, SOUTH, LEFT, EAST);
  assert.ok(Math.abs(saved.settings.music - 0.5) < 1e-3, `${saved.settings.music}`);
  assert.equal((await push(SOUTH)).scene, "level-1");
  assert.match((await hud(page)).text, /Move with the left stick/);
  assert.equal((await push(START, DOWN, DOWN, DOWN, UP, DOWN, SOUTH)).scene, "title");
});

test("the settings follow the system's wish for reduced motion, as it changes", async (t) => {
  const page = await browser.play(t, "jelly", { viewport: { width: 160, height: 90 } });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await click(page, "Settings");
  assert.match((await hud(page)).text, /Reduced motion \(system\)/);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await frames(page);
  assert.match((await hud(page)).text, /Reduced motion\n/);
});
