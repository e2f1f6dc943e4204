// Fullscreen and pointer lock. A browser may lack either, and a frame's host may forbid them, so
// every request here is allowed to fail. window.js says how such a file is linked.

const jnModes = {
  wantsLock: false,
  /** A pointer lock request is pending, and a second request would make it fail. */
  locking: false,
  /** The game itself is ending the lock, so this does not count as losing focus. */
  unlocking: false,
  /** @type {MediaQueryList | null} */
  coarsePointer: null,
  /** @type {MediaQueryList | null} */
  reducedMotion: null,
};

/** @param {() => unknown} request */
async function jnAttempt(request) {
  try {
    await request();
  } catch {
    // The game sees the failure in the window's state.
  }
}

async function jnLockIfWanted() {
  if (!jnModes.wantsLock || jnModes.locking || document.pointerLockElement) return;
  jnModes.locking = true;
  await jnAttempt(() => Module.page.canvas.requestPointerLock());
  jnModes.locking = false;
}

/** The Escape that ends a lock never reaches the page, so a game pauses on this event instead. */
function jnOnLockChange() {
  if (document.pointerLockElement) return;
  jnInput.lastPointer = null;
  if (!jnModes.unlocking) jnLoseFocus();
  jnModes.unlocking = false;
}

function jnListenToModes() {
  jnListen(document, "pointerlockchange", jnOnLockChange);
  jnListen(Module.page.canvas, "pointerdown", (event) => {
    if (event.pointerType === "mouse") jnLockIfWanted();
  });
}

addToLibrary({
  $jnModes: jnModes,
  $jnAttempt: jnAttempt,
  $jnLockIfWanted: jnLockIfWanted,
  $jnOnLockChange: jnOnLockChange,
  $jnListenToModes__deps: ["$jnModes", "$jnAttempt", "$jnLockIfWanted", "$jnOnLockChange"],
  $jnListenToModes: jnListenToModes,

  jn_web_is_fullscreen: () => Boolean(document.fullscreenElement),
  jn_web_allows_fullscreen: () => Boolean(document.fullscreenEnabled),
  jn_web_is_pointer_locked: () => Boolean(document.pointerLockElement),

  jn_web_is_touch_first__deps: ["$jnListenToModes"],
  jn_web_is_touch_first: () => (jnModes.coarsePointer ??= matchMedia("(pointer: coarse)")).matches,

  jn_web_prefers_reduced_motion__deps: ["$jnListenToModes"],
  jn_web_prefers_reduced_motion: () => (jnModes.reducedMotion ??= matchMedia("(prefers-reduced-motion)")).matches,

  jn_web_set_fullscreen__deps: ["$jnListenToModes"],
  /** @param {number} fullscreen */
  jn_web_set_fullscreen: (fullscreen) => {
    const page = document.documentElement;
    jnAttempt(() => (fullscreen ? page.requestFullscreen() : document.exitFullscreen()));
  },

  jn_web_want_pointer_lock__deps: ["$jnListenToModes"],
  /** @param {number} wanted */
  jn_web_want_pointer_lock: (wanted) => {
    const isNew = !jnModes.wantsLock;
    jnModes.wantsLock = Boolean(wanted);
    if (isNew && navigator.userActivation?.isActive) jnLockIfWanted();
    if (wanted || !document.pointerLockElement || jnModes.unlocking) return;
    jnModes.unlocking = true;
    document.exitPointerLock();
  },
});
