// The page's link to the server of `jounce run`: shows the compiler's errors, loads each new build
// at the same moment, and asks where in the C a trap was. Load it after moment.js.
(() => {
  "use strict";

  const POLL_MS = 50;
  /** A window's name outlasts a reload, has room for a long run, and cannot be blocked as storage can. */
  const NAME_PREFIX = "jounce-moment:";

  /** The moment that the last page left. It is taken only once, so a reload by hand starts afresh. */
  function takeMoment() {
    if (!window.name.startsWith(NAME_PREFIX)) return null;
    const { name, moment } = JSON.parse(window.name.slice(NAME_PREFIX.length));
    window.name = name;
    return moment;
  }

  function reloadAtThisMoment() {
    const left = { name: window.name, moment: window.jnMoment.capture() };
    window.name = NAME_PREFIX + JSON.stringify(left);
    location.reload();
  }

  function addBuildErrorsPanel() {
    const panel = document.createElement("pre");
    panel.id = "build-errors";
    panel.setAttribute("role", "alert");
    panel.hidden = true;
    panel.style.cssText = `position: fixed; inset: 1rem 1rem auto; z-index: 9; max-height: 45%;
      margin: 0; padding: 0.9rem 1.2rem; overflow: auto; border-left: 0.3rem solid #ff7a70;
      border-radius: 0.5rem; background: #0b1424ee; font-size: 13px; white-space: pre-wrap`;
    document.body.append(panel);
    return panel;
  }

  /** @returns {Promise<{build: string, errors: string} | undefined>} */
  async function fetchStatus() {
    try {
      const response = await fetch("watch.json", { cache: "no-store" });
      return response.ok ? await response.json() : undefined;
    } catch {
      return undefined; // The command has been stopped, and may be started again.
    }
  }

  async function follow() {
    const panel = addBuildErrorsPanel();
    // A server may say which build this page is, in case the next one is ready before the first poll.
    let ownBuild = document.querySelector('meta[name="jounce-build"]')?.getAttribute("content");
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
    reloadAtThisMoment();
  }

  /** @param {string} stack */
  async function showTrace(stack) {
    const response = await fetch("trace", { method: "POST", body: stack }).catch(() => undefined);
    if (response?.status !== 200) return;
    const trace = document.createElement("pre");
    trace.id = "trace";
    trace.style.cssText = "margin: 0.5rem 0 0; font-size: 13px; white-space: pre-wrap";
    trace.textContent = await response.text();
    document.getElementById("error-text")?.after(trace);
  }

  window.addEventListener("jounce-crashed", ({ detail }) => showTrace(detail.stack));
  window.jnMoment.resume(takeMoment());
  follow();
})();
