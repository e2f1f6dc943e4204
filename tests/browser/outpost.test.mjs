// Outpost's controls, which its replays go around.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, BETWEEN_CLICKS, click, frames, hud, nextActions, pad, setPads, target, useBrowser } from "./harness.mjs";

const browser = useBrowser();

test("a mouse is locked to look around, and losing the lock pauses", async (t) => {
  const page = await browser.play(t, "outpost");
  await advance(page, 0.1);
  await click(page, "Play");
  await frames(page);
  await page.mouse.click(100, 50);
  await page.waitForFunction(() => document.pointerLockElement);
  await advance(page, 0.1);
  await page.evaluate(() => {
    const move = new PointerEvent("pointermove", { pointerType: "mouse", movementX: 40 });
    document.querySelector("canvas").dispatchEvent(move);
  });
  assert.deepEqual(await nextActions(page), { look_x: 4 });

  await page.evaluate(async () => {
    const ended = new Promise((resolve) => (document.onpointerlockchange = resolve));
    document.exitPointerLock();
    await ended;
  });
  await advance(page, BETWEEN_CLICKS);
  assert.match((await hud(page)).text, /Paused/);
  await click(page, "Resume");
  assert.doesNotMatch((await hud(page)).text, /Paused/);
});

test("on an upright phone, the blaster fires when a robot is in its sights", async (t) => {
  const phone = { viewport: { width: 130, height: 280 }, hasTouch: true, isMobile: true };
  const page = await browser.play(t, "outpost", phone);
  await advance(page, 0.1);
  const { x, y } = await target(page, "Play");
  await page.touchscreen.tap(x, y);
  await frames(page);
  const state = await advance(page, 2 / 60);
  const labels = (await hud(page)).targets.map(({ label }) => label);
  assert.deepEqual(labels.sort(), ["Fire", "Jump", "Pause", "Stick"]);
  assert.deepEqual(await nextActions(page), {});

  const positionOf = (name) => state.objects.find((object) => object.name === name).position;
  const [player, trooper] = [positionOf("player"), positionOf("trooper")];
  const angle = Math.atan2(trooper[0] - player[0], player[2] - trooper[2]);
  const radiansPerUnit = 0.035;
  await page.evaluate((turn) => {
    __jounce.input("look_x", turn);
    __jounce.advance(1 / 60);
    __jounce.input("look_x", 0);
  }, angle / radiansPerUnit);
  await frames(page);
  assert.deepEqual(await nextActions(page), { fire: 1 });
});

test("a gamepad starts a match, and then moves, looks and fires", async (t) => {
  const page = await browser.play(t, "outpost", { viewport: { width: 160, height: 90 } });
  const [SOUTH, RIGHT_TRIGGER] = [0, 7];
  await advance(page, 0.1);
  await setPads(page, pad());
  await setPads(page, pad({ pressed: [SOUTH] }));
  await setPads(page, pad());
  await advance(page, BETWEEN_CLICKS);
  await frames(page);
  assert.match((await hud(page)).text, /Wave 1/);
  await setPads(page, pad({ pressed: [RIGHT_TRIGGER], axes: [0, -1, 1, 0] }));
  assert.deepEqual(await nextActions(page), { move_y: 1, look_x: 1, fire: 1 });
});
