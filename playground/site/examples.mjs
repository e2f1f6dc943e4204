// Gathers each game and example of the repository as a project for the playground.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { isStray } from "../../command/build/bytes.mjs";
import { readProject } from "../../command/build/project.mjs";

/** @typedef {{card: ExampleCard, files: Map<string, Uint8Array>}} Gathered */

/** These come first in their groups, in this order. */
const SIMPLEST = ["starter", "ball", "walker", "shapes"];

/**
 * @param {string} folder It need not exist.
 * @param {string} prefix For the paths of its files.
 * @returns {[string, Uint8Array][]}
 */
function readFolder(folder, prefix = "") {
  if (!existsSync(folder)) return [];
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isStray(name));
  return entries.flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return readFolder(file, `${prefix}${entry.name}/`);
    return [[prefix + entry.name, readFileSync(file)]];
  });
}

/**
 * The comment that opens a file, as on the gallery's cards.
 * @param {Uint8Array | undefined} source
 */
function readBlurb(source) {
  const comment = /^(\/\/.*\n)+/.exec(new TextDecoder().decode(source))?.[0] ?? "";
  return comment
    .replace(/^\/+ /gm, "")
    .replaceAll("\n", " ")
    .trim();
}

/**
 * @param {ExampleCard["group"]} group
 * @param {Map<string, Uint8Array>} files
 * @returns {Gathered}
 */
function describe(group, files) {
  const { name, title } = readProject(files);
  const capitalised = title[0].toUpperCase() + title.slice(1);
  return {
    card: { name, title: capitalised, blurb: readBlurb(files.get(`${name}.c`)), group },
    files,
  };
}

/**
 * An example always gets physics, so that adding a body to it just works.
 * @param {string} folder
 * @param {string} name
 */
function readExample(folder, name) {
  const list =
    "file(GLOB sources CONFIGURE_DEPENDS *.c)\n" +
    `jounce_add_game(${name} SOURCES \${sources} ASSETS assets REPLAYS replays)\n`;
  return new Map([
    [`${name}.c`, readFileSync(path.join(folder, `${name}.c`))],
    ["CMakeLists.txt", new TextEncoder().encode(list)],
    ...readFolder(path.join(folder, "assets", name), "assets/"),
  ]);
}

/** @param {string} repository */
export function gatherExamples(repository) {
  const gamesFolder = path.join(repository, "games");
  const games = readdirSync(gamesFolder)
    .filter((name) => existsSync(path.join(gamesFolder, name, "CMakeLists.txt")))
    .map((name) => describe("Games", new Map(readFolder(path.join(gamesFolder, name)))));

  const examplesFolder = path.join(repository, "examples");
  const examples = readdirSync(examplesFolder)
    .filter((file) => file.endsWith(".c") && !file.endsWith("_test.c"))
    .map((file) => describe("Examples", readExample(examplesFolder, path.basename(file, ".c"))));

  /** @param {Gathered} gathered */
  const rank = ({ card }) =>
    SIMPLEST.includes(card.name) ? SIMPLEST.indexOf(card.name) : SIMPLEST.length;
  return [...games, ...examples].sort((a, b) => rank(a) - rank(b));
}
