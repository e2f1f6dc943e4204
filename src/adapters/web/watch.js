// For `jounce run --web --watch`: shows the compiler's errors, and when there is a new build, loads
// it and plays the input so far into it. The window then gets the event "jounce-resumed".
(() => {
  "use strict";

  const POLL_MS = 100;
  const KEPT_RUN = "jounce-watch";
  const keptRun = sessionStorage.getItem(KEPT_RUN);
  /** Whether this page's own run is the one to carry over. */
  let playing = false;

  const panel = document.createElement("pre");
  panel.id = "build-errors";
  panel.role = "alert";
  panel.hidden = true;
  panel.style.cssText = `position: fixed; inset: 1rem 1rem auto; z-index: 9; max-height: 45%;
    margin: 0; padding: 0.9rem 1.2rem; overflow: auto; border-left: 0.3rem solid #ff7a70;
    border-radius: 0.5rem; background: #0b1424ee; font-size: 13px; white-space: pre-wrap`;
  document.body.append(panel);

  function keepRun() {
    if (!playing) return;
    try {
      const input = window.__jounce.recording().replace(/^\d+ hash .*\n/gm, "");
      sessionStorage.setItem(KEPT_RUN, input);
    } catch (error) {
      console.error("The run could not be kept, so the next build starts afresh:", error);
    }
  }

  async function resume() {
    await window.__jounce.ready;
    playing = true;
    if (keptRun === null) return;
    // From here on, reloading by hand starts afresh.
    sessionStorage.removeItem(KEPT_RUN);
    const { ok, tick, message } = window.__jounce.replay(keptRun);
    if (!ok) console.error(message);
    if (new URLSearchParams(location.search).get("paused") !== "1") window.__jounce.resume();
    window.dispatchEvent(new CustomEvent("jounce-resumed", { detail: tick }));
  }

  /** @returns {Promise<{build: string, errors: string} | undefined>} */
  async function fetchStatus() {
    try {
      return await (await fetch("watch.json")).json();
    } catch {
      return undefined; // The command has been stopped, and may be started again.
    }
  }

  async function follow() {
    let ownBuild;
    for (;;) {
      const status = await fetchStatus();
      if (status) {
        ownBuild ??= status.build;
        if (status.build !== ownBuild) break;
        if (panel.textContent !== status.errors) panel.textContent = status.errors;
        panel.hidden = !status.errors;
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    keepRun();
    location.reload();
  }

  window.addEventListener("jounce-starting", (event) => {
    if (keptRun !== null) event.detail.push("--paused");
  });
  window.addEventListener("jounce-started", resume);
  follow();
})();
