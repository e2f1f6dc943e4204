// Carries out, in a page, the flags that follow `--` in `jounce run`. Load it before moment.js.
(() => {
  "use strict";

  const TICKS_PER_SECOND = 60;
  const SEND_EVERY_MS = 1000;
  const { flags, replay, seek, records } = jnRequest;
  const hook = () => window.__jounce;
  /** False in a page that resumes the author's moment instead. */
  let hasStartedRun = false;

  function sendRecording() {
    fetch("recording", { method: "POST", body: hook().recording() }).catch(() => {}); // The command has ended.
  }

  window.addEventListener("jounce-starting", ({ detail }) => {
    // An address names a room once the tab is in one, and then a reload must not make another.
    const hasRoom = detail.includes("--room");
    detail.push(...flags.filter((flag) => !(hasRoom && flag.startsWith("--room="))));
  });
  window.addEventListener("jounce-loaded", ({ detail }) => {
    const { game, guard, callWithText, startRun } = detail;
    detail.startRun = async () => {
      hasStartedRun = true;
      if (replay === undefined) return startRun();
      const refusal = guard(() => callWithText(game._jn_web_play_replay, replay));
      if (refusal) throw new Error(refusal);
    };
  });
  window.addEventListener("jounce-started", async () => {
    if (records) {
      setInterval(sendRecording, SEND_EVERY_MS);
      // Going to the terminal takes the focus, so the file is whole by the time of Ctrl+C.
      for (const event of ["blur", "pagehide", "jounce-crashed"]) window.addEventListener(event, sendRecording);
    }
    if (!hasStartedRun || !seek) return;
    await hook().ready;
    hook().advance(Math.max(0, seek - hook().state().tick) / TICKS_PER_SECOND);
    if (!flags.includes("--paused")) hook().resume();
  });
})();
