// A glTF file as its JSON and the bytes of each buffer view, which is written again as one GLB.
import path from "node:path";
import { unescape } from "node:querystring";
import { toText } from "../build/bytes.mjs";
import { BadFile, checkSize, MAX_MODEL_BYTES } from "./limits.mjs";

/** @typedef {(name: string) => Uint8Array} Reader Takes a path from the root folder, and throws BadFile. */

const [HEADER_SIZE, CHUNK_HEADER_SIZE] = [12, 8];
const JSON_START = HEADER_SIZE + CHUNK_HEADER_SIZE;
const MAX_JSON_VALUES = 4 << 20;
const MAX_FILES = 4096;

/** @param {Buffer} file */
const isGlb = (file) => file.length >= JSON_START && file.toString("latin1", 0, 4) === "glTF";

/** @param {Buffer} file */
export const jsonOf = (file) => (isGlb(file) ? file.subarray(JSON_START, JSON_START + file.readUInt32LE(HEADER_SIZE)) : file);

/**
 * @param {number} size
 * @param {number} [filler]
 */
const paddingAfter = (size, filler = 0) => Buffer.alloc(-size & 3, filler);

/**
 * @param {unknown} value
 * @param {string} name
 */
export function wholeNumber(value, name) {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0) return value;
  throw new BadFile(`${name} must be a whole number, from 0`);
}

/**
 * @param {any} json
 * @param {string} list
 * @param {unknown} index
 */
export function itemOf(json, list, index) {
  const item = json[list]?.[wholeNumber(index, `an index into ${list}`)];
  if (!item) throw new BadFile(`there is no ${list}[${index}]`);
  return item;
}

/**
 * Removes an extension from an object, and returns it.
 * @param {any} object
 * @param {string[]} names The first that is there counts.
 */
export function takeExtension(object, names) {
  const found = names.map((name) => object.extensions?.[name]).find(Boolean);
  for (const name of names) delete object.extensions?.[name];
  return found;
}

/** @param {Buffer} text */
function parseJson(text) {
  let values = 0;
  for (const mark of ",[{") {
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
      if (++values > MAX_JSON_VALUES) throw new BadFile("its JSON has more than 4 million tokens");
    }
  }
  return JSON.parse(toText(text));
}

export class Gltf {
  /** @type {Map<number, Uint8Array>} */
  #buffers = new Map();
  /** @type {Map<number, Uint8Array>} The views that have been given new bytes. */
  #views = new Map();
  #filesRead = 0;
  #bytesRead = 0;
  #bytesReserved = 0;

  /**
   * @param {Buffer} file
   * @param {string} name From the root folder.
   * @param {Reader} read
   */
  constructor(file, name, read) {
    if (isGlb(file) && file.readUInt32LE(8) > file.length) throw new BadFile("the file is truncated");
    const text = jsonOf(file);
    this.json = parseJson(text);
    this.json.bufferViews ??= [];
    this.binaryChunk = isGlb(file) ? file.subarray(JSON_START + text.length + CHUNK_HEADER_SIZE) : undefined;
    this.name = name;
    this.read = read;
  }

  /**
   * Counts bytes towards the limit on the result, before they are made.
   * @param {number} bytes
   */
  reserve(bytes) {
    checkSize("the decoded model", (this.#bytesReserved += bytes), MAX_MODEL_BYTES);
  }

  /**
   * Follows a URI by the engine's rules.
   * @param {string} uri
   */
  fetch(uri) {
    const data = /^data:[^,]*;base64,/.exec(uri);
    if (data) return Buffer.from(unescape(uri.slice(data[0].length)), "base64");
    const relative = unescape(uri).replaceAll("\\", "/");
    if (/^\/|:/.test(relative)) throw new BadFile(`"${uri.slice(0, 200)}" is not a relative path`);
    const name = path.posix.join(path.posix.dirname(this.name), relative);
    if (name.split("/")[0] === "..") throw new BadFile(`"${uri.slice(0, 200)}" leads outside the root folder`);
    if (++this.#filesRead > MAX_FILES) throw new BadFile(`the model names more than ${MAX_FILES} files`);
    const bytes = this.read(name);
    checkSize("what the model names", (this.#bytesRead += bytes.length), MAX_MODEL_BYTES);
    return bytes;
  }

  /** @param {{buffer: number, byteOffset?: number, byteLength: number}} range */
  slice({ buffer, byteOffset = 0, byteLength }) {
    const { uri } = itemOf(this.json, "buffers", buffer);
    const bytes = this.#buffers.get(buffer) ?? (uri ? this.fetch(uri) : buffer === 0 && this.binaryChunk);
    if (!bytes) throw new BadFile(`buffers[${buffer}] has no "uri", and is not a GLB's binary chunk`);
    this.#buffers.set(buffer, bytes);
    const end = wholeNumber(byteOffset, "byteOffset") + wholeNumber(byteLength, "byteLength");
    if (end > bytes.length) throw new BadFile(`buffers[${buffer}] is truncated, to ${bytes.length} of ${end} bytes`);
    return bytes.subarray(byteOffset, end);
  }

  /** @param {number} index */
  view(index) {
    return this.#views.get(index) ?? this.slice(itemOf(this.json, "bufferViews", index));
  }

  /**
   * @param {number} index
   * @param {Uint8Array} bytes They must have been reserved.
   */
  setView(index, bytes) {
    this.#views.set(index, bytes);
  }

  /**
   * Leaves a view's bytes out. The view stays, so that the others keep their numbers.
   * @param {number} index
   */
  dropView(index) {
    this.setView(index, new Uint8Array(4));
  }

  /**
   * Returns the new view's index.
   * @param {Uint8Array} bytes They must have been reserved.
   * @param {number} [byteStride]
   */
  addView(bytes, byteStride) {
    const index = this.json.bufferViews.push({ byteStride }) - 1;
    this.setView(index, bytes);
    return index;
  }

  toGlb() {
    /** @type {Uint8Array[]} */
    const data = [];
    let byteOffset = 0;
    const bufferViews = this.json.bufferViews.map((/** @type {object} */ view, /** @type {number} */ index) => {
      const bytes = this.view(index);
      if (!this.#views.has(index)) this.reserve(bytes.length);
      const placed = { ...view, buffer: 0, byteOffset, byteLength: bytes.length };
      const padding = paddingAfter(bytes.length);
      data.push(bytes, padding);
      byteOffset += bytes.length + padding.length;
      return placed;
    });
    const text = Buffer.from(JSON.stringify({ ...this.json, bufferViews, buffers: [{ byteLength: byteOffset }] }));
    const spaces = paddingAfter(text.length, 0x20);
    const textSize = text.length + spaces.length;
    const size = JSON_START + textSize + CHUNK_HEADER_SIZE + byteOffset;
    checkSize("the decoded model", size, MAX_MODEL_BYTES);
    const header = [Buffer.from("glTF"), new Uint8Array(Uint32Array.of(2, size, textSize).buffer), Buffer.from("JSON")];
    const dataHeader = [new Uint8Array(Uint32Array.of(byteOffset).buffer), Buffer.from("BIN\0")];
    return Buffer.concat([...header, text, spaces, ...dataHeader, ...data]);
  }
}
