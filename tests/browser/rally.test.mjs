// Rally, from its title into a drift, with no keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, frames, pad, setPads, target, useBrowser } from "./harness.mjs";

const browser = useBrowser();
const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 0.25, hasTouch: true, isMobile: true };
const UP_TO_SPEED = 4.5; // Seconds, with the countdown.

const racer = (state) => state.objects.find((object) => object.name === "player").components.Racer;

test("two thumbs drift a kart on an upright phone", async (t) => {
  const page = await browser.play(t, "rally", PHONE);
  await advance(page, 0.1);
  const race = await target(page, "Race");
  await page.touchscreen.tap(race.x, race.y);
  await frames(page);
  await advance(page, UP_TO_SPEED);

  const session = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const home = { id: 1, ...(await target(page, "Stick")) };
  const stick = { ...home, x: home.x + 60 };
  const drift = { id: 2, ...(await target(page, "Drift")) };
  await send("touchStart", home);
  await send("touchMove", stick);
  await send("touchStart", stick, drift);
  await frames(page);
  assert.equal(racer(await advance(page, 0.3)).turbo.side, 1);
});

test("a gamepad starts a race under the default name, and drifts", async (t) => {
  const page = await browser.play(t, "rally", { viewport: { width: 160, height: 90 } });
  const SOUTH = 0;
  await advance(page, 0.1);
  await setPads(page, pad());
  await setPads(page, pad({ pressed: [SOUTH] }));
  await setPads(page, pad());
  await advance(page, UP_TO_SPEED);
  await setPads(page, pad({ pressed: [SOUTH], axes: [-1, 0, 0, 0] }));
  const { name, turbo } = racer(await advance(page, 0.3));
  assert.deepEqual([name, turbo.side], ["Player", -1]);
});
