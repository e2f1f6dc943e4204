// `window.__jounce`, through which tests drive a game. Only development builds have this file.
(() => {
  "use strict";

  /** @type {JounceAnnouncements["jounce-started"] | undefined} */
  let started;

  /** @type {Promise<void>} */
  const ready = new Promise((resolve, reject) => {
    window.addEventListener("jounce-started", async ({ detail }) => {
      const game = /** @type {JounceDevelopmentModule} */ (detail.game);
      while (!detail.guard(game._jn_hook_fetch_assets)) await new Promise(requestAnimationFrame);
      started = detail;
      resolve();
    });
    window.addEventListener("jounce-failed", (event) => reject(new Error(event.detail)));
  });
  ready.catch(() => {}); // The page shows the failure, whether or not a test is waiting.

  window.addEventListener("jounce-starting", (event) => {
    const query = new URLSearchParams(location.search);
    if (query.get("paused") === "1") event.detail.push("--paused");
    for (const name of ["ticks", "monkey"]) {
      if (query.has(name)) event.detail.push(`--${name}=${query.get(name)}`);
    }
  });

  // An author sees every error on the page, where a player sees only those that end the game.
  window.addEventListener("jounce-loaded", ({ detail }) => {
    window.addEventListener("jounce-error", (event) => detail.showError(event.detail, "replay"));
  });

  /**
   * @template Result
   * @param {(game: JounceDevelopmentModule) => Result} call
   */
  function enterGame(call) {
    if (!started) throw new Error("The game has not started; await __jounce.ready first.");
    const game = /** @type {JounceDevelopmentModule} */ (started.game);
    return started.guard(() => call(game));
  }

  /**
   * Calls a C function that returns a string or NULL, which comes back empty.
   * @param {(game: JounceDevelopmentModule, text: number) => number} call
   * @param {string} text Passed as a C string, which is freed afterwards.
   */
  function ask(call, text = "") {
    if (typeof text !== "string") throw new TypeError(`Expected a string, not ${typeof text}.`);
    return enterGame((game) => {
      const copy = game.stringToNewUTF8(text);
      const answer = game.UTF8ToString(call(game, copy));
      game._free(copy);
      return answer;
    });
  }

  window.__jounce = {
    ready,

    pause() {
      enterGame((game) => game._jn_hook_pause(1));
    },

    resume() {
      enterGame((game) => game._jn_hook_pause(0));
    },

    advance(seconds) {
      if (!Number.isFinite(seconds) || seconds < 0) {
        throw new RangeError(`advance needs a number of seconds from 0 up, not ${seconds}.`);
      }
      enterGame((game) => game._jn_hook_advance(seconds));
    },

    input(action, value) {
      const refusal = ask((game, name) => game._jn_hook_input(name, Number(value)), action);
      if (refusal) throw new Error(refusal);
    },

    state() {
      return JSON.parse(ask((game) => game._jn_hook_state()));
    },

    replay(text) {
      return JSON.parse(ask((game, copy) => game._jn_hook_replay(copy), text));
    },

    recording() {
      return ask((game) => game._jn_hook_recording());
    },

    hud() {
      /** @type {JounceHud} */
      const hud = JSON.parse(ask((game) => game._jn_hook_hud()));
      const box = /** @type {Element} */ (document.getElementById("canvas")).getBoundingClientRect();
      for (const spot of [hud.pointer, ...hud.targets]) {
        spot.x = box.left + spot.x * box.width;
        spot.y = box.top + spot.y * box.height;
      }
      return hud;
    },

    stats() {
      return JSON.parse(ask((game) => game._jn_hook_stats()));
    },
  };
})();
