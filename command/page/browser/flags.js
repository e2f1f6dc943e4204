// Carries out, in a page, the flags that follow `--` in `jounce run`.
(() => {
  "use strict";

  const TICKS_PER_SECOND = 60;
  const SEND_EVERY_MS = 1000;
  const { flags, replay, seek, resumes, records } = jnRequest;
  const hook = () => window.__jounce;
  /** A page that is resuming the author's moment has a run already. */
  let hasMoment = false;

  /** @param {JounceAnnouncements["jounce-started"]} started */
  function startReplay({ game, guard }) {
    const module = /** @type {JounceDevelopmentModule} */ (game);
    const refusal = guard(() => module.UTF8ToString(module._jn_web_play_replay(module.stringToNewUTF8(replay ?? ""))));
    if (refusal) throw new Error(refusal);
  }

  function sendRecording() {
    fetch("recording", { method: "POST", body: hook().recording() }).catch(() => {}); // The command has ended.
  }

  window.addEventListener("jounce-starting", (event) => {
    hasMoment = event.detail.includes("--paused");
    event.detail.unshift(...flags);
  });
  window.addEventListener("jounce-started", async ({ detail }) => {
    if (records) {
      setInterval(sendRecording, SEND_EVERY_MS);
      // Going to the terminal takes the focus, so the file is whole by the time of Ctrl+C.
      for (const event of ["blur", "pagehide", "jounce-crashed"]) window.addEventListener(event, sendRecording);
    }
    if (hasMoment || (replay === undefined && !seek)) return;
    await hook().ready;
    if (resumes) hook().replay(replay ?? "");
    else if (replay !== undefined) startReplay(detail);
    if (seek) hook().advance(Math.max(0, seek - hook().state().tick) / TICKS_PER_SECOND);
    if (!flags.includes("--paused")) hook().resume();
  });
})();
