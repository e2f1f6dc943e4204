// `jounce reference`: the API as Markdown, from the headers.
import { readArguments } from "../arguments.mjs";
import { includeFolder } from "../installation.mjs";
import { outlineApi, READING_GUIDE } from "../outline.mjs";

/** @param {string[]} words */
export function main(words) {
  const [include = includeFolder()] = readArguments(words, { operands: 1 }).operands;
  const headers = outlineApi(include);
  const links = headers.map(({ name }) => `[${name}](#${name.replace(".", "")})`).join(" ·\n");
  const sections = headers.map(({ name, summary, declarations }) => `\n## ${name}\n\n${summary}\n\`\`\`c\n${declarations}\`\`\`\n`);
  process.stdout.write(`# API reference\n\n\`make docs\` writes this page from the headers.\n\n${READING_GUIDE}\n${links}\n${sections.join("")}`);
  return 0;
}
