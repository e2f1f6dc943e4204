// The first script in a game's sandboxed frame. It runs the development page that it is sent, with
// stand-ins for the network and the storage that the frame lacks, and reports to the playground.
import { forwardConsole } from "./console.mjs";
import { takeOverFrames } from "./hold.mjs";
import { standInForDownloads, standInForFetch, standInForStorage } from "./stand-ins.mjs";

const CLOCK_INTERVAL_MS = 200;
/** Reading a large scene's state is slow, so the clock waits this many times as long as it took. */
const CLOCK_BACK_OFF = 50;
const TICK_SECONDS = 1 / 60;

const animation = takeOverFrames();
/** @type {MessagePort} */
let port;
let isPaused = false;
/** @type {"loading" | "running" | "ended"} */
let phase = "loading";

/**
 * @param {FrameReport} type
 * @param {string} text
 */
function report(type, text = "") {
  port.postMessage({ type, text });
}

function describeClock() {
  const { tick, hash } = window.__jounce.state();
  return isPaused ? `tick ${tick} · hash ${hash}` : `tick ${tick}`;
}

function keepReportingClock() {
  if (phase !== "running") return;
  const began = performance.now();
  if (!isPaused) report("clock", describeClock());
  const took = performance.now() - began;
  setTimeout(keepReportingClock, Math.max(CLOCK_INTERVAL_MS, CLOCK_BACK_OFF * took));
}

/** @param {boolean} paused */
function setPaused(paused) {
  isPaused = paused;
  if (phase !== "running") return;
  if (paused) window.__jounce.pause();
  else window.__jounce.resume();
  report("clock", describeClock());
}

/** @param {boolean} wasPaused By the playground. A pause made in the overlay is left as it is. */
function onReady(wasPaused) {
  if (phase !== "loading") return;
  phase = "running";
  if (isPaused || wasPaused) setPaused(isPaused);
  report("ready");
  keepReportingClock();
}

/** The frame keeps its last picture until the next build replaces it. */
function captureAndFreeze() {
  report("moment", JSON.stringify({ run: window.jnMoment.capture(), wasPaused: isPaused }));
  phase = "ended";
  animation.hold();
}

/** @type {Record<FrameCommand, () => void>} */
const commands = {
  capture: captureAndFreeze,
  hold() {
    if (phase === "running") animation.hold();
  },
  release() {
    if (phase === "running") animation.release();
  },
  pause: () => setPaused(true),
  resume: () => setPaused(false),
  step() {
    if (phase === "running") window.__jounce.advance(TICK_SECONDS);
    setPaused(true);
  },
  focus: () => HTMLElement.prototype.focus.call(document.getElementById("canvas")),
};

/** A page takes the keyboard as it starts. Here that would interrupt typing, so it takes a click. */
function leaveFocusAlone() {
  const canvas = /** @type {HTMLElement} */ (document.getElementById("canvas"));
  canvas.focus = () => {};
  window.addEventListener("pointerdown", () => Reflect.deleteProperty(canvas, "focus"), true);
}

/** Files that are dragged straight onto the game are the playground's to take, not the browser's. */
function passOnDrags() {
  window.addEventListener("dragover", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.types.includes("Files")) report("drag");
  });
  window.addEventListener("drop", (event) => event.preventDefault());
}

/** @param {Uint8Array | undefined} bytes */
function runScript(bytes) {
  const script = document.createElement("script");
  script.textContent = new TextDecoder().decode(bytes);
  document.body.append(script);
}

/** @param {FrameStart} start */
function run({ files, scripts, moment, paused, saves }) {
  isPaused = paused;
  standInForFetch(files);
  standInForStorage(saves, (json) => report("saves", json));
  standInForDownloads((text) => report("replay", text));
  forwardConsole((text) => report("log", text));
  leaveFocusAlone();
  passOnDrags();

  window.addEventListener("jounce-starting", ({ detail: flags }) => {
    if (paused) flags.push("--paused");
  });
  window.addEventListener("jounce-crashed", ({ detail }) => report("trap", detail.stack));
  window.addEventListener("jounce-failed", ({ detail }) => {
    phase = "ended";
    report("failed", detail);
  });
  const { run: runSoFar = null, wasPaused = false } = JSON.parse(moment ?? "{}");
  window.addEventListener("jounce-resumed", () => onReady(paused || wasPaused));

  runScript(files.get("moment.js"));
  window.jnMoment.resume(runSoFar);
  for (const path of scripts) runScript(files.get(path));
}

window.addEventListener("message", (event) => {
  if (event.source !== window.parent || port) return;
  [port] = event.ports;
  port.onmessage = ({ data }) => commands[/** @type {FrameCommand} */ (data)]();
  run(event.data);
});
