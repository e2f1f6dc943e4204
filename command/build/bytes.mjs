// Text, digests and paths for the build, which runs in Node and in a browser's worker alike.

/** @typedef {Map<string, Uint8Array>} Files Relative paths, with forward slashes. */

/** @param {string} text */
export const toBytes = (text) => new TextEncoder().encode(text);

/**
 * Drops a byte order mark.
 * @param {Uint8Array} bytes
 */
export const toText = (bytes) => new TextDecoder().decode(bytes);

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @type {WeakMap<Uint8Array, string>} */
const digests = new WeakMap();

/**
 * SHA-256, in hexadecimal. Bytes must not change once they have been digested.
 * @param {Uint8Array | string} contents
 */
export async function digest(contents) {
  const bytes = typeof contents === "string" ? toBytes(contents) : contents;
  let hex = digests.get(bytes);
  hex ??= toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", /** @type {Uint8Array<ArrayBuffer>} */ (bytes))));
  digests.set(bytes, hex);
  return hex;
}

/**
 * One digest of several, in the way of cmake/Digest.cmake.
 * @param {(Uint8Array | string)[]} parts
 */
export async function digestAll(parts) {
  return digest((await Promise.all(parts.map(digest))).join(""));
}

/** @param {Uint8Array[]} pieces */
export async function concatenate(pieces) {
  return new Uint8Array(await new Blob(/** @type {Uint8Array<ArrayBuffer>[]} */ (pieces)).arrayBuffer());
}

/**
 * A file that has to be there.
 * @param {Files} files
 * @param {string} path
 */
export function fileIn(files, path) {
  const bytes = files.get(path);
  if (!bytes) throw new Error(`${path} is missing`);
  return bytes;
}

/**
 * The files below a folder, by their paths from there.
 * @param {Files} files
 * @param {string} folder
 * @returns {Files}
 */
export function filesBelow(files, folder) {
  const prefix = folder ? `${folder}/` : "";
  const inside = [...files].filter(([path]) => path.startsWith(prefix));
  return new Map(inside.map(([path, bytes]) => [path.slice(prefix.length), bytes]));
}

/** @param {string} path */
export const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * Whether editors or the system leave such files about: hidden ones, backups and thumbnails.
 * @param {string} path
 */
export function isStray(path) {
  return path.split("/").some((name) => /^\.|~$|^#.*#$|^thumbs\.db$|^desktop\.ini$/i.test(name));
}

/** @param {string} text */
export const escapeRegExp = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** @param {string} text */
export const escapeHtml = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
