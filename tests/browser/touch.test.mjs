// A phone, as far as Chromium can stand in for one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, BETWEEN_CLICKS, frames, hud, nextActions, target, useBrowser } from "./harness.mjs";

const browser = useBrowser();
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

async function tap(page, label) {
  const { x, y } = await target(page, label);
  await page.touchscreen.tap(x, y);
  await frames(page);
  return advance(page, BETWEEN_CLICKS);
}

/** Starts the menu example's game, which has a stick, a "Hop!" button and a pause button. */
async function startPlaying(t, options) {
  const page = await browser.play(t, "menu", { ...PHONE, ...options });
  await tap(page, "Play");
  return page;
}

test("each finger keeps its role, whichever lifts first, and a cancel ends all", async (t) => {
  const page = await startPlaying(t, { deviceScaleFactor: 0.5 });
  const session = await page.context().newCDPSession(page);
  const send = async (type, ...touchPoints) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await frames(page);
  };
  const home = { id: 1, ...(await target(page, "Stick")) };
  const stick = { ...home, x: home.x + 60 };
  const hop = { id: 2, ...(await target(page, "Hop!")) };
  const holdBoth = async () => {
    await send("touchStart", home);
    await send("touchMove", stick);
    await send("touchStart", stick, hop);
    assert.deepEqual(await nextActions(page), { move_x: 1, hop: 1 });
    assert.equal((await hud(page)).fingers, 2);
  };

  for (const [first, second, left] of [
    [hop, stick, { move_x: 1 }],
    [stick, hop, { hop: 1 }],
  ]) {
    await holdBoth();
    await send("touchEnd", first);
    assert.deepEqual(await nextActions(page), left);
    await send("touchEnd", second);
    assert.deepEqual(await nextActions(page), {});
  }
  await holdBoth();
  await send("touchCancel");
  assert.deepEqual(await nextActions(page), {});
  assert.equal((await hud(page)).fingers, 0);

  await tap(page, "Pause");
  const labels = (await hud(page)).targets.map(({ label }) => label);
  assert.deepEqual(labels, ["Play", "Settings"]);
});

test("twenty turns of the phone keep the run, and the controls in view", async (t) => {
  const page = await startPlaying(t, { viewport: { width: 130, height: 280 } });
  const { hash } = await advance(page, 0);
  for (let turn = 0; turn < 20; turn++) {
    const [width, height] = turn % 2 ? [130, 280] : [280, 130];
    await page.setViewportSize({ width, height });
    await page.waitForFunction((wanted) => __jounce.stats().width === wanted, width);
    const { targets, text } = await hud(page);
    assert.match(text, /Hop!/);
    assert.equal(targets.length, 3);
    for (const { x, y } of targets) assert.ok(x > 8 && x < width - 8 && y > 8 && y < height - 8);
  }
  assert.equal((await advance(page, 0)).hash, hash);
});

test("a touch on the game starts none of the browser's own gestures, such as iOS's loupe", async (t) => {
  const prepare = () => addEventListener("touchstart", (event) => (window.prevented = event.defaultPrevented));
  const page = await startPlaying(t, { deviceScaleFactor: 0.25, prepare });
  assert.equal(await page.evaluate(() => window.prevented), true);
  assert.match((await hud(page)).text, /Hop!/);
});
