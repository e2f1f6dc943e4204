// Takes the pictures that `jounce mcp` wants, and sends them to the command; or else the reason why it cannot.
(() => {
  "use strict";

  const { width, height, lines } = /** @type {NonNullable<JounceRequest["photos"]>} */ (jnRequest.photos);
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
  canvas.style.cssText = `width: ${width / devicePixelRatio}px; height: ${height / devicePixelRatio}px`;

  /** @type {(name: string, body: BodyInit) => unknown} */
  const send = (name, body) => fetch(name, { method: "POST", body });

  /** @param {JounceLoaded} page */
  async function draw({ game, guard, callWithText }) {
    await window.__jounce.ready;
    const pictures = lines.map((line) => {
      const refusal = guard(() => callWithText(/** @type {JouncePhotoModule} */ (game)._jn_web_take_photo, line));
      if (refusal) throw new Error(refusal);
      // The picture is there only until this task ends.
      return canvas.toDataURL("image/png").split(",")[1];
    });
    send("picture", pictures.join("\n"));
  }

  window.addEventListener("jounce-loaded", ({ detail }) => {
    window.addEventListener("jounce-started", () => draw(detail).catch((error) => send("failure", error.message)));
  });
  window.addEventListener("jounce-failed", ({ detail }) => send("failure", detail));
})();
