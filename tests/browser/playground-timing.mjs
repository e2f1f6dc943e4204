// Prints the figures of docs/playground.md: node tests/browser/playground-timing.mjs [EXAMPLE...]
// It judges no speed, and is no part of `make test`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness.mjs";
import { PLAYGROUND, gameFrame, settle } from "./playground.mjs";

const EDITS = 7;
const SECONDS_PLAYED = 10;
const names = process.argv.length > 2 ? process.argv.slice(2) : ["ball", "starter", "hoops", "topple", "arena"];
const browser = useBrowser();

/** How long the game takes to run after `act`, in seconds. */
async function time(page, act) {
  const began = performance.now();
  await act();
  assert.equal(await settle(page), "Running");
  return ((performance.now() - began) / 1000).toFixed(2);
}

test("from a visit or a key to the running game", async (t) => {
  const page = await browser.open(t, "web/playground/licences.txt", { viewport: { width: 1280, height: 720 } });
  const address = await browser.addressOf(`${PLAYGROUND}#ball`);
  console.log("first visit:", await time(page, () => page.goto(address)));
  console.log("second visit:", await time(page, () => page.reload()));

  for (const name of names) {
    await page.evaluate((hash) => (location.hash = hash), name);
    await page.locator("#file-path").getByText(`${name}.c`).waitFor();
    await settle(page);
    await (
      await gameFrame(page)
    ).evaluate((seconds) => {
      __jounce.advance(seconds);
      __jounce.resume();
    }, SECONDS_PLAYED);
    await page.locator(".cm-content").focus();
    const times = [];
    for (let i = 0; i < EDITS; i++) times.push(await time(page, () => page.keyboard.press("Enter")));
    const { tick } = await (await gameFrame(page)).evaluate(() => __jounce.state());
    assert.ok(tick >= SECONDS_PLAYED * 60);
    console.log(`${name}: median ${times.toSorted((a, b) => a - b)[EDITS >> 1]} of ${times.join(" ")}`);
  }
});
