// Draws one scene of a game, natively or in Chromium, and reads its colours.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { advance, runNative, temporaryFile } from "./harness.mjs";

export const SIZE = { width: 320, height: 180 };
const PIXELS_PER_METRE = SIZE.height / 10;
export const TICKS = 12;
export const QUALITIES = ["low", "high"];

export function describePicture(png, state, messages) {
  const { data } = PNG.sync.read(png);
  /** The colour this many metres right of the middle, and above it. */
  const at = (right, up) => {
    const start =
      4 * (Math.floor(SIZE.height / 2 - up * PIXELS_PER_METRE) * SIZE.width +
        Math.floor(SIZE.width / 2 + right * PIXELS_PER_METRE));
    return [...data.subarray(start, start + 3)];
  };
  return { png, data, at, hash: state.hash, messages };
}

/** `browser` is from `useBrowser`. */
export const platformsOf = (browser) => ({
  async natively(t, game, scene, quality) {
    const file = temporaryFile(t, "picture.png");
    const size = `${SIZE.width}x${SIZE.height}`;
    const flags = ["--scene", scene, "--ticks", TICKS, "--size", size, "--quality", quality];
    const run = runNative(game, ...flags, "--screenshot", file);
    assert.equal(run.status, run.stderr ? 2 : 0, run.stderr);
    return describePicture(readFileSync(file), run.state, run.stderr);
  },

  async "in Chromium"(t, game, scene, quality) {
    const prepare = () => {
      window.complaints = [];
      console.error = (message) => window.complaints.push(message);
    };
    const page = await browser.play(t, game, { query: { scene, quality }, viewport: SIZE, prepare });
    const { address, messages } = await page.evaluate((seconds) => {
      __jounce.advance(seconds);
      const picture = document.querySelector("canvas").toDataURL();
      return { address: picture, messages: window.complaints.join("\n") };
    }, TICKS / 60);
    const state = await advance(page, 0);
    await page.close();
    return describePicture(Buffer.from(address.split(",")[1], "base64"), state, messages);
  },
});

export function assertColor(actual, expected, tolerance = 3) {
  const near = actual.every((part, i) => Math.abs(part - expected[i]) <= tolerance);
  assert.ok(near, `the colour is ${actual}, not ${expected}`);
}
