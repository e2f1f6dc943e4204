// From an edit to a running game: builds the project, shows its problems, and plays the result.
import { JobFailure, asBytes } from "./compiler.mjs";
import { onClick } from "./dom.mjs";
import { offerReplay } from "./download.mjs";
import { createOutput } from "./output.mjs";
import { createStage } from "./stage.mjs";
import { describeBuild, hideCover, showCover, showPauseButton, showStatus } from "./status.mjs";

/** @import { Project } from "../project/project.mjs" */
/** @import { Compiler } from "./compiler.mjs" */
/** @import { Workspace } from "./workspace.mjs" */

const TYPING_PAUSE_MS = 350;
const MAX_STACK_LENGTH = 20_000;

/**
 * @param {Compiler} compiler
 * @param {Workspace} workspace
 */
export function createRunner(compiler, workspace) {
  /** @type {Project} */
  let project;
  /** The last build that succeeded. @type {FileBytes | undefined} */
  let page;
  /** What the last build had to say. @type {{problems: Problem[], text: string, failed: boolean}} */
  let verdict = { problems: [], text: "", failed: false };
  /** Why the game ended. @type {Problem | undefined} */
  let crash;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typingTimer;
  /** Goes up whenever a build under way becomes out of date. */
  let version = 0;
  /** Whether the files have changed since the last build that was used. */
  let isStale = true;
  let isBuilding = false;
  let isStarting = false;
  let isStopped = false;

  const output = createOutput(workspace.goTo);
  const stage = createStage({
    onLog: output.print,
    onReplay: offerReplay,
    onReady() {
      isStarting = false;
      showState();
    },
    onFailure(message) {
      isStarting = false;
      crash = { severity: "error", message };
      showProblems();
      showState();
    },
    onTrap: locateCrash,
  });

  function showProblems() {
    const problems = crash ? [crash, ...verdict.problems] : verdict.problems;
    workspace.setProblems(problems);
    output.showProblems(problems, verdict.text);
  }

  function showState() {
    const isBusy = isStale || isStarting;
    showPauseButton(isStopped || stage.isPaused());
    if (isStopped) return;
    if (isBusy) showStatus("busy", "Building");
    else if (verdict.failed) showStatus("failed", "Does not build");
    else if (crash) showStatus("failed", "Crashed");
    else if (stage.isPaused()) showStatus("idle", "Paused");
    else showStatus("running", "Running");

    if (stage.hasGame()) hideCover();
    else if (isBusy) showCover(describeBuild(compiler));
    else
      showCover({ title: "The game does not build", text: "Choose an error to go to its line." });
  }

  /** @param {string} stack */
  async function locateCrash(stack) {
    const trapped = page;
    const wasm = trapped?.get("game.wasm");
    if (!wasm) return;
    const input = { wasm, stack: stack.slice(0, MAX_STACK_LENGTH) };
    const calls = await compiler.run("explainTrap", input).catch(() => []);
    const [own, ...callers] = calls.filter(({ file }) => project.files.has(file));
    if (!own || !crash || page !== trapped) return;
    const trail = callers.map(({ name, file, line }) => `\n  called by ${name}, ${file}:${line}`);
    const message = `${crash.message}\n  in ${own.name}${trail.join("")}`;
    crash = { ...crash, file: own.file, line: own.line, message };
    showProblems();
  }

  /** @param {{fromStart: boolean}} options */
  function play(options) {
    if (!page) return;
    crash = undefined;
    isStarting = true;
    output.clearLog();
    stage.play(page, options);
  }

  /** @param {Awaited<ReturnType<WorkerJobs["build"]>>} built */
  function useBuild(built) {
    const problems = built.problems
      .filter(({ severity }) => severity !== "note")
      .map((problem) =>
        project.files.has(problem.file ?? "") ? problem : { ...problem, file: undefined },
      );
    const isExplained = built.page || problems.some(({ severity }) => severity !== "warning");
    if (!isExplained) problems.unshift({ severity: "error", message: built.text });
    verdict = { problems, text: isExplained ? built.text : "", failed: !built.page };
    isStale = false;
    crash = undefined;
    if (built.page) {
      page = built.page;
      play({ fromStart: false });
    }
    showProblems();
  }

  /** @param {JobFailure} failure */
  function onCompilerFailure({ kind, message }) {
    if (kind === "stopped") return;
    const title =
      kind === "download" ? "The compiler could not be downloaded" : "The compiler has crashed";
    halt({
      title,
      text: `${message} Your edits are safe.`,
      action: { label: "Try again", run: start },
    });
    showStatus("failed", "No compiler");
  }

  async function build() {
    clearTimeout(typingTimer);
    typingTimer = undefined;
    if (isBuilding || isStopped || !isStale) return;
    const ownVersion = version;
    isBuilding = true;
    try {
      const built = await compiler.run("build", { files: asBytes(project.files) });
      if (ownVersion === version) useBuild(built);
    } catch (error) {
      if (!(error instanceof JobFailure)) throw error;
      onCompilerFailure(error);
    } finally {
      isBuilding = false;
    }
    showState();
    if (isStale && typingTimer === undefined) build();
  }

  function markStale() {
    version++;
    isStale = true;
  }

  function start() {
    if (isStopped) stage.control("resume");
    isStopped = false;
    showState();
    build();
  }

  /** @param {Parameters<typeof showCover>[0]} cover */
  function halt(cover) {
    isStopped = true;
    isStarting = false;
    markStale();
    stage.clear();
    showCover(cover);
    showState();
  }

  function stop() {
    compiler.stop();
    halt({
      title: "Stopped",
      text: "Edits are not built until you run it.",
      action: { label: "Run", run: start },
    });
    showStatus("idle", "Stopped");
  }

  /** @param {"pause" | "resume" | "step"} command */
  function control(command) {
    stage.control(command);
    showState();
  }

  /** @param {KeyboardEvent} event */
  function onShortcut(event) {
    const isCommand = event.ctrlKey || event.metaKey;
    if (!isCommand || !["s", "Enter"].includes(event.key)) return;
    event.preventDefault();
    start();
    if (event.key !== "Enter") return;
    if (isStale || isStarting) stage.giveKeysToNextBuild();
    else stage.giveKeys();
  }

  onClick("pause", () => (isStopped ? start() : control(stage.isPaused() ? "resume" : "pause")));
  onClick("step", () => control("step"));
  onClick("stop", stop);
  onClick("restart", () => {
    if (!isStopped) play({ fromStart: true });
    showProblems();
    start();
  });
  window.addEventListener("keydown", onShortcut);
  compiler.addEventListener("progress", showState);

  return {
    /** @param {Project} next Its game starts from the first tick. */
    setProject(next) {
      project = next;
      page = crash = undefined;
      verdict = { problems: [], text: "", failed: false };
      isStarting = false;
      markStale();
      stage.clear();
      stage.forgetSaves();
      stage.control("resume");
      output.clearLog();
      showProblems();
      start();
    },

    onEdit() {
      markStale();
      stage.cancelGivingKeys();
      showState();
      clearTimeout(typingTimer);
      typingTimer = setTimeout(build, TYPING_PAUSE_MS);
    },
  };
}
