// From an edit to a running game: plays each build, shows its problems, and obeys the game's buttons.
import { createBuildLoop } from "./build-loop.mjs";
import { onClick } from "./dom.mjs";
import { offerReplay } from "./download.mjs";
import { createOutput } from "./output.mjs";
import { placeCrash, problemsOfBuild } from "./problems.mjs";
import { createStage } from "./stage.mjs";
import { describeBuild, hideCover, showCover, showPauseButton, showStatus } from "./status.mjs";

/** @import { Project } from "../project/project.mjs" */
/** @import { Built } from "./build-loop.mjs" */
/** @import { Compiler, JobFailure } from "./compiler.mjs" */
/** @import { Workspace } from "./workspace.mjs" */

const MAX_STACK_LENGTH = 20_000;
const NO_BUILD = { title: "The game does not build", text: "Choose an error to go to its line." };

/**
 * @param {Compiler} compiler
 * @param {Workspace} workspace
 */
export function createRunner(compiler, workspace) {
  /** @type {Project} */
  let project;
  /** @type {Built | undefined} */
  let lastBuild;
  /** Of the last build that succeeded. @type {FileBytes | undefined} */
  let page;
  /** Why the game ended. @type {Problem | undefined} */
  let crash;
  let isStarting = false;

  const output = createOutput(workspace.goTo);
  const builds = createBuildLoop(compiler, {
    currentFiles: () => project.files,
    onBuilt,
    onFailure: onCompilerFailure,
  });
  const stage = createStage({
    onLog: output.print,
    onReplay: offerReplay,
    onTrap: locateCrash,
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
  });

  function showProblems() {
    const problems = lastBuild ? problemsOfBuild(lastBuild, project.files) : [];
    if (crash) problems.unshift(crash);
    workspace.setProblems(problems);
    output.showProblems(problems, lastBuild?.text ?? "");
  }

  function showState() {
    showPauseButton(builds.isSuspended() || stage.isPaused());
    if (builds.isSuspended()) return;
    if (builds.isStale()) showStatus("busy", compiler.isLoaded ? "Building" : "Loading");
    else if (!lastBuild?.page) showStatus("failed", "Does not build");
    else if (isStarting) showStatus("busy", "Starting");
    else if (crash) showStatus("failed", "Crashed");
    else if (stage.isPaused()) showStatus("idle", "Paused");
    else showStatus("running", "Running");

    if (stage.hasGame()) hideCover();
    else showCover(builds.isStale() || isStarting ? describeBuild(compiler) : NO_BUILD);
  }

  /** @param {string} stack */
  async function locateCrash(stack) {
    const located = crash;
    const wasm = page?.get("game.wasm");
    if (!located || !wasm) return;
    const input = { wasm, stack: stack.slice(0, MAX_STACK_LENGTH) };
    const calls = await compiler.run("explainTrap", input).catch(() => []);
    if (crash !== located) return;
    crash = placeCrash(located, calls, project.files);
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

  /** @param {Built} built */
  function onBuilt(built) {
    lastBuild = built;
    crash = undefined;
    if (built.page) {
      page = built.page;
      play({ fromStart: false });
    } else {
      stage.release();
    }
    showProblems();
    showState();
  }

  function start() {
    if (builds.isSuspended()) stage.control("resume");
    builds.buildNow();
    showState();
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {string} label Of the button that starts again.
   */
  function halt(title, text, label) {
    isStarting = false;
    builds.suspend();
    stage.clear();
    showCover({ title, text, action: { label, run: start } });
    showState();
  }

  /** @param {JobFailure} failure */
  function onCompilerFailure({ kind, message }) {
    const fate = kind === "download" ? "could not be downloaded" : "has crashed";
    halt(`The compiler ${fate}`, message, "Try again");
    showStatus("failed", "No compiler");
  }

  function stop() {
    halt("Stopped", "Edits are not built until you run the game.", "Run");
    showStatus("idle", "Stopped");
  }

  function restart() {
    if (!builds.isSuspended()) play({ fromStart: true });
    showProblems();
    start();
  }

  /** @param {"pause" | "resume" | "step"} command */
  function control(command) {
    stage.control(command);
    showState();
  }

  function togglePause() {
    if (builds.isSuspended()) start();
    else control(stage.isPaused() ? "resume" : "pause");
  }

  /** @param {KeyboardEvent} event */
  function onShortcut(event) {
    const isCommand = event.ctrlKey || event.metaKey;
    if (!isCommand || !["s", "Enter"].includes(event.key)) return;
    event.preventDefault();
    start();
    if (event.key !== "Enter") return;
    if (builds.isStale() || isStarting) stage.giveKeysToNextBuild();
    else stage.giveKeys();
  }

  onClick("pause", togglePause);
  onClick("step", () => control("step"));
  onClick("restart", restart);
  onClick("stop", stop);
  window.addEventListener("keydown", onShortcut);
  compiler.addEventListener("progress", showState);

  return {
    /** @param {Project} next Its game starts from the first tick. */
    setProject(next) {
      project = next;
      lastBuild = page = crash = undefined;
      isStarting = false;
      builds.markStale();
      stage.clear();
      stage.forgetSaves();
      stage.control("resume");
      output.clearLog();
      showProblems();
      start();
    },

    onEdit() {
      builds.markStale();
      builds.buildSoon();
      stage.hold();
      stage.cancelGivingKeys();
      showState();
    },
  };
}
