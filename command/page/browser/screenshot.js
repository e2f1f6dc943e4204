// Plays a replay to its end, and sends the last frame to the command; or else the reason why it cannot.
(() => {
  "use strict";

  const TICKS_PER_SECOND = 60;
  /** As natively, the last seconds are shown tick by tick, so that particles and the camera are where a player would see them. */
  const SHOWN_TICKS = 2 * TICKS_PER_SECOND;
  const { flags, replay, seek = 0, size = [0, 0] } = jnRequest;
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
  canvas.style.cssText = `width: ${size[0] / devicePixelRatio}px; height: ${size[1] / devicePixelRatio}px`;

  /** @type {(name: string, body: BodyInit) => unknown} */
  const send = (name, body) => fetch(name, { method: "POST", body });

  /** @param {JounceAnnouncements["jounce-started"]} started */
  async function draw({ game, guard }) {
    const hook = window.__jounce;
    await hook.ready;
    const module = /** @type {JounceDevelopmentModule} */ (game);
    const refusal = replay && guard(() => module.UTF8ToString(module._jn_web_play_replay(module.stringToNewUTF8(replay))));
    if (refusal) throw new Error(refusal);
    const shown = Math.min(seek, SHOWN_TICKS);
    hook.advance((seek - shown) / TICKS_PER_SECOND);
    hook.advance(shown / TICKS_PER_SECOND);
    // The picture is there only until this task ends.
    const picture = canvas.toDataURL("image/png");
    send("picture", picture.slice(picture.indexOf(",") + 1));
  }

  window.addEventListener("jounce-starting", (event) => event.detail.push(...flags, "--paused"));
  window.addEventListener("jounce-started", ({ detail }) => draw(detail).catch((error) => send("failure", error.message)));
  window.addEventListener("jounce-failed", ({ detail }) => send("failure", detail));
})();
