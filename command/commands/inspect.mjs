// `jounce inspect`, which is tools/inspect.c.
import { runModelTool } from "../convert/tools.mjs";

/** @param {string[]} words */
export const main = async (words) => (await runModelTool("inspect", words)).status;
