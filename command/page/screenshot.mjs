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
 * @param {string} file
 * @param {import("../build/bytes.mjs").Files} files
 * @param {{flags: string[], size?: string, replay?: string}} options The game has checked these already.
 */
export async function takeScreenshot(file, files, { flags, size = "1280x720", replay }) {
  const [width, height] = size.split(/x/i).map(Number);
  const shot = { width, height, tick: lastTickOf(replay) };
  const page = withScripts(files, ["flags.js", "screenshot.js"], { flags: [...flags, "--paused"], replay, shot });

  /** @type {(outcome: Buffer | string) => void} Takes the picture, or the cause of failure. */
  let finish = () => {};
  /** @type {Promise<Buffer | string>} */
  const answered = new Promise((resolve) => (finish = resolve));
  const site = await serve(
    (name, posted) => {
      if (!posted) return page.get(name);
      finish(name === "picture" ? Buffer.from(posted.toString(), "base64") : posted.toString());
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
      throw new Refusal(`${file} could not be drawn in ${browser.name}: ${outcome}\nJOUNCE_BROWSER chooses another browser.`);
    }
    replaceFile(file, outcome);
  } finally {
    await browser?.close();
    site.close();
  }
}
