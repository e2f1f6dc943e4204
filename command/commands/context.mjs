// `jounce context`: what a coding assistant needs to know, a part at a time.
import { readArguments } from "../arguments.mjs";
import { writeCore } from "../context/core.mjs";
import { showTemplate } from "../context/library.mjs";
import { lookUp } from "../context/topics.mjs";
import { Refusal } from "../errors.mjs";

/** @param {string[]} words */
export function main(words) {
  const { values, operands } = readArguments(words, { settings: ["template"], operands: Infinity });
  if (values.template && operands.length > 0) throw new Refusal("choose one of a topic and --template");
  if (values.template) process.stdout.write(showTemplate(values.template));
  else process.stdout.write(operands.length > 0 ? lookUp(operands.join(" ")) : writeCore());
  return 0;
}
