// What a project's files may be called, and how many and how large they may be.
import { Refusal } from "../../command/errors.mjs";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {Map<string, string | Bytes>} Files By path. `isBinary` says which of them are bytes. */

export const MAX_FILES = 200;
export const MAX_TEXT_BYTES = 1_000_000;
export const MAX_PROJECT_BYTES = 64_000_000;
const MAX_PATH_LENGTH = 120;
const BINARY_ENDING = /\.(glb|gltf|bin|png|jpe?g|hdr|ttf|otf|wav|ogg)$/i;
const PORTABLE_NAME = /^[\p{L}\p{N}]([\p{L}\p{N}_.-]*[\p{L}\p{N}_])?$/u;
const WINDOWS_DEVICE = /(^|\/)(con|prn|aux|nul|com\d|lpt\d)($|[./])/i;

/** @param {string} path */
export function isBinary(path) {
  return BINARY_ENDING.test(path);
}

/** @param {string} path */
export function isCode(path) {
  return /\.[ch]$/.test(path);
}

/** @param {number} bytes */
export function describeSize(bytes) {
  if (bytes < 1e3) return `${bytes} bytes`;
  if (bytes < 1e6) return `${Math.round(bytes / 1e3)} kB`;
  return `${Number((bytes / 1e6).toFixed(1))} MB`;
}

/** @param {string | Bytes} content */
export function toBytes(content) {
  return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

/**
 * The form in which a project holds that file.
 * @param {string} path
 * @param {Bytes} bytes
 */
export function fromBytes(path, bytes) {
  if (isBinary(path)) return bytes;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${path} is not UTF-8 text.`);
  }
}

/**
 * Refuses a path that could not be unpacked beside `others` on every system.
 * @param {string} path
 * @param {Iterable<string>} others
 */
export function checkPath(path, others) {
  if (path === "") throw new Refusal("A file needs a name.");
  if (path.length > MAX_PATH_LENGTH) {
    throw new Refusal(`${path.slice(0, 30)}… is longer than ${MAX_PATH_LENGTH} characters.`);
  }
  if (!path.split("/").every((name) => PORTABLE_NAME.test(name))) {
    throw new Refusal(
      `"${path}" cannot be a file's name. Start with a letter or digit, go on with those and ` +
        `"_", "-" or ".", and put "/" after a folder.`,
    );
  }
  if (WINDOWS_DEVICE.test(path)) throw new Refusal(`${path} is a name that Windows forbids.`);
  const own = `${path.toLowerCase()}/`;
  for (const other of others) {
    const theirs = `${other.toLowerCase()}/`;
    if (own === theirs) throw new Refusal(`There is already a file called ${other}.`);
    if (own.startsWith(theirs) || theirs.startsWith(own)) {
      throw new Refusal(`${path} and ${other} use one name for both a file and a folder.`);
    }
  }
}

/**
 * Refuses a new file that would take the project past a limit.
 * @param {Files} files
 * @param {string} path It replaces any file of that path.
 * @param {number} size
 */
export function checkRoom(files, path, size) {
  const others = [...files].filter(([other]) => other !== path);
  if (others.length >= MAX_FILES) {
    throw new Refusal(`There is no room for ${path}: a project has at most ${MAX_FILES} files.`);
  }
  if (!isBinary(path) && size > MAX_TEXT_BYTES) {
    throw new Refusal(`${path} is too large: a text has at most ${describeSize(MAX_TEXT_BYTES)}.`);
  }
  const total = others.reduce((sum, [, content]) => sum + content.length, size);
  if (total > MAX_PROJECT_BYTES) {
    const limit = describeSize(MAX_PROJECT_BYTES);
    throw new Refusal(`${path} (${describeSize(size)}) would take the project past ${limit}.`);
  }
}
