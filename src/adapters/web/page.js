// Starts the game, and tells the player what is happening when it is not running.
//
// The body's `data-state` is "loading", "running", "lost" or "failed". Other scripts can follow the
// window's events: "jounce-starting" (with the program's arguments, which they may add to), then
// "jounce-started" after the first frame, or "jounce-failed".
(() => {
  "use strict";

  const FLAGS_FROM_ADDRESS = ["scene", "seed", "quality", "record"];
  const DOWNLOAD_LIFETIME_MS = 60_000;

  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  const query = new URLSearchParams(location.search);

  /** @type {JounceModule | undefined} */
  let game;
  /** @type {JounceWindow | undefined} */
  let gameWindow;
  let state = "loading";
  let crashed = false;
  let isOutOfMemory = false;
  let lastComplaint = "";

  /**
   * @template {keyof JounceAnnouncements} Type
   * @param {Type} type
   * @param {JounceAnnouncements[Type]} detail
   */
  function announce(type, detail) {
    window.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {"running" | "lost" | "failed"} next */
  function enter(next) {
    state = next;
    document.body.dataset.state = next;
  }

  /** @param {unknown} error */
  function describe(error) {
    return error instanceof Error ? error.message : String(error);
  }

  /** @param {string} message */
  function showError(message) {
    element("error-text").textContent = message;
    element("error").hidden = false;
  }

  /** @param {string} message */
  function fail(message) {
    gameWindow?.stop();
    enter("failed");
    showError(message);
    announce("jounce-failed", message);
  }

  /** @type {JouncePage["offerDownload"]} */
  function offerDownload(name, text) {
    const link = document.createElement("a");
    link.download = name;
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_LIFETIME_MS);
  }

  /** @param {unknown} error */
  function onCrash(error) {
    if (crashed) return;
    crashed = true;
    try {
      game?._jn_web_crashed();
    } catch (second) {
      console.error("The replay of this crash could not be saved:", second);
    }
    fail(`The game has crashed: ${isOutOfMemory ? "there is not enough memory" : describe(error)}`);
  }

  /** @type {JouncePage["guard"]} */
  function guard(enterGame) {
    try {
      return enterGame();
    } catch (error) {
      onCrash(error);
      throw error;
    }
  }

  function onFrame() {
    if (!game || state === "running" || state === "failed") return;
    enter("running");
    announce("jounce-started", { game, guard });
  }

  /** @param {string} address */
  async function fetchReplay(address) {
    const url = new URL(address, location.href);
    if (url.origin !== location.origin) {
      throw new Error(`The replay ${address} must come from the same site as the game.`);
    }
    const response = await fetch(url, { mode: "same-origin" });
    if (!response.ok) {
      throw new Error(`The replay ${address} could not be loaded (HTTP ${response.status}).`);
    }
    return response.text();
  }

  /** Resolves once `main` has returned. */
  async function loadGame() {
    if (location.protocol === "file:") {
      throw new Error("Browsers run this game only from a web server, not from a file.");
    }
    const flags = FLAGS_FROM_ADDRESS.flatMap((name) => {
      const value = query.get(name);
      return value === null ? [] : [`--${name}`, value];
    });
    announce("jounce-starting", flags);

    /** @type {JouncePage} */
    const page = {
      canvas,
      guard,
      showError,
      offerDownload,
      onFrame,
      onRun: (opened) => (gameWindow = opened),
      onContextLost: () => enter("lost"),
    };
    /** @param {string} line */
    const printErr = (line) => {
      lastComplaint = line;
      isOutOfMemory ||= line.startsWith("memory allocation of"); // Rust's out-of-memory message.
      console.error(line);
    };
    try {
      return await createJounce({ arguments: flags, page, printErr });
    } catch (error) {
      throw new Error(`The game could not be loaded: ${describe(error)}`, { cause: error });
    }
  }

  async function start() {
    // The replay is fetched first, so that no frame comes between the game's start and its own.
    const replayAddress = query.get("replay");
    const replay = replayAddress === null ? null : await fetchReplay(replayAddress);
    game = await loadGame();
    if (!gameWindow) {
      const shown = element("error-text").textContent;
      throw new Error(shown || lastComplaint || "The game stopped before its first frame.");
    }
    if (replay !== null) {
      const play = game._jn_web_play_replay;
      const refusal = guard(() => gameWindow?.callWithText(play, replay));
      if (refusal) throw new Error(refusal);
    }
    canvas.focus({ preventScroll: true });
  }

  element("error-close").addEventListener("click", () => {
    element("error").hidden = true;
    canvas.focus({ preventScroll: true });
  });
  // `main` is called by Emscripten, outside the guard.
  /** @param {unknown} error */
  const onUncaught = (error) => {
    if (error instanceof WebAssembly.RuntimeError) onCrash(error);
  };
  window.addEventListener("error", (event) => onUncaught(event.error));
  window.addEventListener("unhandledrejection", (event) => onUncaught(event.reason));
  start().catch((error) => {
    if (!crashed) fail(describe(error));
  });
})();
