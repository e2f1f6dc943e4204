// Gives a template the name and the title of a new game. docs/building.md lists what changes.
import { createHash } from "node:crypto";
import { escapeRegExp, toBytes, toText } from "./build/bytes.mjs";

/** @typedef {{name: string, files: import("./build/bytes.mjs").Files}} Template */

const MAX_NAME_SIZE = 32;

/** C's keywords, the macros that a game can see, the build's own targets, and Windows's devices. */
const RESERVED = `alignas alignof asm assert auto bool break case char const constexpr continue default do
  double else enum errno extern false float for goto if inline int linux long main nullptr
  offsetof register restrict return short signed sizeof static static_assert struct switch true
  typedef typeof union unix unsigned void volatile while
  all clean edit_cache help install package rebuild_cache test m dl pthread lib bin web desktop
  fail skip stop con prn aux nul`.split(/\s+/);

/** @param {string} path */
const isCode = (path) => /\.[ch]$/.test(path) && !path.startsWith("assets/");

/** @param {string} phrase */
const wholeWord = (phrase) => new RegExp(`\\b${escapeRegExp(phrase)}\\b`, "g");

/**
 * @param {string} requested
 * @param {Template} template
 * @param {string[]} librarySymbols The game's name is a symbol, which would take the place of the C library's.
 */
export function chooseGameName(requested, template, librarySymbols) {
  const words = requested.match(/[a-z\d]+/gi) ?? ["game"];
  let name = words.join("_").toLowerCase().slice(0, MAX_NAME_SIZE).replace(/_$/, "");
  if (/^(\d|jn_|jounce)/.test(name)) name = `game_${name}`;
  // Saves are filed under the name, so two non-ASCII titles must not end up with the same one.
  if (/\P{ASCII}/u.test(requested)) name += `_${createHash("sha256").update(requested).digest("hex").slice(0, 4)}`;

  const code = [...template.files].flatMap(([path, bytes]) => (isCode(path) ? [toText(bytes)] : [])).join("\n");
  const isTaken = () => RESERVED.includes(name) || librarySymbols.includes(name) || wholeWord(name).test(code);
  if (/_t$|^(com|lpt)\d$/.test(name)) name = `${name}_game`;
  while (name !== template.name && isTaken()) name = `my_${name}`;
  return name;
}

/**
 * Replaces what is in the double quotes that follow `opening`.
 * @param {string} text
 * @param {RegExp} opening
 * @param {string} title
 * @param {RegExp} special What needs a backslash.
 */
function retitle(text, opening, title, special) {
  const quoted = new RegExp(`(${opening.source})"(?:[^"\\\\]|\\\\.)*"`);
  return text.replace(quoted, (_, before) => `${before}"${title.replace(special, "\\$&")}"`);
}

/**
 * @param {Template} template
 * @param {string} name
 * @param {string} title
 * @returns {import("./build/bytes.mjs").Files}
 */
export function renameTemplate(template, name, title) {
  const old = template.name;
  /** @type {(path: string, text: string) => string} */
  const rename = (path, text) => {
    if (path.endsWith(".replay")) return text.replace(wholeWord(`game ${old}`), `game ${name}`);
    if (path.endsWith(".md")) return text.replace(wholeWord(`${old}.c`), `${name}.c`);
    if (path === "CMakeLists.txt") {
      return retitle(text.replace(new RegExp(`\\b${old}(?=(_game|_rules)?\\b)`, "g"), name), /TITLE /, title, /[\\"$@]/g);
    }
    const renamed = text.replace(wholeWord(`JN_GAME(${old}`), `JN_GAME(${name}`);
    // Two question marks can begin a trigraph.
    return retitle(renamed, /JN_GAME\([^]*?\.title = /, title, /[\\"]|(?<=\?)\?/g);
  };
  return new Map(
    Array.from(template.files, ([path, bytes]) => {
      const isText = !path.startsWith("assets/") && /\.(c|h|replay|md)$|^CMakeLists\.txt$/.test(path);
      return [path === `${old}.c` ? `${name}.c` : path, isText ? toBytes(rename(path, toText(bytes))) : bytes];
    }),
  );
}
