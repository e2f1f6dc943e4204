// A project as the fragment of a link: "code=", then gzipped JSON in URL-safe Base64.
//
// The JSON is {version, example, texts: {path: text}, assets: {path: path in the example, or null}}.
// Binary files are too large for a link, so it can only name those that the example has.
import { Refusal } from "../../command/errors.mjs";
import { MAX_FILES, MAX_TEXT_BYTES, checkPath, describeSize, isBinary } from "./files.mjs";

/** @import { Example } from "./examples.mjs" */
/** @import { Bytes, Files } from "./files.mjs" */

export const LINK_PREFIX = "code=";
const VERSION = 1;
const MAX_LINK_LENGTH = 250_000;
const DAMAGED = "it is damaged, or was cut short when it was copied.";

/**
 * @param {Bytes} bytes
 * @param {Example | undefined} example
 */
function findInExample(bytes, example) {
  for (const [path, theirs] of example?.files ?? []) {
    if (theirs.length === bytes.length && bytes.every((byte, i) => byte === theirs[i])) return path;
  }
  return null;
}

/**
 * @param {Files} files
 * @param {Example | undefined} example The one that the project began as.
 * @returns {Promise<{fragment: string, leftOut: string[]}>}
 */
export async function encodeLink(files, example) {
  /** @type {Record<string, string>} */
  const texts = {};
  /** @type {Record<string, string | null>} */
  const assets = {};
  for (const [path, content] of files) {
    if (typeof content === "string") texts[path] = content;
    else assets[path] = findInExample(content, example);
  }
  const json = new Blob([
    JSON.stringify({ version: VERSION, example: example?.name, texts, assets }),
  ]);
  const gzipped = new Response(json.stream().pipeThrough(new CompressionStream("gzip")));
  const bytes = new Uint8Array(await gzipped.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const fragment =
    LINK_PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (json.size > MAX_TEXT_BYTES || fragment.length > MAX_LINK_LENGTH) {
    throw new Refusal(
      `This project is too large for a link, which holds ${describeSize(MAX_TEXT_BYTES)} of text ` +
        `in at most ${MAX_LINK_LENGTH.toLocaleString("en")} characters. Download it instead.`,
    );
  }
  return { fragment, leftOut: Object.keys(assets).filter((path) => assets[path] === null) };
}

/** Ends a stream as soon as it has given more than a link may hold. */
function limitSize() {
  let size = 0;
  return new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_TEXT_BYTES) {
        throw new Refusal(`it holds more than ${describeSize(MAX_TEXT_BYTES)} of text.`);
      }
      output.enqueue(chunk);
    },
  });
}

/** @param {string} fragment */
async function unpack(fragment) {
  if (fragment.length > MAX_LINK_LENGTH) {
    throw new Refusal(`it is longer than ${MAX_LINK_LENGTH.toLocaleString("en")} characters.`);
  }
  try {
    const base64 = fragment.slice(LINK_PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const reader = unzipped
      .pipeThrough(limitSize())
      .pipeThrough(new TextDecoderStream())
      .getReader();
    let json = "";
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      json += piece.value;
    }
    return JSON.parse(json);
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(DAMAGED);
  }
}

/**
 * @param {unknown} table
 * @returns {[string, unknown][]}
 */
function entriesOf(table) {
  if (typeof table !== "object" || table === null) throw new Refusal(DAMAGED);
  return Object.entries(table);
}

/**
 * A refusal's message completes "This link cannot be opened: ".
 * @param {string} fragment
 * @param {Map<string, Example>} examples
 * @returns {Promise<{files: Files, example: Example | undefined, missing: string[]}>}
 */
export async function decodeLink(fragment, examples) {
  const link = await unpack(fragment);
  if (typeof link?.version !== "number") throw new Refusal(DAMAGED);
  if (link.version !== VERSION) throw new Refusal("it is from another version of the playground.");
  const texts = entriesOf(link.texts);
  const assets = entriesOf(link.assets);
  if (texts.length + assets.length > MAX_FILES) {
    throw new Refusal(`it holds more than ${MAX_FILES} files.`);
  }

  const example = examples.get(link.example);
  /** @type {Files} */
  const files = new Map();
  const missing = [];
  for (const [path, text] of texts) {
    checkPath(path, files.keys());
    if (typeof text !== "string" || isBinary(path)) throw new Refusal(DAMAGED);
    files.set(path, text);
  }
  for (const [path, pathInExample] of assets) {
    checkPath(path, files.keys());
    if (!isBinary(path)) throw new Refusal(DAMAGED);
    const bytes = typeof pathInExample === "string" && example?.files.get(pathInExample);
    if (bytes instanceof Uint8Array) files.set(path, bytes);
    else missing.push(path);
  }
  if (!files.has("CMakeLists.txt")) throw new Refusal("it has no CMakeLists.txt.");
  return { files, example, missing };
}
