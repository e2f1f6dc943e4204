// Runs the paused game to a tick, and sends the last frame to the command; or else the reason why it cannot.
(() => {
  "use strict";

  const TICKS_PER_SECOND = 60;
  /** As natively, the last seconds are shown tick by tick, so that particles and the camera are where a player would see them. */
  const SHOWN_TICKS = 2 * TICKS_PER_SECOND;
  const { width, height, tick } = /** @type {NonNullable<JounceRequest["shot"]>} */ (jnRequest.shot);
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
  canvas.style.cssText = `width: ${width / devicePixelRatio}px; height: ${height / devicePixelRatio}px`;

  /** @type {(name: string, body: BodyInit) => unknown} */
  const send = (name, body) => fetch(name, { method: "POST", body });

  async function draw() {
    const hook = window.__jounce;
    await hook.ready;
    const shown = Math.min(tick, SHOWN_TICKS);
    hook.advance((tick - shown) / TICKS_PER_SECOND);
    hook.advance(shown / TICKS_PER_SECOND);
    // The picture is there only until this task ends.
    const picture = canvas.toDataURL("image/png");
    send("picture", picture.slice(picture.indexOf(",") + 1));
  }

  window.addEventListener("jounce-started", () => draw().catch((error) => send("failure", error.message)));
  window.addEventListener("jounce-failed", ({ detail }) => send("failure", detail));
})();
