// Rally, from its title into a drift, with no keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, frames, target, useBrowser } from "./harness.mjs";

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
  const prepare = () => {
    const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
    window.pad = { mapping: "standard", connected: true, buttons, axes: [0, 0, 0, 0] };
    navigator.getGamepads = () => [window.pad];
  };
  const page = await browser.play(t, "rally", { prepare, viewport: { width: 160, height: 90 } });
  const hold = async (south, stick) => {
    await page.evaluate(
      ([value, x]) => {
        window.pad.buttons[0].value = value;
        window.pad.axes[0] = x;
      },
      [south, stick],
    );
    await frames(page);
  };
  await advance(page, 0.1);
  await hold(0, 0);
  await hold(1, 0);
  await hold(0, 0);
  await advance(page, UP_TO_SPEED);
  await hold(1, -1);
  const { name, turbo } = racer(await advance(page, 0.3));
  assert.deepEqual([name, turbo.side], ["Player", -1]);
});
