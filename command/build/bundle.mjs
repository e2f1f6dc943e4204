// The C file that holds a game's assets, the decoders that they need and the name of the build.
// cmake/Bundle.cmake makes the same for the SDK.
import { digestAll, fileIn, toBytes, toHex, toText } from "./bytes.mjs";
import { readManifest } from "./kit.mjs";

/** @typedef {import("./bytes.mjs").Files} Files */

const DECODERS = new Map([
  [".glb", "jn_model_decoder"],
  [".gltf", "jn_model_decoder"],
  [".png", "jn_image_decoder"],
  [".jpg", "jn_image_decoder"],
  [".jpeg", "jn_image_decoder"],
  [".hdr", "jn_hdr_decoder"],
  [".ttf", "jn_font_decoder"],
  [".otf", "jn_font_decoder"],
  [".wav", "jn_wav_decoder"],
  [".ogg", "jn_ogg_decoder"],
  // These keep their names when ../convert/ rewrites them.
  [".webp", "jn_image_decoder"],
  [".ktx2", "jn_image_decoder"],
  [".woff2", "jn_font_decoder"],
  [".mp3", "jn_ogg_decoder"],
]);
const READABLE_TOO = [".hdr", ".webp", ".ktx2", ".woff2", ".mp3"];

/**
 * Every byte is escaped, so that nothing in the text can be read as C.
 * @param {string} text
 */
export const toCString = (text) => `"${toHex(toBytes(text)).replace(/../g, "\\x$&")}"`;

/**
 * Each asset under its path. jn_read_asset gives files with some of jn_load's endings as they are, so such a
 * file is listed again, under its path after a slash, if the game may be reading it.
 * @param {import("./project.mjs").Game} game
 */
function listEntries(game) {
  const code = game.sources.map((source) => toText(fileIn(game.files, source))).join("");
  const loads = code.match(/jn_load *\([^;)]*/g)?.join() ?? "";
  const entries = [];
  for (const asset of game.assets) {
    const path = game.assetFolder ? asset.slice(game.assetFolder.length + 1) : asset;
    const ending = /\.[^./]*$/.exec(path)?.[0].toLowerCase() ?? "";
    entries.push({ path, ending, bytes: fileIn(game.files, asset) });
    if (READABLE_TOO.includes(ending) && code.includes("jn_read_asset") && !loads.includes(`"${path}"`)) {
      entries.push({ path: `/${path}`, ending: "", bytes: fileIn(game.originals ?? game.files, asset) });
    }
  }
  return entries;
}

/**
 * For a page, models, images, fonts and sounds are not built in, but lie `beside` it to be fetched.
 * @param {import("./project.mjs").Game} game
 * @param {Files} kit
 * @param {boolean} forPage
 * @returns {Promise<{sources: Files, beside: Files}>} `sources` has bundle.c, and all that it embeds.
 */
export async function makeBundle(game, kit, forPage) {
  const decisive = [...game.sources, ...game.assets].map((path) => fileIn(game.files, path));
  const digest = await digestAll([fileIn(kit, "engine.digest"), ...decisive]);
  const build = `${readManifest(kit).version}+${digest.slice(0, 10)}`;

  const [sources, beside] = [new Map(), new Map()];
  const endings = new Set();
  let arrays = "";
  let rows = "";
  for (const [index, { path, ending, bytes }] of listEntries(game).entries()) {
    if (DECODERS.has(ending)) endings.add(ending);
    let array = "NULL";
    if (forPage && (DECODERS.has(ending) || ending === ".bin")) {
      beside.set(`assets/${path}`, bytes);
    } else {
      array = `asset_${index}`;
      sources.set(array, bytes);
      arrays += `static const unsigned char ${array}[] = {\n#embed "${array}" suffix(,)\n    0};\n`;
    }
    rows += `    {${toCString(path)}, ${array}, ${bytes.length}},\n`;
  }

  const used = [...DECODERS].filter(([ending]) => endings.has(ending));
  const text = `#include "adapters/files/files.h"

${arrays}
${used.map(([, decoder]) => `extern const jn_decoder ${decoder};\n`).join("")}
static const jn_bundled_file files[] = {
${rows}    {NULL, NULL, 0},
};

static const jn_decoder_choice decoders[] = {
${used.map(([ending, decoder]) => `    {"${ending}", &${decoder}},\n`).join("")}    {NULL, NULL},
};

const jn_bundle jn_game_bundle = {"${build}", files, decoders};
`;
  return { sources: sources.set("bundle.c", toBytes(text)), beside };
}
