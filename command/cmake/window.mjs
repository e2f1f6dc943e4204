// `jounce run` with the SDK: the game as a native program.
import fs from "node:fs";
import path from "node:path";
import { Refusal } from "../errors.mjs";
import { remove } from "../files.mjs";
import { findGameFolder } from "../folder.mjs";
import { runProgram, startProgram } from "../programs.mjs";
import { lastTickOf } from "../replays.mjs";
import { rebuildOnChange } from "../watch.mjs";
import { CMakeProject } from "./project.mjs";

const PATIENCE_MS = 5000;

/** @param {CMakeProject} project */
async function buildProgram(project) {
  const { name, messages } = await project.build("native", (game) => game);
  const program = path.join(project.output, "bin", name);
  return { program, messages, stamp: `${program} ${fs.statSync(program).mtimeMs}` };
}

/** One run of a game, carried from each build to the next as a recording. */
class ResumedRun {
  /** False while `kept` is left over from an earlier command. */
  hasKept = false;
  /** @type {(() => Promise<void>) | undefined} */
  stop;

  /**
   * @param {string} folder
   * @param {string[]} flags
   */
  constructor(folder, flags) {
    this.flags = flags;
    /** The recording that the next build resumes. */
    this.kept = path.join(folder, "watch.replay");
    /** The one that the running build writes as it ends. */
    this.latest = path.join(folder, "watch-latest.replay");
  }

  /**
   * A build that failed before it had caught up does not shorten the run.
   * @param {number} status
   */
  keepRecording(status) {
    if (!fs.existsSync(this.latest)) return;
    const ticksIn = (/** @type {string} */ file) => lastTickOf(fs.readFileSync(file, "utf8"));
    if (status !== 0 && this.hasKept && ticksIn(this.latest) < ticksIn(this.kept)) return;
    fs.renameSync(this.latest, this.kept);
    this.hasKept = true;
  }

  /**
   * The command ends when the player closes the window of a game that has met no error.
   * @param {string} program
   */
  async restart(program) {
    await this.stop?.();
    remove(this.latest);
    const resume = this.hasKept ? ["--resume", this.kept] : [];
    const { child, ended } = startProgram([program, ...this.flags, "--record", this.latest, ...resume]);
    const finished = ended.then((status) => {
      this.keepRecording(status);
      if (child.killed) return;
      if (status === 0) process.exit(0);
      console.error(`The game ended with status ${status}. Save to resume, or press Ctrl+C.`);
    });
    // Asked to end, a game writes its recording. One that is stuck is aborted, and writes it as after any crash.
    this.stop = async () => {
      const signals = /** @type {const} */ (["SIGTERM", "SIGABRT", "SIGKILL"]);
      const timers = signals.map((signal, index) => setTimeout(() => child.kill(signal), index * PATIENCE_MS));
      await finished;
      timers.forEach(clearTimeout);
    };
  }
}

/**
 * @param {string[]} flags
 * @param {boolean} watching
 */
export async function playNatively(flags, watching) {
  const hasDisplay = ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEO_DRIVER"].some((name) => process.env[name]);
  if (flags.length === 0 && !hasDisplay) throw new Refusal("there is no display for a window; add --web");
  const project = new CMakeProject(findGameFolder());
  if (!watching) {
    const { program, messages } = await buildProgram(project);
    process.stderr.write(messages);
    return runProgram([program, ...flags]);
  }
  await project.configureCommand("native"); // A missing tool ends the command, since no save would mend it.
  const run = new ResumedRun(project.output, flags);
  let stamp = "";
  for await (const { product } of rebuildOnChange(project.folder, () => buildProgram(project))) {
    if (!product || product.stamp === stamp) continue;
    stamp = product.stamp;
    await run.restart(product.program);
  }
  return 0;
}
