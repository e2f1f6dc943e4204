// One short run of the playground in each of the other browsers, from typing to the native hash.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openBrowser } from "./browsers.mjs";
import { runNative, useBrowser } from "./harness.mjs";
import { PLAYGROUND } from "./playground.mjs";

const { addressOf } = useBrowser();

/** Runs in the page: resolves with an element's text once that matches. */
async function waitForText([id, pattern]) {
  const text = () => document.getElementById(id).textContent;
  while (!new RegExp(pattern).test(text())) await new Promise(requestAnimationFrame);
  return text();
}

for (const name of ["firefox", "webkit"]) {
  test(`${name} compiles a game to the native hash, and an edit comes back at the same tick`, async (t) => {
    const browser = await openBrowser(name, { width: 700, height: 400 });
    t.after(() => browser.close());
    const settle = () => browser.evaluate(waitForText, ["status", "^(?!Loading|Building|Starting|$)"]);

    await browser.goto(await addressOf(`${PLAYGROUND}#ball`));
    assert.equal(await settle(), "Running");
    await browser.evaluate(waitForText, ["clock", "tick \\d\\d\\d"]);
    await browser.evaluate(() => document.getElementById("pause").click());
    const clock = await browser.evaluate(waitForText, ["clock", "hash"]);
    const [, tick, hash] = /^tick (\d+) · hash (\w+)$/.exec(clock);
    assert.equal(hash, runNative("ball", "--ticks", tick).state.hash);

    await browser.evaluate(() => {
      window.firstFrame = document.querySelector("iframe");
      document.querySelector(".cm-content").focus();
    });
    await browser.type("// w");
    await browser.evaluate(waitForText, ["saved", "Saved"]);
    assert.equal(await settle(), "Paused");
    await browser.type("asd");
    const after = await browser.evaluate(() => ({
      isReplaced: !window.firstFrame.isConnected,
      clock: document.getElementById("clock").textContent,
      typed: document.querySelector(".cm-line").textContent.slice(0, 7),
    }));
    assert.deepEqual(after, { isReplaced: true, clock, typed: "// wasd" });
  });
}
