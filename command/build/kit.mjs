// The kit is the prebuilt engine: headers, libraries, Emscripten's JavaScript and the page's files.
// sdk/kit/pack.mjs makes it.
import { unzipSync } from "fflate";
import { fileIn, toText } from "./bytes.mjs";

/**
 * @typedef {"development" | "shipped" | "headless"} Host What runs a program: a page, or Node.
 * @typedef {Host | "online"} Script Each host's JavaScript; and the shipped page's with the network added.
 *
 * @typedef {object} Manifest
 * @property {string} version
 * @property {string} id Changes with any file of the kit.
 * @property {string[]} flags What the compiler needs in order to give the same bits everywhere.
 * @property {Record<string, string[]>} libraries The files in lib/ that each of CMake's targets stands for.
 * @property {Record<Script, {imports: string[], exports: string[]}>} hosts What each one's JavaScript offers, and calls.
 */

/**
 * @param {Uint8Array} zipBytes
 * @returns {import("./bytes.mjs").Files}
 */
export const openKit = (zipBytes) => new Map(Object.entries(unzipSync(zipBytes)));

/**
 * @param {import("./bytes.mjs").Files} kit
 * @param {string} path
 */
export const kitText = (kit, path) => toText(fileIn(kit, path));

/**
 * @param {import("./bytes.mjs").Files} kit
 * @returns {Manifest}
 */
export const readManifest = (kit) => JSON.parse(kitText(kit, "kit.json"));
