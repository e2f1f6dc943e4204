// `jounce context`: the conventions, the API and one whole game, for a coding assistant.
import fs from "node:fs";
import { readArguments } from "../arguments.mjs";
import { toText } from "../build/bytes.mjs";
import { includeFolder, readTemplate, sharedPath, version } from "../installation.mjs";
import { outlineApi, READING_GUIDE } from "../outline.mjs";

const LONGEST_REPLAY = 2000;
const FENCE = "```\n";

/**
 * Without blank lines, indents or alignment.
 * @param {string} text
 */
const compact = (text) => text.replace(/^[ \n]+/gm, "").replace(/ +/g, " ");

/** @param {string} name */
const readNewFile = (name) => fs.readFileSync(sharedPath(`kit/new/${name}`), "utf8");

/** @param {string[]} words */
export function main(words) {
  const template = readTemplate(readArguments(words, { settings: ["template"] }).values.template);
  let text = `${readNewFile("AGENTS.md")}\n# The API of Jounce ${version}\n\n${READING_GUIDE}`;
  for (const { name, summary, declarations } of outlineApi(includeFolder())) {
    text += `\n## ${name}\n${compact(summary + FENCE + declarations + FENCE)}`;
  }
  text += `\n# A whole game: ${template.name}\n\n\`jounce new\` puts this at the top of its CMakeLists.txt:\n\n`;
  text += readNewFile("preamble.cmake");
  for (const [name, bytes] of template.files) {
    const isShortReplay = name.endsWith(".replay") && bytes.length <= LONGEST_REPLAY;
    if (isShortReplay || /\.[ch]$|^CMakeLists\.txt$/.test(name)) text += `## ${name}\n${FENCE}${toText(bytes)}${FENCE}`;
  }
  process.stdout.write(text);
  return 0;
}
