// The browser's keys, mouse, fingers and gamepads. window.js says how such a file is linked.

const jnInput = {
  /** The last value reported for each key and mouse button. @type {Record<number, number>} */
  reported: {},
  /** @type {{x: number, y: number} | null} */
  lastPointer: null,
  /** The same for each gamepad that is plugged in, by its number. @type {Map<number, number[]>} */
  pads: new Map(),
};

/** Values of `jn_control`. */
const jnControls = {
  mouseLeft: 256,
  mouseMiddle: 257,
  mouseRight: 258,
  focusLost: 270,
  firstPadButton: 272,
  mouseX: 304,
  mouseY: 305,
  mouseWheel: 308,
};

/**
 * The codes of keys whose USB usages are consecutive, by the first usage.
 * @type {Record<number, string[]>}
 */
const jnKeyRuns = {
  4: [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`),
  30: [..."1234567890"].map((digit) => `Digit${digit}`),
  40: ["Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equal"],
  47: ["BracketLeft", "BracketRight", "Backslash"],
  51: ["Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash"],
  // F5, F11 and F12 are the browser's.
  58: ["F1", "F2", "F3", "F4"],
  63: ["F6", "F7", "F8", "F9", "F10"],
  73: ["Insert", "Home", "PageUp", "Delete", "End", "PageDown"],
  79: ["ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp"],
  224: ["ControlLeft", "ShiftLeft", "AltLeft"],
  228: ["ControlRight", "ShiftRight", "AltRight"],
};

/**
 * @param {number} control
 * @param {number} value
 */
function jnReportIfChanged(control, value) {
  if ((jnInput.reported[control] ?? 0) === value) return;
  jnInput.reported[control] = value;
  _jn_web_report_control(control, value);
}

function jnReleaseAll() {
  jnInput.reported = {};
  jnInput.pads.forEach((reported) => reported.fill(0));
  _jn_web_report_release();
}

function jnLoseFocus() {
  jnReleaseAll();
  _jn_web_report_control(jnControls.focusLost, 1);
  _jn_web_report_control(jnControls.focusLost, 0);
}

/** @param {string} code */
function jnFindKey(code) {
  for (const [first, codes] of Object.entries(jnKeyRuns)) {
    if (codes.includes(code)) return Number(first) + codes.indexOf(code);
  }
  return undefined;
}

/**
 * @param {string} code
 * @param {string} typed
 */
function jnReportKeyLabel(code, typed) {
  const key = jnFindKey(code);
  if (key === undefined || typed.length !== 1) return;
  const capital = typed.toUpperCase();
  const label = stringToNewUTF8(capital.length === 1 ? capital : typed);
  _jn_web_report_key_label(key, label);
  _free(label);
}

/** Few browsers give the keyboard layout, and none in a cross-origin iframe. Key presses fill it in. */
async function jnAskForLayout() {
  const layout = await navigator.keyboard?.getLayoutMap().catch(() => undefined);
  if (!jnWindow.running) return;
  Module.page.guard(() => layout?.forEach((typed, code) => jnReportKeyLabel(code, typed)));
}

/** @param {KeyboardEvent} event */
function jnOnKey(event) {
  // While Command is down, macOS does not tell of other keys going up.
  if (event.key === "Meta") jnReleaseAll();
  const key = jnFindKey(event.code);
  if (key === undefined || event.metaKey) return;
  const isPlain = !event.shiftKey && !event.altKey && !event.ctrlKey;
  if (isPlain && event.type === "keydown") jnReportKeyLabel(event.code, event.key);
  jnReportIfChanged(key, event.type === "keydown" ? 1 : 0);

  const leavesGame = event.code === "Tab" && event.shiftKey;
  if (!event.ctrlKey && !event.altKey && !leavesGame) event.preventDefault();
}

/** @param {PointerEvent} event */
function jnOnMouse(event) {
  const pixelsPerUnit = 10;
  const { clientX: x, clientY: y } = event;
  const last = jnInput.lastPointer ?? { x, y };
  jnInput.lastPointer = { x, y };
  if (event.type === "pointermove") {
    const isLocked = Boolean(document.pointerLockElement);
    const right = isLocked ? event.movementX : x - last.x;
    const down = isLocked ? event.movementY : y - last.y;
    _jn_web_report_control(jnControls.mouseX, right / pixelsPerUnit);
    _jn_web_report_control(jnControls.mouseY, -down / pixelsPerUnit);
  }

  // A second button going down or up arrives as a move, so every event is read for buttons. A plain
  // move names no button, and must not press again one that has been cancelled and is still down.
  [jnControls.mouseLeft, jnControls.mouseRight, jnControls.mouseMiddle].forEach((control, bit) => {
    const value = (event.buttons >> bit) & 1;
    if (value === 0 || event.button >= 0) jnReportIfChanged(control, value);
  });
}

/** @param {PointerEvent} event */
function jnOnPointer(event) {
  const { canvas } = Module.page;
  const box = canvas.getBoundingClientRect();
  const x = (event.clientX - box.left) / box.width;
  const y = (event.clientY - box.top) / box.height;
  if (event.pointerType === "touch") {
    const phases = ["pointerdown", "pointermove", "pointerup", "pointercancel"];
    _jn_web_report_touch(event.pointerId, phases.indexOf(event.type), x, y);
  } else if (event.type === "pointercancel") {
    jnReleaseAll();
  } else {
    _jn_web_report_pointer(x, y);
    jnOnMouse(event);
  }
  if (event.type !== "pointerdown") return;
  canvas.focus({ preventScroll: true });
  // Pointer capture throws while pointer lock is held or pending.
  jnAttempt(() => canvas.setPointerCapture(event.pointerId));
}

/** @param {WheelEvent} event */
function jnOnWheel(event) {
  if (event.ctrlKey) return; // The browser's zoom.
  event.preventDefault();
  const pixelsLinesOrPagesPerNotch = [100, 3, 1];
  const notches = event.deltaY / pixelsLinesOrPagesPerNotch[event.deltaMode];
  _jn_web_report_control(jnControls.mouseWheel, -notches);
}

function jnFindPads() {
  try {
    return navigator.getGamepads();
  } catch {
    return []; // An insecure page, or a frame whose host forbids gamepads.
  }
}

/**
 * @param {number} number
 * @param {Gamepad} pad
 */
function jnPollPad(number, pad) {
  const reported = jnInput.pads.get(number) ?? [];
  if (!jnInput.pads.has(number)) _jn_web_report_plug(number, true);
  jnInput.pads.set(number, reported);
  const buttons = Array.from({ length: 16 }, (_, button) => pad.buttons[button]?.value ?? 0);
  // The browser's vertical axes point down.
  const axes = [1, -1, 1, -1].map((sign, axis) => sign * (pad.axes[axis] ?? 0));
  [...buttons, ...axes].forEach((value, index) => {
    if (value === (reported[index] ?? 0)) return;
    reported[index] = value;
    _jn_web_report_pad(number, jnControls.firstPadButton + index, value);
  });
}

/** Only pads with the standard mapping: on others, no button or axis has a known meaning. */
function jnPollPads() {
  const pads = jnFindPads();
  for (const number of jnInput.pads.keys()) {
    if (pads[number - 1]?.mapping === "standard") continue;
    jnInput.pads.delete(number);
    _jn_web_report_plug(number, false);
  }
  pads.forEach((pad, index) => {
    if (pad?.mapping === "standard") jnPollPad(index + 1, pad);
  });
}

function jnListenToInput() {
  const { canvas } = Module.page;
  jnListen(window, "keydown", jnOnKey);
  jnListen(window, "keyup", jnOnKey);
  jnListen(window, "blur", jnLoseFocus);
  jnListen(window, "focus", jnAskForLayout);
  jnListen(canvas, "pointerdown", jnOnPointer);
  jnListen(canvas, "pointermove", jnOnPointer);
  jnListen(canvas, "pointerup", jnOnPointer);
  jnListen(canvas, "pointercancel", jnOnPointer);
  jnListen(canvas, "pointerleave", () => (jnInput.lastPointer = null));
  jnListen(canvas, "wheel", jnOnWheel);
  jnListen(canvas, "contextmenu", (event) => event.preventDefault());
  // No style keeps iOS from showing its loupe for a tap and a hold. Pointer events still come.
  jnListen(canvas, "touchstart", (event) => event.cancelable && event.preventDefault());
  jnAskForLayout();
}

const jnInputInternals = {
  $jnInput: jnInput,
  $jnControls: jnControls,
  $jnKeyRuns: jnKeyRuns,
  $jnLoseFocus: jnLoseFocus,
  $jnReportKeyLabel: jnReportKeyLabel,
  $jnAskForLayout: jnAskForLayout,
  $jnOnMouse: jnOnMouse,
  $jnReportIfChanged: jnReportIfChanged,
  $jnReleaseAll: jnReleaseAll,
  $jnFindKey: jnFindKey,
  $jnOnKey: jnOnKey,
  $jnOnPointer: jnOnPointer,
  $jnOnWheel: jnOnWheel,
  $jnFindPads: jnFindPads,
  $jnPollPad: jnPollPad,
  $jnPollPads: jnPollPads,
};

addToLibrary({
  ...jnInputInternals,
  $jnListenToInput__deps: [...Object.keys(jnInputInternals), "$jnAttempt"],
  $jnListenToInput: jnListenToInput,
});
