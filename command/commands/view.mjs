// `jounce view`. The SDK has it as a program. The package has tools/view.c as wasm, which describes what to
// show, and then builds tools/viewer.c as a game whose assets are the model's files.
import fs from "node:fs";
import path from "node:path";
import { toCString } from "../build/bundle.mjs";
import { toBytes } from "../build/bytes.mjs";
import { readProject } from "../build/project.mjs";
import { runModelTool } from "../convert/tools.mjs";
import { readTree } from "../files.mjs";
import { isSdk, sharedPath } from "../installation.mjs";

/**
 * What tools/view_as_page.c prints.
 * @typedef {object} Showing
 * @property {string} root
 * @property {string[]} files From the root.
 * @property {string} path
 * @property {{name: string, duration: number}[]} clips
 * @property {Record<string, number | number[]>} numbers The rest of ViewerSettings.
 * @property {string} screenshot Empty if there is to be none.
 * @property {string} size
 * @property {string} quality
 */

/** @param {Showing} showing */
function writeSettings({ path: model, clips, numbers }) {
  const rows = clips.map(({ name, duration }) => `{${toCString(name)}, ${duration}}, `).join("");
  const fields = Object.entries(numbers).map(([name, value]) => `.${name} = ${Array.isArray(value) ? `{${value}}` : value}`);
  return `#include "viewer.h"
static const ViewerClip clips[] = {${rows}{0}};
ViewerSettings viewer_settings = {.path = ${toCString(model)}, .clips = clips, ${fields.join(", ")}};
`;
}

/** @param {Showing} showing */
function makeGame(showing) {
  const files = readTree(sharedPath("tools/viewer"));
  const list = 'jounce_add_game(viewer TITLE "Jounce model viewer" SOURCES viewer.c settings.c ASSETS assets NO_PHYSICS)';
  files.set("CMakeLists.txt", toBytes(list)).set("settings.c", toBytes(writeSettings(showing)));
  const game = readProject(files);
  // These are listed here, since a model may well name a file that a game's build would take for a stray.
  for (const name of new Set(showing.files.map((file) => path.posix.normalize(file)))) {
    game.assets.push(`assets/${name}`);
    files.set(`assets/${name}`, fs.readFileSync(path.join(showing.root, name)));
  }
  return game;
}

/** @param {string[]} words */
export async function main(words) {
  if (isSdk) return (await runModelTool("view", words)).status;
  const { status, result } = await runModelTool("view", words, (output) => {
    /** @type {Showing} */
    const showing = JSON.parse(output);
    return { showing, game: makeGame(showing) };
  });
  if (!result) return status;

  const { showing, game } = result;
  const { createPackagedBuilder } = await import("../packaged/compiler.mjs");
  const { files } = await createPackagedBuilder().page(game, "development");
  const flags = showing.quality ? [`--quality=${showing.quality}`] : [];
  if (showing.screenshot) {
    const { takeScreenshot } = await import("../page/screenshot.mjs");
    await takeScreenshot(showing.screenshot, files, { flags, size: showing.size });
    return 0;
  }
  const { announce, serve } = await import("../page/server.mjs");
  const { withScripts } = await import("../page/scripts.mjs");
  const page = withScripts(files, ["flags.js"], { flags });
  await announce(await serve((name) => page.get(name)), "The model");
  return 0;
}
