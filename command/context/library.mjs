// What is installed for an assistant to read: headers, the manual, examples and templates.
import fs from "node:fs";
import { toText } from "../build/bytes.mjs";
import { includeFolder, readTemplate, sharedPath } from "../installation.mjs";
import { outlineApi } from "../outline.mjs";

/** @typedef {{page: string, heading: string, text: string}} Section A heading and its text, up to the next heading. */

const LONGEST_REPLAY = 2000;

/** @param {string} code It ends in a newline. */
export const fenced = (code) => `\`\`\`\n${code}\`\`\`\n`;

/**
 * Without blank lines, indents or alignment.
 * @param {string} text
 */
export const compact = (text) => text.replace(/^[ \n]+/gm, "").replace(/ +/g, " ");

/** @param {string} name */
export const readShared = (name) => fs.readFileSync(sharedPath(name), "utf8").replaceAll("\r\n", "\n");

/** @type {(folder: string, ending: string) => string[]} */
const listShared = (folder, ending) => fs.readdirSync(sharedPath(folder)).filter((name) => name.endsWith(ending)).sort();

export const listHeaders = () => outlineApi(includeFolder());
export const listExamples = () => listShared("examples", ".c");
export const listTemplates = () => listShared("templates", "");

/**
 * @param {string} page
 * @returns {Section[]}
 */
function splitPage(page) {
  const sections = [];
  let isCode = false;
  for (const line of readShared(`docs/${page}`).split(/(?<=\n)/)) {
    if (line.startsWith("```")) isCode = !isCode;
    const heading = isCode ? undefined : /^#+ (.*)/.exec(line)?.[1];
    if (heading || sections.length === 0) sections.push({ page, heading: heading ?? page, text: "" });
    sections[sections.length - 1].text += line;
  }
  return sections;
}

/** Each page's sections. api.md is left out, since it repeats the headers. */
export function readManual() {
  const pages = listShared("docs", ".md").filter((name) => name !== "api.md");
  return new Map(pages.map((page) => [page, splitPage(page)]));
}

/**
 * The files of a template that are worth reading, by their paths.
 * @param {string} name
 */
export function readTemplateTexts(name) {
  const texts = new Map();
  for (const [file, bytes] of readTemplate(name).files) {
    const isShortReplay = file.endsWith(".replay") && bytes.length <= LONGEST_REPLAY;
    if (isShortReplay || /\.[ch]$|^CMakeLists\.txt$/.test(file)) texts.set(file, toText(bytes));
  }
  return /** @type {Map<string, string>} */ (texts);
}

/** @param {string} name */
export function showTemplate(name) {
  const files = Array.from(readTemplateTexts(name), ([file, text]) => `## ${file}\n${fenced(text)}`);
  const preamble = `\`jounce new\` puts this at the top of its CMakeLists.txt:\n\n${readShared("kit/new/preamble.cmake")}`;
  return `# A whole game: ${name}\n\n${preamble}${files.join("")}`;
}
