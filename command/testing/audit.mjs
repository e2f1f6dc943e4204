// Finds what could make a game's ticks differ from one run or platform to the next, as cmake/Audit.cmake
// does natively, and by the same lists.
import { fileIn, toText } from "../build/bytes.mjs";
import { kitText } from "../build/kit.mjs";
import { locate } from "../build/link-errors.mjs";

/**
 * @typedef {ReturnType<typeof import("../build/builder.mjs").createBuilder>} Builder
 * @typedef {import("../build/project.mjs").Game} Game
 */

/** @param {import("../build/bytes.mjs").Files} kit */
function readRules(kit) {
  /** @type {{patterns: string[][], advice: string[][]}} */
  const { patterns, advice } = JSON.parse(kitText(kit, "audit.json"));
  /** @type {Record<string, string>} */
  const named = {};
  /** @param {string} pattern */
  const expand = (pattern) => pattern.replace(/\$\{(\w+)\}/g, (_, name) => named[name]);
  for (const [name, ...alternatives] of patterns) named[name] = expand(alternatives.join("|"));
  /** @type {(pattern: string, symbol: string) => boolean} */
  const matches = (pattern, symbol) => new RegExp(`^(${expand(pattern)})$`).test(symbol);
  /** @param {string} symbol */
  const adviseOn = (symbol) => advice.find(([pattern]) => matches(pattern, symbol))?.[1].replace("@NAME@", symbol.replace(/[fl]$/, ""));
  return { named, matches, adviseOn };
}

/**
 * Each variable has a segment of its own, whose name says whether it can change.
 * @param {Builder} builder
 * @param {string} source
 * @param {Uint8Array} object
 */
async function readSymbols(builder, source, object) {
  const command = ["readobj", "--sections", "--symbols", "/objects/object.o"];
  const text = toText((await builder.runOnce(`symbols ${source}`, command, { objects: new Map([["object.o", object]]) })).output);
  const symbols = Array.from(text.matchAll(/Symbol \{\s+Name: (\S+)([^}]*)\}/g), ([, name, rest]) => ({ name, isDefined: !rest.includes("UNDEFINED") }));
  const variables = Array.from(text.matchAll(/Name: \.t?(?:data|bss)\.(\S+)/g), (match) => match[1]);
  // The compiler's own data begins with a full stop, and a function's static variable with its name.
  return { symbols, variables: variables.filter((name) => !name.startsWith(".")).map((name) => name.replace(/^\w+\.(?=\D)|\.\d+$/g, "")) };
}

/**
 * @param {Game} game
 * @param {string[]} sources
 * @param {string} allowed
 */
function checkIncludes(game, sources, allowed) {
  /** @param {string} path */
  const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);
  const folders = sources.map(folderOf);
  const headers = [...game.files.keys()].filter((path) => path.endsWith(".h") && folders.includes(folderOf(path)));
  return [...new Set([...sources, ...headers])].flatMap((path) =>
    toText(fileIn(game.files, path))
      .split(/\r?\n/)
      .flatMap((line, index) => {
        const isRefused = /^\s*#\s*include/.test(line) && !new RegExp(`include\\s*(${allowed})`).test(line);
        return isRefused ? [`${path}:${index + 1}: rules code may not have ${line.trim()}`] : [];
      }),
  );
}

/**
 * @param {Builder} builder
 * @param {Game} game
 * @param {"game" | "rules"} layer
 * @param {string[]} sources
 * @returns {Promise<string[]>} The faults.
 */
export async function audit(builder, game, layer, sources) {
  const { named, matches, adviseOn } = readRules(builder.kit);
  const faults = layer === "rules" ? checkIncludes(game, sources, named.rules_includes) : [];
  const tables = [];
  for (const [source, object] of (await builder.compile(game, "headless", sources)).objects) {
    tables.push({ source, ...(await readSymbols(builder, source, object)) });
  }
  const defined = new Set(tables.flatMap(({ symbols }) => symbols.filter((symbol) => symbol.isDefined).map(({ name }) => name)));
  for (const { source, symbols, variables } of tables) {
    for (const name of variables) {
      faults.push(`${locate(game, source, name)}: ${name} is a variable outside the scene. Make it a field, or const`);
    }
    for (const { name } of symbols.filter((symbol) => !defined.has(symbol.name))) {
      if (matches(named.rounding_maths, name)) {
        faults.push(`${locate(game, source, name)}: calls ${name}, which differs between platforms. ${adviseOn(name)}`);
      } else if (!matches(named[`${layer}_symbols`], name)) {
        faults.push(`${locate(game, source, name)}: uses ${name}, which ${layer} code may not. ${adviseOn(name)}`);
      }
    }
  }
  return faults;
}
