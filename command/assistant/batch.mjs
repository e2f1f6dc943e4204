// Programs that a tool runs to their end, such as a search.
import { Refusal } from "../errors.mjs";
import { startProgram } from "../programs.mjs";
import { patienceSeconds } from "./game-process.mjs";

/** A search or a shrinking tells its progress every few seconds, but only between rounds. */
const SILENCE_FACTOR = 6;
const MAX_OUTPUT_LENGTH = 1 << 20;
const PROGRESS = /^(search|shrink): \d.*\n/gm;

/**
 * Returns all that the program printed but its progress, which goes to the caller as it comes.
 * @param {import("./tool.mjs").Call} call
 * @param {string[]} command
 * @param {{mayBeSilent?: boolean}} [options] Otherwise a long silence counts as a hang.
 */
export async function runBatch({ workspace, signal, onProgress }, command, { mayBeSilent = false } = {}) {
  const { child, ended } = startProgram(command, { cwd: workspace.folder, stdio: ["ignore", "pipe", "pipe"] });
  const seconds = SILENCE_FACTOR * patienceSeconds();
  let output = "";
  let hasHung = false;
  const watchdog = setTimeout(() => {
    hasHung = !mayBeSilent && child.kill("SIGKILL");
  }, seconds * 1000);
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (/** @type {string} */ text) => {
      for (const line of text.match(PROGRESS) ?? []) {
        watchdog.refresh();
        onProgress(line.trimEnd());
      }
      output = (output + text.replace(PROGRESS, "")).slice(-MAX_OUTPUT_LENGTH);
    });
  }
  // `jounce test` passes SIGTERM on to its own programs.
  const cancel = () => child.kill(mayBeSilent ? "SIGTERM" : "SIGKILL");
  signal.addEventListener("abort", cancel);
  if (signal.aborted) cancel();
  const status = await ended.finally(() => {
    clearTimeout(watchdog);
    signal.removeEventListener("abort", cancel);
  });
  if (signal.aborted) throw new Refusal("the call was cancelled");
  if (hasHung) output += `It was stopped after ${seconds} s with no progress. Is there an endless loop?\n`;
  return { status, output: workspace.shortenPaths(output) };
}
