// Jelly Cube's save in two tabs of one browser, and in a tab that leaves at once.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { advance, frames, playAsReplayed, repository, target, useBrowser } from "./harness.mjs";

const { play } = useBrowser();

const KEY = "jounce/jelly/save";
const LEVEL_1 = path.join(repository, "games/jelly/replays/level-1.replay");

/** Drawing in software would take most of the tests' time. */
function skipDrawing() {
  WebGL2RenderingContext.prototype.drawElementsInstanced = () => {};
  WebGL2RenderingContext.prototype.clear = () => {};
}

const OPTIONS = { prepare: skipDrawing, viewport: { width: 128, height: 72 } };

async function openTab(beside) {
  const page = await beside.context().newPage();
  await page.addInitScript(skipDrawing);
  await page.goto(beside.url());
  await page.evaluate(() => __jounce.ready);
  return page;
}

async function savedAfterReload(page) {
  await page.reload();
  await page.evaluate(() => __jounce.ready);
  return page.evaluate(() => __jounce.state().saved);
}

async function press(page, key) {
  await page.keyboard.press(key);
  await frames(page);
  return advance(page, 1 / 60);
}

async function openSettings(page) {
  const { x, y } = await target(page, "Settings");
  await page.mouse.click(x, y);
  await frames(page);
  await advance(page, 0.1);
  await target(page, "Music");
}

/** Tabs hear of each other's writes a moment later. */
async function catchUp(page, writer) {
  const text = await writer.evaluate((key) => localStorage.getItem(key), KEY);
  await page.bringToFront();
  await page.waitForFunction(([key, value]) => localStorage.getItem(key) === value, [KEY, text]);
}

test("a medal won in one tab outlasts a change of volume in an older tab", async (t) => {
  const older = await play(t, "jelly", OPTIONS);
  const newer = await openTab(older);
  await frames(newer);
  await press(newer, "Enter");
  await playAsReplayed(newer, readFileSync(LEVEL_1, "utf8"));
  const won = (await advance(newer, 1)).saved;
  assert.equal(won.records[0].medal, "GOLD_MEDAL");

  await catchUp(older, newer);
  await openSettings(older);
  await press(older, "ArrowLeft");
  await advance(older, 1);
  await press(older, "ArrowLeft");
  const stale = (await advance(older, 1)).saved;
  assert.equal(stale.records[0].medal, "NO_MEDAL");
  assert.ok(stale.settings.music < won.settings.music);

  assert.deepEqual(await savedAfterReload(older), { ...won, settings: stale.settings });
});

/** Resolves when the game asks for its next frame, which it never gets. */
function stopFrames() {
  return new Promise((resolve) => {
    window.requestAnimationFrame = () => resolve();
  });
}

/** Headless Chromium never hides a tab by itself. */
function hide() {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

for (const way of ["reloading", "closing", "hiding"]) {
  test(`a setting that no frame has seen is saved on ${way}`, async (t) => {
    const page = await play(t, "jelly", OPTIONS);
    const witness = await page.context().newPage();
    await witness.goto(new URL("game.js", page.url()).href);
    await page.bringToFront();
    await openSettings(page);
    await page.evaluate(stopFrames);
    await page.evaluate(() => __jounce.resume());
    await page.keyboard.press("ArrowLeft");
    if (way === "hiding") await page.evaluate(hide);
    if (way === "reloading") await page.reload();
    if (way === "closing") await page.close();
    await witness.bringToFront();
    const stored = await witness.waitForFunction((key) => localStorage.getItem(key), KEY);
    assert.match(await stored.jsonValue(), /^settings.music 0.5$/m);
  });
}
