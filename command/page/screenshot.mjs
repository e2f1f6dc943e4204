// Draws a development page's frame into a file, in an installed browser.
import { setTimeout } from "node:timers/promises";
import { Refusal } from "../errors.mjs";
import { replaceFile } from "../files.mjs";
import { lastTickOf } from "../replays.mjs";
import { openHeadless } from "./browser.mjs";
import { withScripts } from "./scripts.mjs";
import { serve } from "./server.mjs";

const PATIENCE_MINUTES = 5;

/**
 * Opens a page whose script posts "picture" with PNGs in base 64, a line for each; or "failure" with its cause.
 * @param {string} subject For a message.
 * @param {import("../build/bytes.mjs").Files} page
 */
export async function collectPictures(subject, page) {
  /** @type {(outcome: Buffer[] | string) => void} Takes the pictures, or the cause of failure. */
  let finish = () => {};
  /** @type {Promise<Buffer[] | string>} */
  const answered = new Promise((resolve) => (finish = resolve));
  const site = await serve(
    (name, posted) => {
      if (!posted) return page.get(name);
      const text = posted.toString();
      finish(name === "picture" ? text.split("\n").map((line) => Buffer.from(line, "base64")) : text);
      return "";
    },
    { port: 0 },
  );
  let browser;
  try {
    browser = openHeadless(site.address);
    const outcome = await Promise.race([
      answered,
      browser.ended.then((status) => `it ended with status ${status}.`),
      setTimeout(PATIENCE_MINUTES * 60_000, `it drew nothing in ${PATIENCE_MINUTES} minutes.`, { ref: false }),
    ]);
    if (typeof outcome === "string") {
      throw new Refusal(`${subject} could not be drawn in ${browser.name}: ${outcome}\nJOUNCE_BROWSER chooses another browser.`);
    }
    return outcome;
  } finally {
    await browser?.close();
    site.close();
  }
}

/**
 * @param {string} file
 * @param {import("../build/bytes.mjs").Files} files
 * @param {{flags: string[], size?: string, replay?: string}} options The game has checked these already.
 */
export async function takeScreenshot(file, files, { flags, size = "1280x720", replay }) {
  const [width, height] = size.split(/x/i).map(Number);
  const shot = { width, height, tick: lastTickOf(replay) };
  const page = withScripts(files, ["flags.js", "screenshot.js"], { flags: [...flags, "--paused"], replay, shot });
  const [picture] = await collectPictures(file, page);
  replaceFile(file, picture);
}
