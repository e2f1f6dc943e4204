// A subcommand's own options.
import { parseArgs } from "node:util";
import { distance } from "fastest-levenshtein";
import { Refusal } from "./errors.mjs";

/** Those of src/app/options.c. */
const GAME_SETTINGS = ["scene", "seed", "ticks", "record", "hash-every", "replay", "resume", "seek", "monkey", "screenshot", "size", "quality",
  "search", "shrink", "budget", "jobs", "memory", "players", "relay", "room", "name", "netsim"];
const GAME_SWITCHES = ["headless", "restamp", "paused", "check", "state", "fields", "thorough", "spectate"];

/**
 * @param {string} word
 * @param {string[]} choices
 * @param {string} [otherwise] What to say if none is near.
 */
export function suggest(word, choices, otherwise = "see jounce --help") {
  const lower = word.toLowerCase();
  const [nearest] = choices.toSorted((a, b) => distance(lower, a) - distance(lower, b));
  return nearest && distance(lower, nearest) <= 1 + word.length / 4 ? `did you mean ${nearest}?` : otherwise;
}

/**
 * @param {string[]} words
 * @param {{switches?: string[], settings?: string[], operands?: number}} accepted Names have no dashes.
 */
export function readArguments(words, { switches = [], settings = [], operands: most = 0 }) {
  const options = Object.fromEntries(settings.map((name) => [name, { type: /** @type {const} */ ("string") }]));
  const { tokens, positionals } = parseArgs({ args: words, options, strict: false, tokens: true });
  if (positionals.length > most) throw new Refusal(`"${positionals[most]}" was not expected; see jounce --help`);
  /** @type {Record<string, string | undefined>} */
  const values = {};
  const given = new Set();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, value } = token;
    const written = words[token.index].split("=")[0];
    if (!switches.includes(name) && !settings.includes(name)) {
      const choices = [...switches, ...settings].map((choice) => `--${choice}`);
      throw new Refusal(`unknown option "${written}"; ${suggest(written, choices)}`);
    }
    if (switches.includes(name) && value !== undefined) throw new Refusal(`${written} takes no value`);
    if (settings.includes(name) && !value) throw new Refusal(`${written} needs a value`);
    given.add(name);
    values[name] = value;
  }
  return { given, values, operands: positionals };
}

/**
 * @param {string} option
 * @param {string | undefined} text
 * @param {number} least
 * @param {number} most
 */
export function readNumber(option, text, least, most) {
  if (text === undefined) return undefined;
  const number = /^\d+$/.test(text) ? Number(text) : NaN;
  if (!(number >= least && number <= most)) throw new Refusal(`--${option} takes ${least} to ${most}, not "${text}"`);
  return number;
}

/** @param {string | undefined} text */
export const readPort = (text) => readNumber("port", text, 0, 65535);

/**
 * A game's flags follow "--". PowerShell swallows that, so they also begin at the first that is plainly the game's.
 * @param {string[]} words
 */
export function splitOffGameFlags(words) {
  const openers = ["", ...GAME_SETTINGS, ...GAME_SWITCHES].map((name) => `--${name}`);
  const start = words.findIndex((word) => openers.includes(word.split("=")[0]));
  if (start < 0) return { own: words, flags: [] };
  return { own: words.slice(0, start), flags: words.slice(words[start] === "--" ? start + 1 : start) };
}

/**
 * Reads flags that are meant for a game. The game itself is the judge of whether they are right.
 * @param {string[]} flags
 */
export function readGameFlags(flags) {
  const options = Object.fromEntries(GAME_SETTINGS.map((name) => [name, { type: /** @type {const} */ ("string") }]));
  const { values, positionals } = parseArgs({ args: flags, options, strict: false });
  if (positionals.length > 0) throw new Refusal(`"${positionals[0]}" is not one of a game's flags; see jounce run -- --help`);
  return new Map(Object.entries(values).map(([name, value]) => [name, typeof value === "string" ? value : undefined]));
}

/** @param {ReturnType<typeof readGameFlags>} flags */
export const writeGameFlags = (flags) =>
  Array.from(flags, ([name, value]) => (value === undefined ? `--${name}` : `--${name}=${value}`));
