// Carries an author's moment from one build's development page to the next: the input so far, the
// tick, the pause, what has been rewound, and the overlay. It needs no storage and no server.
// Load it before the page's other scripts.
(() => {
  "use strict";

  /**
   * @typedef {object} Moment
   * @property {string} replay
   * @property {number} lastTick Of the replay.
   * @property {number} tick Less than `lastTick` if the run is rewound, or is still being replayed.
   * @property {boolean} isReplaying Whether the replay goes on after `tick`, or the controls do.
   * @property {string} overlay The pause, the selection and so on, which only the C side reads.
   */

  /** What `jn_moment_catch_up` returns. */
  const CatchUp = { BEHIND: 0, THERE: 1, STOPPED: 2 };

  // Emscripten's and the engine's own frames would otherwise push the game's out of a trap's stack.
  Object.assign(Error, { stackTraceLimit: 40 });

  /** @type {(JounceLoaded & {game: JounceDevelopmentModule}) | undefined} */
  let page;
  /** The moment that this page was given, for as long as it has not been restored. */
  let unrestored = /** @type {Moment | null} */ (null);
  /** That moment once it has been, in case a crash destroys the recording. */
  let lastRestored = /** @type {Moment | null} */ (null);
  /** The lines of that moment which this build refuses. A later build may take them again. */
  let setAside = /** @type {string[]} */ ([]);

  /** @param {string} line Of a replay. The header's lines count as coming before tick 0. */
  function tickOf(line) {
    const tick = parseInt(line, 10);
    return Number.isNaN(tick) ? -1 : tick;
  }

  /**
   * @param {string} replay
   * @param {number} lastTick
   */
  function withLinesSetAside(replay, lastTick) {
    if (setAside.length === 0) return replay;
    const lines = [...replay.split("\n"), ...setAside]
      .filter((line) => !/^\d+\s+end\b/i.test(line) && tickOf(line) <= lastTick)
      .sort((a, b) => tickOf(a) - tickOf(b));
    return `${lines.join("\n")}\n${lastTick} end\n`;
  }

  /**
   * Calls the program outside the page's guard, since it may have crashed already.
   * @param {JounceDevelopmentModule} game
   * @returns {Moment | null}
   */
  function readMoment(game) {
    const decoder = new TextDecoder();
    let replay = "";
    game.onText = (bytes) => (replay += decoder.decode(bytes, { stream: true }));
    const lastTick = game._jn_moment_pass_input();
    if (lastTick < 0) return null;
    const isReplaying = Boolean(game._jn_moment_is_replaying());
    if (!isReplaying) replay += `${lastTick} end\n`;
    return {
      replay: withLinesSetAside(replay, lastTick),
      lastTick,
      tick: Math.min(game._jn_moment_tick(), lastTick),
      isReplaying,
      overlay: game.UTF8ToString(game._jn_moment_overlay()),
    };
  }

  /**
   * The moment as a string for `resume`, or null if no run has started. Where the given moment was
   * not reached, as after a trap on the way, this is that moment again.
   */
  function capture() {
    let moment = null;
    try {
      if (page) moment = readMoment(page.game);
    } catch (error) {
      console.error("The run could not be read:", error);
    }
    const isLonger = moment && unrestored && moment.lastTick > unrestored.lastTick;
    const best = isLonger ? moment : (unrestored ?? moment ?? lastRestored);
    return best && JSON.stringify(best);
  }

  /**
   * What a line has in common with the others that a build would refuse for the same reason.
   * @param {string} line
   */
  function kindOf(line) {
    const plain = line.replace(/^(\d+) cancel (\S+)/, "$1 input $2 0");
    return /^\d+ (input \S+|pointer) |^(save|scene) /.exec(plain)?.slice(1).join("");
  }

  /**
   * Sets up the moment's scene, leaving out what the game no longer has, such as an action.
   * @param {NonNullable<typeof page>} loaded
   * @param {Moment} moment
   * @returns {boolean} False if the scene is another, or if none could be set up.
   */
  function startMoment({ game, guard, callWithText, showError, clearErrors }, moment) {
    let lines = moment.replay.split("\n");
    const notes = [];
    let isSameRun = true;
    for (;;) {
      const refusal = guard(() => callWithText(game._jn_moment_start, lines.join("\n")));
      if (!refusal) break;
      const [, number, cause] = /\breplay:(\d+): (.*)/.exec(refusal) ?? [];
      if (!number) throw new Error(refusal); // The fault is the game's, and not the moment's.
      const kind = kindOf(lines[Number(number) - 1] ?? "");
      clearErrors();
      if (!kind) {
        showError(`The game has started afresh: ${cause}`);
        return false;
      }
      if (kind === "scene") {
        notes.push(`The game has started afresh: ${cause}`);
        lines = [...lines.filter((line) => tickOf(line) < 0), "0 end"];
        isSameRun = false;
      } else {
        notes.push(`The run has been resumed without its ${kind}: ${cause}`);
        setAside = setAside.concat(lines.filter((line) => kindOf(line) === kind));
      }
      lines = lines.filter((line) => kindOf(line) !== kind);
    }
    for (const note of notes) showError(note);
    if (!isSameRun) setAside = [];
    return isSameRun;
  }

  /**
   * @param {NonNullable<typeof page>} loaded
   * @param {Moment} moment
   * @param {() => Promise<void>} startAfresh
   */
  async function restore(loaded, moment, startAfresh) {
    const { game, guard, callWithText } = loaded;
    if (!startMoment(loaded, moment)) {
      const hasRun = game._jn_moment_tick() >= 0;
      if (!hasRun) await startAfresh();
      return;
    }
    let progress;
    // The pauses let downloads arrive, and keep the tab alive through a long run.
    while ((progress = guard(() => game._jn_moment_catch_up(moment.tick))) === CatchUp.BEHIND) {
      await new Promise((resolve) => setTimeout(resolve));
    }
    if (progress === CatchUp.STOPPED) return;
    const finish = (/** @type {number} */ overlay) =>
      game._jn_moment_restore(overlay, Number(moment.isReplaying));
    guard(() => callWithText(finish, moment.overlay));
    lastRestored = moment;
    unrestored = null;
  }

  /** @param {string | null} text @returns {Moment | null} */
  function parseMoment(text) {
    try {
      const moment = JSON.parse(text ?? "null");
      const hasTexts = typeof moment.replay === "string" && typeof moment.overlay === "string";
      return hasTexts && moment.tick >= 0 && moment.tick <= moment.lastTick ? moment : null;
    } catch {
      return null;
    }
  }

  /**
   * Has the page start at a captured moment, or with null afresh. Call it before page.js runs.
   * Once the game is on screen, the window gets "jounce-resumed", whose detail is the tick.
   * @param {string | null} text
   */
  function resume(text) {
    unrestored = parseMoment(text);
    let tick = 0;
    window.addEventListener("jounce-loaded", ({ detail }) => {
      const loaded = /** @type {NonNullable<typeof page>} */ (detail);
      const moment = unrestored;
      const startAfresh = detail.startRun;
      if (!moment) return;
      detail.startRun = async () => {
        await restore(loaded, moment, startAfresh);
        tick = loaded.game._jn_moment_tick();
      };
    });
    const announce = async () => {
      await window.__jounce.ready;
      window.dispatchEvent(new CustomEvent("jounce-resumed", { detail: tick }));
    };
    window.addEventListener("jounce-started", announce, { once: true });
  }

  window.addEventListener("jounce-loaded", ({ detail }) => {
    page = /** @type {typeof page} */ (detail);
  });
  window.jnMoment = { capture, resume };
})();
