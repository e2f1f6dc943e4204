// The running game. A new build starts behind the old one, and replaces it once it has caught up.
import { byId, onClick } from "./dom.mjs";
import { GameFrame } from "./game-frame.mjs";

const MAX_CLOCK_LENGTH = 60;
const LOAD_TIMEOUT_MS = 5000;
const PROCESS_EXIT_MS = 4000;

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {object} listeners All texts come from the game, and are not to be trusted.
 * @param {() => void} listeners.onReady
 * @param {(text: string) => void} listeners.onLog
 * @param {(message: string) => void} listeners.onFailure
 * @param {(stack: string) => void} listeners.onTrap
 * @param {(text: string) => void} listeners.onReplay
 */
export function createStage({ onReady, onLog, onFailure, onTrap, onReplay }) {
  /** The newest build. @type {GameFrame | undefined} */
  let latest;
  /** The one in view, which is older while `latest` catches up. @type {GameFrame | undefined} */
  let shown;
  let paused = false;
  let saves = "";
  let wantsKeys = false;
  /** Counts calls of `play` and `clear`, so that a `play` can tell when it has been overtaken. */
  let turn = 0;

  function giveKeys() {
    wantsKeys = false;
    shown?.element.focus();
    shown?.send("focus");
  }

  function showLatest() {
    if (!latest || shown === latest) return;
    const hadKeys = document.activeElement === shown?.element;
    shown?.close();
    shown = latest;
    shown.element.className = "";
    shown.element.removeAttribute("tabindex");
    if (hadKeys || wantsKeys) giveKeys();
  }

  /**
   * @param {FrameReport} type
   * @param {string} text
   */
  function onReport(type, text) {
    if (type === "ready" || type === "failed") showLatest();
    if (type === "ready") onReady();
    if (type === "failed") onFailure(text);
    if (type === "trap") onTrap(text);
    if (type === "log") onLog(text);
    if (type === "replay") onReplay(text);
    if (type === "drag") byId("drop-target").hidden = false;
    if (type === "saves") saves = text;
    if (type === "clock") byId("clock").textContent = text.slice(0, MAX_CLOCK_LENGTH);
  }

  /**
   * @param {FileBytes} files A development page.
   * @param {{fromStart: boolean}} options Otherwise it carries on from the last build's tick.
   */
  async function play(files, { fromStart }) {
    const ownTurn = ++turn;
    const moment = latest && !fromStart ? await latest.capture() : null;
    for (let attempt = 1; ownTurn === turn; attempt++) {
      if (latest !== shown) latest?.close();
      latest = new GameFrame({ files, moment, paused, saves }, (type, text) => {
        if (ownTurn === turn) onReport(type, text);
      });
      latest.element.className = "incoming";
      latest.element.tabIndex = -1;
      byId("frames").append(latest.element);

      const hasLoaded = await Promise.race([latest.loaded, sleep(attempt * LOAD_TIMEOUT_MS)]);
      if (hasLoaded || ownTurn !== turn) return;
      // Chromium runs all these frames in one process. If an earlier game has hung that, it ends
      // only after some time with no frame in it.
      closeFrames();
      await sleep(attempt * PROCESS_EXIT_MS);
    }
  }

  /** `latest` stays, since it knows the moment to carry on from. */
  function closeFrames() {
    latest?.close();
    shown?.close();
    shown = undefined;
  }

  function clear() {
    turn++;
    closeFrames();
    latest = undefined;
    wantsKeys = false;
    byId("clock").textContent = "";
  }

  /** @param {"pause" | "resume" | "step"} command */
  function control(command) {
    paused = command !== "resume";
    latest?.send(command);
  }

  byId("fullscreen").hidden = !document.fullscreenEnabled;
  onClick("fullscreen", async () => {
    await byId("stage").requestFullscreen();
    giveKeys();
  });

  const showHint = () => (byId("click-hint").hidden = document.activeElement?.tagName === "IFRAME");
  window.addEventListener("blur", () => setTimeout(showHint));

  return {
    play,
    clear,
    control,
    hold: () => latest?.send("hold"),
    release: () => latest?.send("release"),
    giveKeys,
    giveKeysToNextBuild: () => (wantsKeys = true),
    cancelGivingKeys: () => (wantsKeys = false),
    forgetSaves: () => (saves = ""),
    isPaused: () => paused,
    hasGame: () => shown !== undefined,
  };
}
