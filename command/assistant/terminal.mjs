// `jounce mcp TOOL --option value`: one call of a tool, with the options of its schema as flags.
import { parseArgs } from "node:util";
import { suggest } from "../arguments.mjs";
import { Refusal } from "../errors.mjs";
import { z } from "./libraries.mjs";
import { Toolbox, TOOLS } from "./toolbox.mjs";

/**
 * @typedef {import("./tool.mjs").Tool} Tool
 * @typedef {{type: string, description?: string, default?: unknown, items?: {type: string}}} Option Part of a JSON Schema.
 */

const SEE_LIST = "see jounce mcp tools";

/** @param {Tool} tool */
function optionsOf(tool) {
  const { properties } = z.toJSONSchema(z.object(tool.options));
  return new Map(Object.entries(/** @type {Record<string, Option>} */ (properties)));
}

/** @type {(name: string, option: Option) => string} */
function usageOf(name, { type, items, default: initial }) {
  if (type === "boolean") return initial ? `--no-${name}` : `--${name}`;
  if (type === "object") return `--${name} NAME=N...`;
  if (type === "array") return items?.type === "number" ? `--${name} X,Y,Z` : `--${name} TEXT...`;
  return `--${name} ${type === "string" ? "TEXT" : "N"}`;
}

/** @param {Tool} tool */
function describeTool(tool) {
  const options = Array.from(optionsOf(tool), ([name, option]) => `  ${usageOf(name, option).padEnd(20)} ${option.description}\n`);
  return `jounce mcp ${tool.name}\n  ${tool.description}\n${options.join("")}`;
}

/** @param {string} text */
const toNumber = (text) => (text.trim() === "" ? NaN : Number(text));

/**
 * An option's value once one more flag has been given for it.
 * @param {Option} option
 * @param {any} before
 * @param {string} text
 */
function addValue({ type, items }, before, text) {
  if (type === "string") return text;
  if (type === "array") return items?.type === "number" ? text.split(",").map(toNumber) : [...(before ?? []), text];
  if (type !== "object") return toNumber(text);
  const pairs = text.split(",").map((pair) => pair.split("="));
  return { ...before, ...Object.fromEntries(pairs.map(([name, value = "1"]) => [name.trim(), toNumber(value)])) };
}

/**
 * @param {Tool} tool
 * @param {string[]} words
 */
function readOptions(tool, words) {
  const known = optionsOf(tool);
  const settings = [...known].filter(([, { type }]) => type !== "boolean");
  const options = Object.fromEntries(settings.map(([name]) => [name, { type: /** @type {const} */ ("string") }]));
  /** @type {Record<string, unknown>} */
  const values = {};
  for (const token of parseArgs({ args: words, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "option-terminator") continue;
    const [first] = known.keys();
    if (token.kind === "positional" && (!first || first in values)) throw new Refusal(`"${token.value}" was not expected; ${SEE_LIST}`);
    const written = token.kind === "option" ? token.name : first;
    const name = known.get(written.replace(/^no-/, ""))?.type === "boolean" ? written.replace(/^no-/, "") : written;
    const option = known.get(name);
    if (!option) {
      const shown = words[token.index].split("=")[0];
      throw new Refusal(`unknown option "${shown}"; ${suggest(shown, Array.from(known.keys(), (key) => `--${key}`), SEE_LIST)}`);
    }
    if (option.type === "boolean" && token.value !== undefined) throw new Refusal(`--${written} takes no value`);
    if (option.type !== "boolean" && token.value === undefined) throw new Refusal(`--${written} needs a value`);
    values[name] = token.value === undefined ? name === written : addValue(option, values[name], token.value);
  }
  const parsed = z.object(tool.options).safeParse(values);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new Refusal(`--${String(path[0])}: ${String(path[0]) in values ? message : "this is needed"}`);
}

/**
 * @param {string} name
 * @param {string[]} words
 */
export async function callFromTerminal(name, words) {
  if (name === "tools") {
    console.log(`${TOOLS.map(describeTool).join("\n")}\nA tool's first option needs no flag. Repeat a flag that has "..." to give several.`);
    return 0;
  }
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool) throw new Refusal(`unknown tool "${name}"; ${suggest(name, TOOLS.map((other) => other.name), SEE_LIST)}`);
  const options = readOptions(tool, words);
  const toolbox = new Toolbox();
  const caller = { signal: new AbortController().signal, onProgress: process.stderr.isTTY ? console.error : () => {} };
  const { text, status } = await toolbox.call(tool, options, caller).finally(() => toolbox.finish());
  if (status === 2) throw new Refusal(text);
  console.log(text);
  return status;
}
