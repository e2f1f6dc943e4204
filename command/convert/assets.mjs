// Rewrites assets into formats that the engine reads, under the same names. Every way of building a game
// comes here, and the decoders are wasm or plain JavaScript, so the bytes are the same everywhere.
import fs from "node:fs";
import path from "node:path";
import { digest, digestAll, toText } from "../build/bytes.mjs";
import { BuildError } from "../errors.mjs";
import { replaceFile } from "../files.mjs";
import { convertFont, isConvertibleFont } from "./fonts.mjs";
import { convertImage } from "./images.mjs";
import { BadFile, within } from "./limits.mjs";
import { convertModel, isConvertibleModel } from "./models.mjs";
import { convertMp3 } from "./mp3.mjs";

/**
 * @typedef {import("./gltf.mjs").Reader} Reader
 * @typedef {(bytes: Buffer, name: string, read: Reader) => Promise<Uint8Array>} Converter
 */

/** @param {Uint8Array} bytes */
const asBuffer = (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/**
 * cmake/Convert.cmake makes the same choice, so as to start Node only if there is work for it.
 * @param {string} name
 * @param {Buffer} bytes
 * @returns {Converter | undefined}
 */
function converterFor(name, bytes) {
  if (/\.(glb|gltf)$/i.test(name) && isConvertibleModel(bytes)) return convertModel;
  if (/\.(ttf|otf|woff2)$/i.test(name) && isConvertibleFont(bytes)) return convertFont;
  if (/\.(webp|ktx2)$/i.test(name)) return convertImage;
  if (/\.mp3$/i.test(name)) return convertMp3;
  return undefined;
}

/** @type {Promise<string> | undefined} */
let ownDigest;

/** Of this folder's code, and of the package.json that pins the decoders. */
function digestConverters() {
  const here = new URL(".", import.meta.url);
  const names = [...fs.readdirSync(here).filter((name) => name.endsWith(".mjs")).sort(), "../../package.json"];
  return digestAll(names.map((name) => fs.readFileSync(new URL(name, here))));
}

/**
 * An entry is a line of JSON, and then the result. Undefined if it is missing or damaged, or an input has changed.
 * @param {string} entry
 * @param {(inputs: string[]) => Promise<string>} keyFor
 */
async function readEntry(entry, keyFor) {
  try {
    const contents = fs.readFileSync(entry);
    const lineEnd = contents.indexOf("\n");
    const { inputs, key, checksum } = JSON.parse(toText(contents.subarray(0, lineEnd)));
    const result = contents.subarray(lineEnd + 1);
    return key === (await keyFor(inputs)) && checksum === (await digest(result)) ? result : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Returns what the engine is to be given for an asset: mostly, the same bytes.
 * @param {string} name From the assets folder, as `read` takes it.
 * @param {{read: Reader, folder: string, cacheFolder: string}} assets `folder` is only for messages.
 */
export async function convertAsset(name, { read, folder, cacheFolder }) {
  try {
    return await within(path.posix.join(folder, name), () => convertOnce(name, read, cacheFolder));
  } catch (error) {
    throw error instanceof BadFile ? new BuildError(`error: ${error.message}\n`, { cause: error }) : error;
  }
}

/**
 * @param {string} name
 * @param {Reader} read
 * @param {string} cacheFolder
 */
async function convertOnce(name, read, cacheFolder) {
  const bytes = read(name);
  const convert = converterFor(name, asBuffer(bytes));
  if (!convert) return bytes;

  /** @param {string[]} inputs */
  const keyFor = async (inputs) => digestAll([await (ownDigest ??= digestConverters()), bytes, ...inputs.map(read)]);
  const entry = path.join(cacheFolder, (await digest(name)).slice(0, 16));
  const kept = await readEntry(entry, keyFor);
  if (kept) return kept;

  /** @type {string[]} */
  const inputs = [];
  const result = await convert(asBuffer(bytes), name, (input) => {
    inputs.push(input);
    return read(input);
  });
  const line = JSON.stringify({ inputs, key: await keyFor(inputs), checksum: await digest(result) });
  try {
    replaceFile(entry, Buffer.concat([Buffer.from(`${line}\n`), result]));
  } catch {
    // The build can go on without a cache.
  }
  return result;
}

/**
 * @param {import("../build/project.mjs").Game} game
 * @param {string} buildFolder
 */
export async function withConvertedAssets(game, buildFolder) {
  const folder = game.assetFolder ?? "";
  const listed = new Set(game.assets);
  /** @type {Reader} */
  const read = (name) => {
    const asset = path.posix.join(folder, name);
    const bytes = listed.has(asset) && game.files.get(asset);
    if (!bytes) throw new BadFile(`cannot read "${name}": there is no such asset`);
    return bytes;
  };
  const assets = { read, folder, cacheFolder: path.join(buildFolder, "converted") };
  const files = new Map(game.files);
  for (const asset of game.assets) files.set(asset, await convertAsset(folder ? asset.slice(folder.length + 1) : asset, assets));
  return { ...game, files, originals: game.files };
}
