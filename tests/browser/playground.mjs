// Works the playground as a user does, for the playground's tests.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { repository } from "./harness.mjs";

export const PLAYGROUND = "web/playground/index.html";
/** The least that has the desktop's layout, since the game is drawn in software. */
export const DESKTOP = { width: 1000, height: 640 };

export const readSource = (file) => readFileSync(path.join(repository, file));
export const BALL = readSource("examples/ball.c").toString();

/** A page's `prepare`: its compiler never answers, which spares tests of editing its cost. */
export function hangCompiler() {
  window.workers = [];
  window.Worker = class {
    constructor() {
      window.workers.push(this);
    }
    postMessage() {}
    terminate() {
      this.terminated = true;
    }
  };
}

/** `text.replace`, for a part that must be there. */
export function changed(text, from, to) {
  assert.ok(text.includes(from), `the source has no "${from}"`);
  return text.replace(from, () => to);
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const tab = (page, name) => page.getByRole("tab", { name, exact: true });

export function waitForTitle(page, title) {
  return page.locator("#project-title").getByText(title, { exact: true }).waitFor();
}

export function waitUntilSaved(page) {
  return page.locator("#saved").getByText("Saved in this browser").waitFor();
}

/** Waits for the build under way, and for its game to start. Returns the status that it ends in. */
export async function settle(page) {
  // A locator would look only twice a second.
  const read = () => document.querySelector('#status[data-state]:not([data-state="busy"])')?.textContent;
  return (await page.waitForFunction(read)).jsonValue();
}

/** Pastes over the whole of the open file. */
export async function setText(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

/** Types at the start of the open file. */
export async function prepend(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+Home");
  await page.keyboard.insertText(text);
}

export const firstLine = (page) => page.locator("#editor:not([hidden]) .cm-line").first().textContent();

/** Answers the dialog that is open, or about to be. */
export async function answer(page, verb, value) {
  if (value !== undefined) await page.locator("#question-input").fill(value);
  await page.locator("#question").getByRole("button", { name: verb }).click();
}

export async function pick(page, title) {
  await page.locator("#pick").click();
  await page
    .locator(".card")
    .filter({ has: page.getByText(title, { exact: true }) })
    .click();
  await waitForTitle(page, title);
}

/** Drags files in from the desktop, and lets go over the editor. They are bytes, by name. */
export async function drop(page, files) {
  const list = Object.entries(files).map(([name, bytes]) => [name, [...bytes]]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, list);
  await page.dispatchEvent("#file", "dragenter", { dataTransfer });
  await page.locator("#drop-target").waitFor();
  await page.dispatchEvent("#drop-target", "drop", { dataTransfer });
}

/** The frame of the game in view. */
export async function gameFrame(page) {
  const element = await page.locator("#frames iframe:not(.incoming)").elementHandle();
  return element.contentFrame();
}

/** Pauses the game, and returns the tick and hash that the page then shows. */
export async function pause(page) {
  await button(page, "Pause").click();
  return readClock(page);
}

export async function readClock(page) {
  const text = await page.locator("#clock").getByText("hash").textContent();
  const [, tick, hash] = /^tick (\d+) · hash (\w+)$/.exec(text);
  return { tick: Number(tick), hash };
}
