// A text field under a real keyboard, clipboard, input method and finger.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { advance, build, click, frames, runNative, target, temporaryFile, useBrowser } from "./harness.mjs";

const browser = useBrowser();

const nameIn = (state) => state.saved.pets[0].name;

async function press(page, key) {
  await page.keyboard.press(key);
  await frames(page);
  return advance(page, 0.1);
}

test("typed, pasted and composed text reaches a tick whole, and replays natively", async (t) => {
  const page = await browser.play(t, "panels");
  const session = await page.context().newCDPSession(page);
  await click(page, "Name");
  assert.equal(await page.getByRole("textbox", { name: "Name" }).inputValue(), "Wobble");
  await page.keyboard.type('<b> "%s');
  for (const key of ["Shift+ArrowLeft", "Shift+ArrowLeft", "Control+KeyX", "Home", "Control+KeyV", "End"]) {
    await page.keyboard.press(key);
  }
  await session.send("Input.imeSetComposition", { text: "ねこ", selectionStart: 2, selectionEnd: 2 });
  assert.equal(nameIn(await advance(page, 0.1)), "Wobble");
  await page.keyboard.insertText("猫");
  await page.keyboard.insertText("Я".repeat(100));
  // The field has room for 31 bytes.
  const typed = `%s<b> "猫${"Я".repeat(10)}`;
  assert.equal(nameIn(await press(page, "Enter")), typed);
  assert.equal(await page.getByRole("textbox").count(), 0);

  await press(page, "Enter");
  await page.getByRole("textbox").pressSequentially("no");
  const state = await press(page, "Escape");
  assert.equal(nameIn(state), typed);

  const replay = temporaryFile(t, "typed.replay");
  writeFileSync(replay, await page.evaluate(() => __jounce.recording()));
  const native = runNative("panels", "--replay", replay);
  assert.deepEqual([native.status, native.state.hash, nameIn(native.state)], [0, state.hash, typed]);
});

test("a tap focuses the input at once, as a phone's keyboard needs, and a tap elsewhere enters", async (t) => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 0.4 };
  const page = await browser.play(t, "panels", phone);
  await page.evaluate(() => addEventListener("pointerup", () => (window.focusedByTap = document.activeElement.tagName)));
  const { x, y } = await target(page, "Name");
  await page.touchscreen.tap(x, y);
  assert.equal(await page.evaluate(() => window.focusedByTap), "INPUT");
  await frames(page);
  await page.keyboard.insertText("Ζωή");
  await page.touchscreen.tap(370, 300);
  await frames(page);
  assert.equal(nameIn(await advance(page, 0.1)), "Ζωή");
});

test("a shipped game with no text field has no editor", () => {
  const hasEditor = (game) => readFileSync(path.join(build, "web", game, "game.js"), "utf8").includes("enterKeyHint");
  assert.deepEqual(["panels", "shapes"].map(hasEditor), [true, false]);
});
