// Programs that a tool runs to their end, such as a search.
import { Refusal } from "../errors.mjs";
import { startProgram } from "../programs.mjs";
import { patienceSeconds } from "./game-process.mjs";

/** A search tells its progress only between rounds, and a suite only between tests. */
const SILENCE_FACTOR = 6;
const MAX_OUTPUT_LENGTH = 1 << 16;
/** After a hang, these show how far it got. */
const SHOWN_PROGRESS_LINES = 8;
const HAS_GROUPS = process.platform !== "win32";

/**
 * A test suite and a shrinking have processes of their own, any of which may be in an endless loop.
 * @param {import("node:child_process").ChildProcess} child The leader of a process group, where there are those.
 */
function killWithChildren(child) {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, "SIGKILL");
    else child.kill("SIGKILL");
  } catch {
    // They have all ended.
  }
}

/**
 * Returns the end of all that the program printed but its progress, which goes to the caller as it comes.
 * @param {import("./tool.mjs").Call} call
 * @param {string[]} command
 * @param {RegExp} progress Matches such a line. A long time without one counts as a hang.
 */
export async function runBatch({ workspace, signal, onProgress }, command, progress) {
  const seconds = SILENCE_FACTOR * patienceSeconds();
  const { child, ended } = startProgram(command, { cwd: workspace.folder, stdio: ["ignore", "pipe", "pipe"], detached: HAS_GROUPS });
  const stop = () => killWithChildren(child);
  let hasHung = false;
  const watchdog = setTimeout(() => {
    hasHung = true;
    stop();
  }, seconds * 1000);

  let output = "";
  /** @type {string[]} */
  let lastProgress = [];
  /** @param {string} line */
  function takeLine(line) {
    if (progress.test(line)) {
      watchdog.refresh();
      lastProgress = [...lastProgress, line].slice(-SHOWN_PROGRESS_LINES);
      onProgress(line.trim());
    } else {
      output = (output + line).slice(-MAX_OUTPUT_LENGTH);
    }
  }
  for (const stream of [child.stdout, child.stderr]) {
    let unfinished = "";
    stream?.setEncoding("utf8").on("end", () => takeLine(unfinished)).on("data", (/** @type {string} */ text) => {
      const lines = (unfinished + text).split("\n");
      unfinished = (lines.pop() ?? "").slice(-MAX_OUTPUT_LENGTH);
      for (const line of lines) takeLine(`${line}\n`);
    });
  }

  signal.addEventListener("abort", stop);
  // A terminal's Ctrl+C does not reach another group.
  process.on("exit", stop).on("SIGINT", stop);
  if (signal.aborted) stop();
  const status = await ended.finally(() => {
    clearTimeout(watchdog);
    signal.removeEventListener("abort", stop);
    process.off("exit", stop).off("SIGINT", stop);
  });
  if (signal.aborted) throw new Refusal("the call was cancelled");
  if (hasHung) output += `${lastProgress.join("")}It was stopped after ${seconds} s with no progress. Is there an endless loop?\n`;
  return { status, output: workspace.shorten(output) };
}
