// The running game. A new build starts behind the old one, and replaces it once it has caught up.
import { byId, onClick } from "./dom.mjs";
import { GameFrame } from "./game-frame.mjs";

const MAX_CLOCK_LENGTH = 60;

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
    if (ownTurn !== turn) return;
    // A browser may give the new frame the old one's thread.
    if (latest !== shown || latest?.isHung) latest?.close();
    const frame = new GameFrame({ files, moment, paused, saves }, (type, text) => {
      if (ownTurn === turn) onReport(type, text);
    });
    latest = frame;
    frame.element.className = "incoming";
    frame.element.tabIndex = -1;
    byId("frames").append(frame.element);
  }

  function clear() {
    turn++;
    latest?.close();
    shown?.close();
    latest = shown = undefined;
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
    giveKeys,
    giveKeysToNextBuild: () => (wantsKeys = true),
    cancelGivingKeys: () => (wantsKeys = false),
    forgetSaves: () => (saves = ""),
    isPaused: () => paused,
    hasGame: () => shown !== undefined,
  };
}
