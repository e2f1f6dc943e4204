// The game in the current folder, with whichever means of building it this installation has.
import { findGameFolder } from "./folder.mjs";
import { isSdk } from "./installation.mjs";

/**
 * @typedef {{name: string, files: import("./build/bytes.mjs").Files, messages: string}} Page
 *
 * @typedef {object} Project Its functions throw a BuildError for a game that does not build.
 * @property {string} folder
 * @property {() => Promise<unknown>} checkTools Refuses if a page cannot be built, whatever the game's files hold.
 * @property {() => Promise<{command: string[], messages: string}>} buildHeadless A program that takes the game's flags.
 * @property {(host: "development" | "shipped") => Promise<Page>} buildPage
 * @property {(wasm: Uint8Array, stack: string) => Promise<string>} explainTrap Names files and lines, if it can.
 * @property {(alsoAsWasm: boolean) => Promise<boolean>} test
 */

/** @returns {Promise<Project>} */
export async function openProject(folder = findGameFolder()) {
  if (isSdk) return new (await import("./cmake/project.mjs")).CMakeProject(folder);
  return new (await import("./packaged/project.mjs")).PackagedProject(folder);
}
