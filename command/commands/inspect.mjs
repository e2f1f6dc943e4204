// `jounce inspect`, which is tools/inspect.c.
import { modelsCommand } from "../headless/command.mjs";
import { runProgram } from "../programs.mjs";

/** @param {string[]} words */
export const main = (words) => runProgram([...modelsCommand(), "inspect", ...words]);
