// `jounce mcp`: serves the tools of assistant/ to a client, or calls one of them.
import { readArguments } from "../arguments.mjs";
import { Refusal } from "../errors.mjs";

/** @param {string[]} words */
export async function main(words) {
  const ownCount = words[0] === "--game" ? 2 : Number(words[0]?.startsWith("-") ?? false);
  const { game } = readArguments(words.slice(0, ownCount), { settings: ["game"] }).values;
  try {
    if (game) process.chdir(game);
  } catch {
    throw new Refusal(`--game takes a game's folder, and "${game}" is no folder`);
  }
  const [tool, ...options] = words.slice(ownCount);
  if (tool === undefined) return (await import("../assistant/server.mjs")).serveTools();
  return (await import("../assistant/terminal.mjs")).callFromTerminal(tool, options);
}
