// The JavaScript half of the browser's window: its context and its frames.
//
// Emscripten copies into game.js the text of each thing that `addToLibrary` is given at the end of
// this file, and nothing else. The names share a scope with its own, hence their prefix.

const jnWindow = {
  running: false,
  /** When the last frame ran; null if the time since then must not count. @type {number | null} */
  lastFrame: null,
  /** The seconds that the first frame is given, so that it has a tick. */
  headStart: 0.017,
  /** The `devicePixelRatio` that the canvas was fitted to; 0 if it must be measured again. */
  fittedRatio: 0,
};

/**
 * Handles an event for as long as the game runs.
 * @template {keyof JounceEvents} Type
 * @param {EventTarget} target
 * @param {Type} type
 * @param {(event: JounceEvents[Type]) => void} handle
 */
function jnListen(target, type, handle) {
  /** @param {Event} event */
  const listener = (event) => {
    if (!jnWindow.running) return;
    Module.page.guard(() => handle(/** @type {JounceEvents[Type]} */ (event)));
  };
  target.addEventListener(type, listener, { passive: false });
}

/** False if the canvas has no area. */
function jnFitCanvas() {
  if (jnWindow.fittedRatio === devicePixelRatio) return true;
  const { canvas } = Module.page;
  const box = canvas.getBoundingClientRect();
  const width = Math.round(box.width * devicePixelRatio);
  const height = Math.round(box.height * devicePixelRatio);
  if (width === 0 || height === 0) return false;
  // Setting the width or height reallocates the buffer, even to the same value.
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  jnWindow.fittedRatio = devicePixelRatio;
  return true;
}

/** @param {number} now In milliseconds. */
function jnRunFrame(now) {
  if (!jnWindow.running) return;
  requestAnimationFrame(jnRunFrame);
  if (document.hidden || GLctx.isContextLost() || !jnFitCanvas()) {
    jnWindow.lastFrame = null;
    return;
  }
  const seconds = (now - (jnWindow.lastFrame ?? now)) / 1000 + jnWindow.headStart;
  jnWindow.headStart = 0;
  jnWindow.lastFrame = now;
  Module.page.guard(() => {
    jnPollPads();
    if (!_jn_web_report_frame(seconds, GLctx.drawingBufferWidth, GLctx.drawingBufferHeight)) {
      jnWindow.running = false;
    }
    Module.page.onFrame();
  });
}

/** @param {Event} event */
function jnOnContextLost(event) {
  event.preventDefault(); // Lets the browser restore the context.
  Module.page.onContextLost();
}

function jnOnContextRestored() {
  // GL objects are lost with the context. Clearing the tables makes deleting them harmless.
  const tables = [GL.buffers, GL.framebuffers, GL.programs, GL.renderbuffers, GL.textures, GL.vaos];
  for (const table of tables) table.fill(null);
  _jn_web_report_restored();
}

function jnOnVisibilityChange() {
  jnWindow.lastFrame = null;
  if (!document.hidden) return;
  _jn_web_report_suspend();
  jnLoseFocus();
}

function jnListenToPage() {
  const { canvas } = Module.page;
  const forgetSize = () => (jnWindow.fittedRatio = 0);
  // The event comes in time for the next frame; the observer is later, but sees every cause.
  jnListen(window, "resize", forgetSize);
  new ResizeObserver(forgetSize).observe(canvas);
  jnListen(document, "visibilitychange", jnOnVisibilityChange);
  jnListen(window, "pagehide", () => _jn_web_report_suspend());
  jnListen(canvas, "webglcontextlost", jnOnContextLost);
  jnListen(canvas, "webglcontextrestored", jnOnContextRestored);
}

/** @type {JounceWindow["callWithText"]} */
function jnCallWithText(exported, text) {
  const copy = stringToNewUTF8(text);
  const result = exported(copy);
  const answer = result ? UTF8ToString(result) : null;
  _free(copy);
  return answer;
}

function jnStopFrames() {
  jnWindow.running = false;
}

/** What the functions that C calls may use. */
const jnInternals = {
  $jnWindow: jnWindow,
  $jnListen: jnListen,
  $jnFitCanvas: jnFitCanvas,
  $jnRunFrame: jnRunFrame,
  $jnOnContextLost: jnOnContextLost,
  $jnOnContextRestored: jnOnContextRestored,
  $jnOnVisibilityChange: jnOnVisibilityChange,
  $jnListenToPage: jnListenToPage,
  $jnCallWithText: jnCallWithText,
  $jnStopFrames: jnStopFrames,
};

addToLibrary({
  ...jnInternals,

  jn_web_create_context__deps: ["$GL"],
  jn_web_create_context: () => {
    const handle = GL.createContext(Module.page.canvas, {
      majorVersion: 2,
      enableExtensionsByDefault: false,
      // The renderer has its own depth buffer and samples.
      alpha: false,
      antialias: false,
      depth: false,
    });
    if (handle === 0) return false;
    return GL.makeContextCurrent(handle);
  },

  jn_web_device_traits__deps: ["$GL"],
  jn_web_device_traits: () => {
    // Requesting an extension enables it, and a restored context needs that again.
    GLctx.getExtension("EXT_texture_filter_anisotropic");
    GLctx.getExtension("KHR_parallel_shader_compile");
    // Metal and Direct3D emulate WebGL's own rule for `flat` values, slowly. Ours are the same at
    // every vertex.
    const provoking = GLctx.getExtension("WEBGL_provoking_vertex");
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);

    const names = GLctx.getExtension("WEBGL_debug_renderer_info");
    const renderer = GLctx.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? GLctx.RENDERER);
    const isSoftware = /swiftshader|llvmpipe|softpipe|software|basic render/i.test(renderer);
    // An iPad calls itself a Mac, and a large Android tablet calls itself Linux.
    const isTablet = /Macintosh|Linux/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
    const isMobile = /Android|iPhone|iPad|Mobile/.test(navigator.userAgent) || isTablet;
    // The bits of `jn_device_trait`.
    return (isMobile ? 1 : 0) | (isSoftware ? 2 : 0) | (navigator.webdriver ? 4 : 0);
  },

  jn_web_start_frames__deps: [
    ...Object.keys(jnInternals),
    "$jnListenToInput",
    "$jnListenToModes",
    "$GL",
    "$UTF8ToString",
    "$stringToNewUTF8",
    "free",
  ],
  jn_web_start_frames: () => {
    jnWindow.running = true;
    jnListenToPage();
    jnListenToInput();
    jnListenToModes();
    requestAnimationFrame(jnRunFrame);
  },

  jn_web_hand_over__deps: ["jn_web_start_frames", "$stackSave", "$stackRestore"],
  jn_web_hand_over: () => {
    const stack = stackSave();
    Module.page.onOpen({
      callWithText: jnCallWithText,
      stop: jnStopFrames,
      unwind: () => stackRestore(stack),
    });
  },

  jn_web_stop_frames__deps: ["$jnStopFrames", "$jnWindow"],
  jn_web_stop_frames: () => jnStopFrames(),

  jn_web_offer_download__deps: ["$UTF8ToString"],
  /** @type {(name: number, text: number) => void} */
  jn_web_offer_download: (name, text) => {
    Module.page.offerDownload(UTF8ToString(name), UTF8ToString(text));
  },

  jn_web_show_error__deps: ["$UTF8ToString"],
  /** @type {(message: number) => void} */
  jn_web_show_error: (message) => Module.page.showError(UTF8ToString(message)),

  jn_web_log_error__deps: ["$UTF8ToString"],
  /** @type {(message: number) => void} */
  jn_web_log_error: (message) => Module.page.onError(UTF8ToString(message)),

  jn_web_show_title__deps: ["$UTF8ToString"],
  /** @type {(title: number, opacity: number) => void} */
  jn_web_show_title: (title, opacity) => Module.page.showTitle(UTF8ToString(title), opacity),
});
