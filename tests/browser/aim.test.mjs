// Pointing at one place in the world has one result, on a wide screen and on an upright phone.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { advance, frames, runNative, temporaryFile, useBrowser } from "./harness.mjs";

const browser = useBrowser();
const WIDE = { viewport: { width: 640, height: 360 }, deviceScaleFactor: 0.25 };
const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 0.25,
  hasTouch: true,
  isMobile: true,
};

const director = (state) =>
  state.objects.find((object) => object.name === "director").components.Director;
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/** Where a point of the world shows, given that `fov` spans the shorter side of the picture. */
function pixelOf(state, { width, height }, point) {
  const camera = state.objects.find((object) => object.components.Camera);
  const [x, y, z, w] = camera.components.Transform.rotation;
  const offset = point.map((part, axis) => part - camera.position[axis]);
  const once = cross([-x, -y, -z], offset);
  const twice = cross([-x, -y, -z], once);
  const [right, up, back] = offset.map((part, axis) => part + 2 * (w * once[axis] + twice[axis]));
  const scale = Math.min(width, height) / 2 / Math.tan(camera.components.Camera.fov / 2) / -back;
  return [width / 2 + right * scale, height / 2 - up * scale];
}

/** Clicks or taps each point, and returns the state after each. The run must replay natively. */
async function throwAt(t, screen, points) {
  const page = await browser.play(t, "hoops", screen);
  const start = await advance(page, 0.1);
  const states = [];
  await frames(page);
  for (const point of points) {
    const pixel = pixelOf(start, screen.viewport, point);
    await (screen.hasTouch ? page.touchscreen.tap(...pixel) : page.mouse.click(...pixel));
    await frames(page);
    await advance(page, 0.1);
    states.push(await advance(page, 2.5));
  }
  const replay = temporaryFile(t, "aim.replay");
  writeFileSync(replay, await page.evaluate(() => __jounce.recording()));
  const native = runNative("hoops", "--replay", replay);
  assert.equal(native.status, 0, native.stderr);
  assert.equal(native.state.hash, states.at(-1).hash);
  return states;
}

test("a throw goes where it was aimed, at either aspect ratio", async (t) => {
  const wideOfTheBoard = [2.5, 4, 0];
  const rim = [0, 3.05, 0];
  for (const screen of [WIDE, PHONE]) {
    const states = await throwAt(t, screen, [wideOfTheBoard, rim]);
    const [missed, scored] = states.map(director);
    const error = Math.hypot(...missed.aim.map((part, axis) => part - wideOfTheBoard[axis]));
    assert.ok(error < 0.03, `aimed at ${missed.aim}`);
    assert.deepEqual([missed.match.thrown, missed.match.score], [1, 0]);
    assert.deepEqual([scored.match.thrown, scored.match.score], [2, 3]);
  }
});

test("a press that is cut short throws nothing, here or in its replay", async (t) => {
  const page = await browser.play(t, "hoops", { ...WIDE, hasTouch: true });
  const session = await page.context().newCDPSession(page);
  const thrown = async () => {
    await frames(page);
    return director(await advance(page, 0.1)).match.thrown;
  };
  await thrown();
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 300, y: 100 }] });
  await session.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  assert.equal(await thrown(), 0);

  const interruptions = [
    () => dispatchEvent(new Event("blur")),
    () => document.querySelector("canvas").dispatchEvent(new PointerEvent("pointercancel", { pointerType: "pen" })),
  ];
  for (const interrupt of interruptions) {
    await page.mouse.move(300, 100);
    await page.mouse.down();
    await page.evaluate(interrupt);
    await page.mouse.move(310, 100);
    await page.mouse.up();
    assert.equal(await thrown(), 0);
  }
  await page.mouse.click(300, 100);
  assert.equal(await thrown(), 1);

  const recording = await page.evaluate(() => __jounce.recording());
  assert.equal(recording.match(/^\d+ cancel throw$/gm).length, 3);
  const replay = temporaryFile(t, "cancel.replay");
  writeFileSync(replay, recording);
  const native = runNative("hoops", "--replay", replay);
  assert.equal(native.status, 0, native.stderr);
  assert.equal(director(native.state).match.thrown, 1);
});
