// One short run of the playground in each of the other browsers, from typing to the native hash.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openBrowser, retryLostPage, TIMEOUT_MS } from "./browsers.mjs";
import { runNative, useBrowser } from "./harness.mjs";
import { PLAYGROUND } from "./playground.mjs";

const { addressOf } = useBrowser();

/** Runs in the page. */
async function textAtNextFrame(id) {
  await new Promise(requestAnimationFrame);
  return document.getElementById(id).textContent;
}

/** Asks once a frame, so that no script is left waiting while the game's frame is replaced. */
async function waitForText(browser, id, pattern) {
  const hung = AbortSignal.timeout(TIMEOUT_MS);
  for (;;) {
    const text = await browser.evaluate(textAtNextFrame, id);
    if (pattern.test(text)) return text;
    assert.ok(!hung.aborted, `#${id} still says "${text}"`);
  }
}

async function compileAndEdit(browser) {
  const settle = () => waitForText(browser, "status", /^(?!Loading|Building|Starting|$)/);

  await browser.goto(await addressOf(`${PLAYGROUND}#ball`));
  assert.equal(await settle(), "Running");
  await waitForText(browser, "clock", /tick \d\d\d/);
  await browser.evaluate(() => document.getElementById("pause").click());
  const clock = await waitForText(browser, "clock", /hash/);
  const [, tick, hash] = /^tick (\d+) · hash (\w+)$/.exec(clock);
  assert.equal(hash, runNative("ball", "--ticks", tick).state.hash);

  await browser.evaluate(() => {
    window.firstFrame = document.querySelector("iframe");
    document.querySelector(".cm-content").focus();
  });
  await browser.type("// w");
  await waitForText(browser, "saved", /Saved/);
  assert.equal(await settle(), "Paused");
  await browser.type("asd");
  const after = await browser.evaluate(() => ({
    isReplaced: !window.firstFrame.isConnected,
    clock: document.getElementById("clock").textContent,
    typed: document.querySelector(".cm-line").textContent.slice(0, 7),
  }));
  assert.deepEqual(after, { isReplaced: true, clock, typed: "// wasd" });
}

for (const name of ["firefox", "webkit"]) {
  test(`${name} compiles a game to the native hash, and an edit comes back at the same tick`, async (t) => {
    const open = () => openBrowser(name, { width: 700, height: 400 });
    let browser = await open();
    t.after(() => browser.close());
    async function restart() {
      await browser.close();
      browser = await open();
    }
    await retryLostPage(t, () => compileAndEdit(browser), restart);
  });
}
