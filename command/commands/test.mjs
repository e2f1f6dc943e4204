// `jounce test`: the game's C tests, replays and audits, and a monkey.
import { readArguments } from "../arguments.mjs";
import { openProject } from "../project.mjs";

/** @param {string[]} words */
export async function main(words) {
  const { given } = readArguments(words, { switches: ["web"] });
  const project = await openProject();
  return (await project.test(given.has("web"))) ? 0 : 1;
}
