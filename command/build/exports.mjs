// A shipped page as players get it: a folder, a zip, or one HTML file.
import { zipSync } from "fflate";
import { fileIn, toText } from "./bytes.mjs";
import { kitText } from "./kit.mjs";

/** @typedef {import("./bytes.mjs").Files} Files */

const MEGABYTE = 1_000_000;
/** What itch.io takes of an HTML game. */
const ITCH = { files: 1000, pathLength: 240, fileBytes: 200 * MEGABYTE, totalBytes: 500 * MEGABYTE };

/** @param {number} bytes */
const megabytes = (bytes) => `${Math.ceil(bytes / MEGABYTE)} MB`;

/**
 * Other hosts may take such a page, so these are warnings.
 * @param {Files} files
 * @returns {string[]} A sentence for each of itch.io's limits that the files pass.
 */
export function itchProblems(files) {
  const problems = [];
  let total = 0;
  for (const [path, { length }] of files) {
    total += length;
    const letters = [...path].length;
    if (letters > ITCH.pathLength) problems.push(`${path} has ${letters} characters, and a path may have ${ITCH.pathLength}`);
    if (length > ITCH.fileBytes) problems.push(`${path} has ${megabytes(length)}, and a file may have ${megabytes(ITCH.fileBytes)}`);
  }
  if (files.size > ITCH.files) problems.push(`it has ${files.size} files, and may have ${ITCH.files}`);
  if (total > ITCH.totalBytes) problems.push(`it has ${megabytes(total)}, and may have ${megabytes(ITCH.totalBytes)}`);
  return problems.map((problem) => `itch.io will refuse this export: ${problem}.`);
}

/**
 * @param {Files} files
 * @param {Files} kit
 * @returns {Files}
 */
export const webExport = (files, kit) => new Map([...files, ["NOTICES.txt", fileIn(kit, "NOTICES.txt")]]);

/**
 * @param {Files} files
 * @param {(path: string) => boolean} [isProgram]
 */
export function zip(files, isProgram = () => false) {
  const UNIX = 3;
  /** @type {import("fflate").Zippable} */
  const entries = Object.create(null);
  for (const [path, bytes] of files) {
    entries[path] = [bytes, { os: UNIX, attrs: (isProgram(path) ? 0o100755 : 0o100644) * 0x10000 }];
  }
  return zipSync(entries);
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  const PIECE = 3 * 8192;
  let text = "";
  for (let start = 0; start < bytes.length; start += PIECE) {
    text += btoa(String.fromCharCode(...bytes.subarray(start, start + PIECE)));
  }
  return text;
}

/**
 * Breaks up what would end the element early. JavaScript's strings read the same either way.
 * @param {string} text
 */
const scriptText = (text) => text.replace(/<(?=\/script|!--)/gi, "<\\");

/**
 * The scripts go in as they are, and every other file in Base64. embedded.js then gives those scripts
 * a `fetch` that reads the page itself.
 * @param {Files} files
 * @param {Files} kit
 */
export function singleFile(files, kit) {
  const SCRIPT = /<script src="([^"?]+)[^"]*"><\/script>\s*/g;
  const html = toText(fileIn(files, "index.html"));
  const scripts = Array.from(html.matchAll(SCRIPT), ([, name]) => `${toText(fileIn(files, name))}\n;\n`);
  const code = `${kitText(kit, "page/embedded.js")}const { fetch, location } = jnEmbedded();\n${scripts.join("")}`;
  const embedded = [...files]
    .filter(([path]) => path.startsWith("assets/") || path.endsWith(".wasm"))
    .map(([path, bytes]) => `<script type="application/octet-stream" data-path="${encodeURIComponent(path)}">${toBase64(bytes)}</script>\n`);
  const start = html.search(SCRIPT);
  return [
    html.slice(0, start),
    ...embedded,
    `<script>\n{\n${scriptText(code)}}\n</script>\n`,
    `<script type="text/plain" id="notices">\n${scriptText(kitText(kit, "NOTICES.txt"))}</script>\n`,
    html.slice(start).replace(SCRIPT, ""),
  ].join("");
}
