// Downloads and starts the game, and tells the player what is happening when it is not running.
//
// The body's `data-state` is "loading", "running", "lost" or "failed". Other scripts can follow the
// window's "jounce-" events, which types.d.ts lists in order.
(() => {
  "use strict";

  const FLAGS_FROM_ADDRESS = ["scene", "seed", "quality", "record", "players", "relay", "room", "name"];
  const DOWNLOAD_LIFETIME_MS = 60_000;
  const RETRY_DELAYS_MS = [500, 2000];
  const LONGEST_SILENCE_MS = 15_000;
  const MOST_ERRORS_SHOWN = 20;
  /** The smallest module that uses SIMD. */
  const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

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
  /** @type {Set<string>} */
  const errors = new Set();
  /** When a piece of any download last came. A silent one may only be waiting for a connection. */
  let lastHeard = 0;

  /**
   * @template {keyof JounceAnnouncements} Type
   * @param {Type} type
   * @param {JounceAnnouncements[Type]} detail
   */
  function announce(type, detail) {
    window.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {"loading" | "running" | "lost" | "failed"} next */
  function enter(next) {
    state = next;
    document.body.dataset.state = next;
  }

  /** @param {unknown} error */
  function describe(error) {
    return error instanceof Error ? error.message : String(error);
  }

  /** @type {JouncePage["showError"]} */
  function showError(message, action) {
    const isDismissed = element("error").hidden;
    if (isDismissed) errors.clear();
    const hasRoom = errors.size < MOST_ERRORS_SHOWN || state === "failed";
    errors.add(hasRoom || errors.has(message) ? message : "The browser's console has more.");
    element("error-text").textContent = [...errors].join("\n");
    element("error").hidden = false;
    if (action) element(`error-${action}`).hidden = false;
  }

  function clearErrors() {
    for (const id of ["error", "error-replay", "error-reload"]) element(id).hidden = true;
  }

  /**
   * @param {string} message
   * @param {"replay" | "reload"} [action]
   */
  function fail(message, action) {
    gameWindow?.stop();
    enter("failed");
    element("cover").removeAttribute("style");
    showError(message, action);
    if (errors.size > 1) element("error").scrollTop = element("error").scrollHeight;
    announce("jounce-failed", message);
  }

  /** @type {JouncePage["showTitle"]} */
  function showTitle(title, opacity) {
    element("title").textContent = title;
    if (opacity > 0) element("cover").style.setProperty("--title-opacity", String(opacity));
    else element("cover").removeAttribute("style");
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
    gameWindow?.unwind();
    try {
      game?._jn_web_crashed();
    } catch (second) {
      console.error("The save could not be stored after the crash:", second);
    }
    const cause = isOutOfMemory ? "there is not enough memory" : describe(error);
    const message = `The game has crashed: ${cause}`;
    fail(message, state === "loading" ? undefined : "replay");
    announce("jounce-crashed", { message, stack: (error instanceof Error && error.stack) || "" });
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

  /**
   * @typedef {object} Download
   * @property {(bytes: number) => void} [onProgress]
   * @property {(response: Response) => void} [onResponse]
   */

  /**
   * One attempt at a file, which is given up if the server falls silent.
   * @param {string} address
   * @param {RequestCache} cache
   * @param {Download} listener
   */
  async function receive(address, cache, { onProgress, onResponse }) {
    const stalled = new AbortController();
    const watch = () => {
      const left = lastHeard + LONGEST_SILENCE_MS - performance.now();
      if (left > 0) watchdog = setTimeout(watch, left);
      else stalled.abort();
    };
    let watchdog = setTimeout(watch, LONGEST_SILENCE_MS);
    try {
      const response = await fetch(address, { signal: stalled.signal, cache });
      if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
      onResponse?.(response);
      const reader = response.body.getReader();
      const pieces = [];
      let size = 0;
      for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        pieces.push({ bytes: piece.value, offset: size });
        size += piece.value.length;
        lastHeard = performance.now();
        onProgress?.(size);
      }
      const whole = new Uint8Array(size);
      for (const { bytes, offset } of pieces) whole.set(bytes, offset);
      return whole;
    } catch (error) {
      if (stalled.signal.aborted) throw new Error("the server stopped answering", { cause: error });
      throw error instanceof TypeError ? new Error("the connection failed") : error;
    } finally {
      clearTimeout(watchdog);
    }
  }

  /**
   * Calls `attempt` until it succeeds or the retries run out. A retry bypasses the cache.
   * @template Result
   * @param {(cache: RequestCache) => Promise<Result>} attempt
   */
  async function retry(attempt) {
    for (let failures = 0; ; failures++) {
      try {
        return await attempt(failures ? "reload" : "default");
      } catch (error) {
        if (failures === RETRY_DELAYS_MS.length) throw error;
        await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[failures]));
      }
    }
  }

  /** @param {string} path Of one of the page's own files. */
  function addressOf(path) {
    return `${path.split("/").map(encodeURIComponent).join("/")}?v=${document.body.dataset.build}`;
  }

  /**
   * @param {string} path
   * @param {unknown} error
   */
  function describeFailedDownload(path, error) {
    const advice = /HTTP 4|damaged/.test(describe(error))
      ? "Reload the page. If that does not help, the game's owner should upload it again."
      : "Check your connection, and reload the page.";
    return `${path} could not be loaded: ${describe(error)}. ${advice}`;
  }

  /** @type {JouncePage["downloadAsset"]} */
  async function downloadAsset(name, size, onProgress) {
    const path = `assets/${name}`;
    try {
      return await retry(async (cache) => {
        const bytes = await receive(addressOf(path), cache, { onProgress });
        if (bytes.length !== size) throw new Error("it is damaged, or from another version");
        return bytes;
      });
    } catch (error) {
      showError(describeFailedDownload(path, error), "reload");
      throw error;
    }
  }

  /** @param {RequestCache} cache */
  async function compileWasm(cache) {
    /** @type {Promise<WebAssembly.Module | undefined> | undefined} */
    let streamed;
    /** @param {Response} response */
    const onResponse = (response) => {
      // This fails on a host that sends the wrong content type.
      streamed = WebAssembly.compileStreaming(response.clone()).catch(() => undefined);
    };
    const bytes = await receive(addressOf("game.wasm"), cache, { onResponse });
    try {
      return (await streamed) ?? (await WebAssembly.compile(bytes));
    } catch (error) {
      console.error(error);
      throw new Error("it is damaged, or this browser is too old", { cause: error });
    }
  }

  /** Stands in for the script element that failed. @param {RequestCache} cache */
  async function loadGlue(cache) {
    const script = document.createElement("script");
    script.textContent = new TextDecoder().decode(await receive(addressOf("game.js"), cache, {}));
    document.body.append(script);
    if (typeof createJounce === "undefined") throw new Error("it is damaged");
  }

  /**
   * Downloads a file that the game cannot start without.
   * @template Result
   * @param {string} path
   * @param {(cache: RequestCache) => Promise<Result>} attempt
   */
  async function downloadProgram(path, attempt) {
    try {
      return await retry(attempt);
    } catch (error) {
      fail(describeFailedDownload(path, error), "reload");
      throw error;
    }
  }

  /** @param {string} address */
  async function fetchReplay(address) {
    const url = new URL(address, location.href);
    if (url.origin !== location.origin) {
      throw new Error(`The replay ${address} must come from the same site as the game.`);
    }
    const response = await fetch(url, { mode: "same-origin" }).catch(() => undefined);
    if (!response?.ok) {
      const cause = response ? `HTTP ${response.status}` : "the connection failed";
      throw new Error(`The replay ${address} could not be loaded (${cause}).`);
    }
    return response.text();
  }

  /** @type {JouncePage} */
  const page = {
    canvas,
    guard,
    showError,
    showTitle,
    offerDownload,
    downloadAsset,
    onFrame,
    onOpen: (opened) => (gameWindow = opened),
    onContextLost: () => enter("lost"),
    onError(message) {
      console.error(message);
      announce("jounce-error", message);
    },
  };

  /** @param {string} line */
  function printErr(line) {
    lastComplaint = line;
    isOutOfMemory ||= line.startsWith("memory allocation of"); // Rust's out-of-memory message.
    console.error(line);
  }

  /** Resolves once `main` has returned. @returns {Promise<JounceModule>} */
  async function loadGame() {
    if (location.protocol === "file:") {
      throw new Error("Browsers run this game only from a web server, not from a file.");
    }
    if (!window.WebAssembly?.validate(new Uint8Array(SIMD_PROBE))) {
      throw new Error("This game needs WebAssembly with SIMD. Update your browser, or try another.");
    }
    const flags = FLAGS_FROM_ADDRESS.flatMap((name) => {
      const value = query.get(name);
      return value === null ? [] : [`--${name}`, value];
    });
    if (query.has("spectate")) flags.push("--spectate");
    announce("jounce-starting", flags);

    if (typeof createJounce === "undefined") await downloadProgram("game.js", loadGlue);
    const module = await downloadProgram("game.wasm", compileWasm);
    return new Promise((resolve, reject) => {
      /** @param {unknown} error */
      const refuse = (error) => reject(new Error(`The game could not start: ${describe(error)}`));
      createJounce({
        arguments: flags,
        page,
        printErr,
        instantiateWasm(imports, receiveInstance) {
          WebAssembly.instantiate(module, imports)
            .then((instance) => receiveInstance(instance, module))
            .catch(refuse);
        },
      }).then(resolve, refuse);
    });
  }

  async function start() {
    const opened = (game = await loadGame());
    if (!gameWindow) {
      throw new Error([...errors][0] || lastComplaint || "The game stopped before its first frame.");
    }
    const { callWithText } = gameWindow;
    async function startRun() {
      const address = query.get("replay");
      const begin = address === null ? opened._jn_web_start_run : opened._jn_web_play_replay;
      const replay = address === null ? "" : await fetchReplay(address);
      const refusal = guard(() => callWithText(begin, replay));
      if (refusal) throw new Error(refusal);
    }
    const loaded = { game, guard, callWithText, showError, clearErrors, startRun };
    announce("jounce-loaded", loaded);
    await loaded.startRun();
    guard(game._jn_web_begin_playing);
    canvas.focus({ preventScroll: true });
  }

  /**
   * @param {string} id
   * @param {() => void} act
   */
  function onClick(id, act) {
    element(id).addEventListener("click", () => {
      act();
      canvas.focus({ preventScroll: true });
    });
  }

  onClick("error-close", clearErrors);
  onClick("error-replay", () => game?._jn_web_save_replay());
  onClick("error-reload", () => window.location.reload());
  // `main` is called by Emscripten, outside the guard.
  /** @param {unknown} error */
  const onUncaught = (error) => {
    if (error instanceof WebAssembly.RuntimeError) onCrash(error);
  };
  window.addEventListener("error", (event) => onUncaught(event.error));
  window.addEventListener("unhandledrejection", (event) => onUncaught(event.reason));
  document.body.onload = null; // It would say that this script is missing.
  enter("loading");
  start().catch((error) => {
    if (state !== "failed") fail(describe(error));
  });
})();
