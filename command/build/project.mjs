// Reads what a game is made of from its CMakeLists.txt, without CMake, so that one folder serves both
// this build and the SDK's. docs/command.md lists the commands that are understood.
import { escapeRegExp, fileIn, isStray, toText } from "./bytes.mjs";
import { expandArguments, listError, parseCommands } from "./cmake-syntax.mjs";

/**
 * @typedef {import("./cmake-syntax.mjs").Command} Command
 *
 * @typedef {object} Description Paths are from the game's folder.
 * @property {string} name
 * @property {string} title
 * @property {string[]} sources Rules and listed headers included, in the order that names the build.
 * @property {string[]} rules
 * @property {string | null} assetFolder
 * @property {string[]} assets
 * @property {string[]} replays
 * @property {boolean} physics
 * @property {boolean} audited
 * @property {{name: string, sources: string[], links: string[]}[]} tests
 * @property {{name: string, flags: string[]}[]} runs Tests that run the game with these flags.
 * @property {string[]} flags The author's own, for the compiler.
 * @property {string[]} includeFolders
 * @property {string} warnings About what was left out, in the compiler's form.
 *
 * @typedef {Description & {files: import("./bytes.mjs").Files, originals?: import("./bytes.mjs").Files}} Game
 *   `originals` are the files before any asset was converted.
 */

/** What CMake's variables for the game's folder hold. */
const ROOT = "/game";
const FOLDER_VARIABLES = ["CMAKE_CURRENT_SOURCE_DIR", "CMAKE_CURRENT_LIST_DIR", "CMAKE_SOURCE_DIR", "PROJECT_SOURCE_DIR"];
const NEEDLESS = ["cmake_minimum_required", "cmake_policy", "project", "enable_testing", "message"];
const BLOCKS = ["if", "foreach", "while", "function", "macro", "block"];
const MAX_WORDS = 1_000_000;

/**
 * Sorts words under the keywords before them, as cmake_parse_arguments does.
 * @param {string[]} words
 * @param {string[]} keywords
 */
function groupByKeyword(words, keywords) {
  /** @type {Record<string, string[] | undefined>} */
  const groups = {};
  /** @type {string[]} */
  let current = (groups[""] = []);
  for (const word of words) {
    if (keywords.includes(word)) current = groups[word] ??= [];
    else current.push(word);
  }
  return groups;
}

/**
 * @param {string} glob
 * @param {boolean} recursive Whether its last part matches in subfolders too.
 */
function globToRegExp(glob, recursive) {
  const wildcards = /** @type {Record<string, string>} */ ({ "*": "[^/]*", "?": "[^/]" });
  /** @param {string} token */
  const translate = (token) => wildcards[token] ?? (token.length > 1 && token[0] === "[" ? token.replace("[!", "[^") : escapeRegExp(token));
  const parts = glob.split("/").map((part) => part.replace(/\*+/g, "*").replace(/\[!?\w+\]|[^]/g, translate));
  if (recursive) parts.push(`(?:.*/)?${parts.pop()}`);
  return new RegExp(`^${parts.join("/")}$`);
}

class ListReader {
  /** @type {Map<string, string[]>} */
  variables = new Map(FOLDER_VARIABLES.map((name) => [name, [ROOT]]));
  /** @type {Description} */
  game = {
    ...{ name: "", title: "", sources: [], rules: [], assetFolder: null, assets: [], replays: [] },
    ...{ physics: true, audited: true, tests: [], runs: [], flags: [], includeFolders: [], warnings: "" },
  };
  line = 1;
  wordsRead = 0;
  /** @type {Set<number>} */
  warned = new Set();

  /** @param {string[]} paths Of all the game's files. */
  constructor(paths) {
    this.paths = paths.filter((path) => !isStray(path)).sort();
    this.known = new Set(this.paths);
  }

  /** @param {string} what */
  leaveOut(what) {
    const warning = `CMakeLists.txt:${this.line}:1: warning: ${what} is left out, since only the SDK runs CMake\n`;
    if (!this.warned.has(this.line)) this.game.warnings += warning; // A loop passes its lines many times.
    this.warned.add(this.line);
  }

  /** @param {string} path */
  resolve(path) {
    const outside = () => listError(this.line, `${path} is outside the game's folder. Copy or link it in`);
    const inFolder = `${path}/`.startsWith(`${ROOT}/`);
    if (!inFolder && /^(\/|\w:)/.test(path)) throw outside();
    /** @type {string[]} */
    const parts = [];
    for (const part of path.slice(inFolder ? ROOT.length : 0).split("/")) {
      if (part === ".." && !parts.pop()) throw outside();
      if (!["", ".", ".."].includes(part)) parts.push(part);
    }
    return parts.join("/");
  }

  /** @param {string[]} [words] */
  sourceFiles(words = []) {
    const paths = words.map((word) => this.resolve(word));
    const missing = paths.find((path) => !this.known.has(path));
    if (missing !== undefined) throw listError(this.line, `there is no file ${missing}`);
    return paths;
  }

  /**
   * @param {string} glob
   * @param {boolean} recursive
   */
  glob(glob, recursive) {
    const pattern = globToRegExp(this.resolve(glob), recursive);
    return this.paths.filter((path) => pattern.test(path));
  }

  /** @param {string[]} words */
  addGame([name, ...words]) {
    if (this.game.name) return; // As for the SDK, the first game is the project's.
    if (!/^[\w.+-]+$/.test(name ?? "")) throw listError(this.line, "jounce_add_game needs a plain name");
    const [switches, values] = [["NO_PHYSICS", "NO_PAGE", "NO_AUDIT", "QUICK_LINK"], ["ASSETS", "REPLAYS", "TITLE"]];
    const groups = groupByKeyword(words, [...switches, ...values, "SOURCES", "RULES"]);
    const [extra] = [
      ...["", ...switches].flatMap((keyword) => groups[keyword] ?? []),
      ...values.flatMap((keyword) => groups[keyword]?.slice(1) ?? []),
    ];
    if (extra !== undefined) throw listError(this.line, `jounce_add_game(${name}) has no option ${extra}`);

    const rules = this.sourceFiles(groups.RULES);
    const sources = [...this.sourceFiles(groups.SOURCES), ...rules];
    if (!sources.some((path) => path.endsWith(".c"))) throw listError(this.line, "the game has no C file");
    const [assetFolder] = groups.ASSETS ?? [];
    const [replayFolder] = groups.REPLAYS ?? [];
    Object.assign(this.game, { name, title: groups.TITLE?.[0] ?? name, sources, rules });
    this.game.physics = !groups.NO_PHYSICS;
    this.game.audited = !groups.NO_AUDIT;
    if (assetFolder) this.game.assetFolder = this.resolve(assetFolder);
    if (assetFolder) this.game.assets = this.glob(`${assetFolder}/*`, true);
    if (replayFolder) this.game.replays = this.glob(`${replayFolder}/*.replay`, false);
  }

  /**
   * Returns false for a command that is not understood.
   * @param {string} name
   * @param {string[]} words
   */
  obey(name, words) {
    const [first, second, ...rest] = words;
    const { game, variables } = this;
    // What is set for one target is set for all: there is one game, and its tests.
    const settings = name.startsWith("target_") ? words.slice(1).filter((word) => !/^(PUBLIC|PRIVATE|INTERFACE)$/.test(word)) : words;
    if (name === "jounce_add_game") {
      this.addGame(words);
    } else if (name === "jounce_add_test") {
      if (!first) throw listError(this.line, "jounce_add_test needs a name");
      const groups = groupByKeyword(words.slice(1), ["SOURCES", "LINK"]);
      game.tests.push({ name: first, sources: this.sourceFiles(groups.SOURCES), links: groups.LINK ?? [] });
    } else if (name === "add_test" && first === "NAME" && rest[0] === "COMMAND" && rest[1] === game.name) {
      // Such a test runs in the build folder, which is one below the game's.
      game.runs.push({ name: second, flags: rest.slice(2).map((flag) => flag.replace(`${ROOT}/`, "../")) });
    } else if (name === "set") {
      variables.set(first, words.slice(1, words.includes("CACHE") ? words.indexOf("CACHE") : undefined));
    } else if (name === "list" && first === "APPEND") {
      variables.set(second, [...(variables.get(second) ?? []), ...rest]);
    } else if (name === "file" && /^GLOB(_RECURSE)?$/.test(first) && !rest.includes("RELATIVE")) {
      const globs = rest.filter((word) => word !== "CONFIGURE_DEPENDS");
      const found = new Set(globs.flatMap((glob) => this.glob(glob, first === "GLOB_RECURSE")));
      variables.set(second, [...found].sort().map((path) => `${ROOT}/${path}`));
    } else if (/^(add|target)_compile_options$/.test(name)) {
      game.flags.push(...settings);
    } else if (/^(add|target)_compile_definitions$/.test(name)) {
      game.flags.push(...settings.map((definition) => `-D${definition.replace(/^-D/, "")}`));
    } else if (/^(target_)?include_directories$/.test(name)) {
      game.includeFolders.push(...settings.map((folder) => this.resolve(folder)));
    } else {
      return NEEDLESS.includes(name) || (name === "find_package" && first === "Jounce");
    }
    return true;
  }

  /** @param {Command[]} commands */
  read(commands) {
    for (let index = 0; index < commands.length; index++) {
      const command = commands[index];
      const words = expandArguments(command, this.variables);
      this.line = command.line;
      this.wordsRead += words.length + 1;
      if (this.wordsRead > MAX_WORDS) throw listError(this.line, `the commands may come to ${MAX_WORDS} words`);
      if (!BLOCKS.includes(command.name)) {
        if (!this.obey(command.name, words)) this.leaveOut(`${command.name}()`);
        continue;
      }
      const end = findEndOfBlock(commands, index);
      const body = commands.slice(index + 1, end);
      index = end;
      if (command.name !== "foreach" || ["IN", "RANGE"].includes(words[1])) {
        this.leaveOut(`all from ${command.name}() to end${command.name}()`);
        continue;
      }
      for (const item of words.slice(1)) {
        this.wordsRead += body.length;
        this.variables.set(words[0], [item]);
        this.read(body);
      }
    }
  }
}

/**
 * @param {Command[]} commands
 * @param {number} start
 */
function findEndOfBlock(commands, start) {
  const MAX_DEPTH = 32;
  const { name, line } = commands[start];
  let depth = 0;
  for (let index = start; index < commands.length; index++) {
    if (commands[index].name === name && ++depth > MAX_DEPTH) throw listError(line, `blocks may be ${MAX_DEPTH} deep`);
    if (commands[index].name === `end${name}` && --depth === 0) return index;
  }
  throw listError(line, `${name}() has no end${name}()`);
}

/**
 * @param {string} list The text of CMakeLists.txt.
 * @param {string[]} paths Of all the files in the game's folder.
 */
export function describeGame(list, paths) {
  const reader = new ListReader(paths);
  reader.read(parseCommands(list));
  if (!reader.game.name) throw listError(1, `there is no jounce_add_game\n${reader.game.warnings}`.trim());
  return reader.game;
}

/**
 * @param {import("./bytes.mjs").Files} files
 * @returns {Game}
 */
export function readProject(files) {
  if (!files.has("CMakeLists.txt")) throw listError(1, "the file is missing");
  return { ...describeGame(toText(fileIn(files, "CMakeLists.txt")), [...files.keys()]), files };
}
