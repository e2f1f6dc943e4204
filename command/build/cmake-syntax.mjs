// Splits a CMakeLists.txt into commands, and expands their arguments as CMake does.
import { BuildError } from "../errors.mjs";

/**
 * @typedef {{text: string, form: "plain" | "quoted" | "bracketed"}} Argument
 * @typedef {{name: string, line: number, arguments: Argument[]}} Command
 */

const MAX_CHARACTERS = 256 * 1024;
const ESCAPES = /** @type {Record<string, string>} */ ({ n: "\n", t: "\t", r: "\r", "\n": "" });

const TOKEN = new RegExp(
  [
    /(?<blank>\s+|#\[(?<commentFence>=*)\[[^]*?\]\k<commentFence>\]|#.*)/,
    /\[(?<fence>=*)\[\n?(?<bracketed>[^]*?)\]\k<fence>\]/,
    /"(?<quoted>(?:[^"\\]|\\[^])*)"/,
    /(?<parenthesis>[()])/,
    /(?<plain>(?:[^\s()#"\\]|\\[^])(?:[^\s()#"\\]|\\[^]|"[^"\n]*")*)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "y",
);

/**
 * @param {number} line
 * @param {string} cause
 */
export const listError = (line, cause) => new BuildError(`CMakeLists.txt:${line}:1: error: ${cause}`);

/** @param {string} text */
function* readTokens(text) {
  let line = 1;
  for (let start = 0; start < text.length; ) {
    TOKEN.lastIndex = start;
    const match = TOKEN.exec(text);
    if (!match?.groups) throw listError(line, "a quotation mark is never closed");
    const { blank, bracketed, quoted, parenthesis, plain } = match.groups;
    /** @type {Argument} */
    const argument = { text: plain, form: "plain" };
    if (quoted !== undefined) Object.assign(argument, { text: quoted, form: "quoted" });
    if (bracketed !== undefined) Object.assign(argument, { text: bracketed, form: "bracketed" });
    if (!blank) yield { line, parenthesis, argument, source: match[0] };
    line += match[0].split("\n").length - 1;
    start += match[0].length;
  }
}

/** @param {string} text */
export function parseCommands(text) {
  if (text.length > MAX_CHARACTERS) throw listError(1, `the file may have ${MAX_CHARACTERS / 1024} KiB`);
  /** @type {Command[]} */
  const commands = [];
  /** @type {Command | undefined} */
  let open;
  let depth = 0;
  for (const { line, parenthesis, argument, source } of readTokens(text.replaceAll("\r\n", "\n"))) {
    if (!open) {
      if (!/^[a-z_]\w*$/i.test(source)) throw listError(line, `a command was expected, not ${source}`);
      open = { name: source.toLowerCase(), line, arguments: [] };
    } else if (depth === 0 && parenthesis !== "(") {
      throw listError(open.line, `( must follow ${open.name}`);
    } else if (parenthesis) {
      depth += parenthesis === "(" ? 1 : -1;
      if (depth > 0) continue;
      commands.push(open);
      open = undefined;
    } else {
      open.arguments.push(argument);
    }
  }
  if (open) throw listError(open.line, `${open.name}( is never closed`);
  return commands;
}

/**
 * A variable holds a list, which a plain argument spreads and a quoted one joins.
 * @param {Command} command
 * @param {Map<string, string[]>} variables
 */
export function expandArguments(command, variables) {
  return command.arguments.flatMap(({ text, form }) => {
    if (form === "bracketed") return [text];
    const wholeVariable = /^\$\{([^{}]*)\}$/.exec(text);
    if (wholeVariable && form === "plain") return variables.get(wholeVariable[1]) ?? [];
    const expanded = text.replace(/\\([^])|\$\{([^{}]*)\}/g, (_, escaped, name) =>
      escaped ? (ESCAPES[escaped] ?? escaped) : (variables.get(name) ?? []).join(";"),
    );
    if (expanded.length > MAX_CHARACTERS) throw listError(command.line, "an argument is too long");
    return form === "quoted" ? [expanded] : expanded.split(";").filter(Boolean);
  });
}
