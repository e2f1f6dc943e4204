// The monkey that `jounce test` lets loose on a game, and the shrinking of what any monkey finds.
import fs from "node:fs";
import path from "node:path";
import { remove } from "../files.mjs";
import { captureProgram } from "../programs.mjs";

/** One minute of play. */
export const MONKEY_FLAGS = ["--headless", "--monkey", "1", "--ticks", "3600"];

/** This only ends a run that would otherwise hang. */
export const TIMEOUT_MS = 600_000;

/**
 * If a run was a monkey's and has left a replay, shrinks that into a file beside it, and says how that went.
 * @param {string[]} command The game, without flags.
 * @param {{flags: string[], folder: string, output: string}} run
 */
export async function shrinkFinding(command, { flags, folder, output }) {
  const left = /^The run so far is in (.+?)\r?$/m.exec(output)?.[1];
  if (!left || !flags.some((flag) => /^--monkey(=|$)/.test(flag))) return "";
  const replay = path.resolve(folder, left);
  const shrunk = `${replay.replace(/\.replay$/, "")}-shrunk.replay`;
  const shrinking = ["--replay", replay, "--shrink", shrunk, ...flags.filter((flag) => flag === "--check")];
  const result = await captureProgram([...command, ...shrinking], { cwd: folder, timeout: TIMEOUT_MS });
  if (result.status !== 0) return `That replay could not be shrunk:\n${result.errors}`;
  return `${result.output}Once it is mended, move that file to the replays folder to keep it as a test.\n`;
}

/**
 * An empty folder for the monkey to leave its replays in.
 * @param {string} buildFolder
 */
export function makeMonkeyFolder(buildFolder) {
  const folder = path.join(buildFolder, "monkey");
  remove(folder);
  fs.mkdirSync(folder, { recursive: true });
  return folder;
}
