// The <input> that lies over an open text field, and so brings the browser's own selection,
// clipboard, input methods and on-screen keyboard. window.js says how such a file is linked.

const jnEditor = {
  /** @type {HTMLInputElement | null} */
  input: null,
  revision: 0,
  /** The most bytes of UTF-8 that the text may have. */
  room: 0,
  /** A `jn_edit_state`. */
  state: 0,
};

/**
 * Takes back what does not fit, from before the caret, which is where it was just put.
 * @param {HTMLInputElement} input
 */
function jnTrimEditor(input) {
  if (lengthBytesUTF8(input.value) <= jnEditor.room) return;
  const caret = input.selectionEnd ?? input.value.length;
  const after = input.value.slice(caret);
  let before = "";
  for (const character of input.value.slice(0, caret)) {
    if (lengthBytesUTF8(before + character + after) > jnEditor.room) break;
    before += character;
  }
  input.value = before + after;
  input.setSelectionRange(before.length, before.length);
}

/** @param {KeyboardEvent} event */
function jnOnEditorKey(event) {
  const [entered, cancelled] = [1, 2];
  // Safari ends a composition before it sends the Enter that ended it, which only this code tells.
  const takenByInputMethod = 229;
  event.stopPropagation();
  if (event.isComposing || event.keyCode === takenByInputMethod) return;
  if (!["Enter", "Tab", "Escape"].includes(event.key)) return;
  event.preventDefault();
  // A repeat is of the key that opened the field.
  if (!event.repeat) jnEditor.state ||= event.key === "Escape" ? cancelled : entered;
}

function jnCreateEditor() {
  const entered = 1;
  const input = document.createElement("input");
  Object.assign(input, { autocomplete: "off", spellcheck: false, enterKeyHint: "done" });
  input.style.cssText = "position: fixed; margin: 0; padding: 0; border: 0; outline: 0";
  input.addEventListener("keydown", jnOnEditorKey);
  input.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) jnTrimEditor(input);
  });
  input.addEventListener("compositionend", () => jnTrimEditor(input));
  input.addEventListener("blur", () => {
    // A player who leaves the window to copy something comes back to the open field.
    if (jnEditor.input === input && document.hasFocus()) jnEditor.state ||= entered;
  });
  document.body.append(input);
  return input;
}

addToLibrary({
  $jnEditor: jnEditor,
  $jnTrimEditor__deps: ["$jnEditor", "$lengthBytesUTF8"],
  $jnTrimEditor: jnTrimEditor,
  $jnOnEditorKey: jnOnEditorKey,
  $jnCreateEditor__deps: ["$jnTrimEditor", "$jnOnEditorKey"],
  $jnCreateEditor: jnCreateEditor,

  jn_web_open_editor__deps: ["$jnEditor", "$jnCreateEditor", "$UTF8ToString"],
  /**
   * @param {number} revision
   * @param {number} text
   * @param {number} room
   * @param {number} label
   */
  jn_web_open_editor: (revision, text, room, label) => {
    if (jnEditor.input && jnEditor.revision === revision) return;
    const input = (jnEditor.input ??= jnCreateEditor());
    Object.assign(jnEditor, { revision, room, state: 0 });
    input.value = UTF8ToString(text);
    input.setAttribute("aria-label", UTF8ToString(label));
    input.focus({ preventScroll: true });
    input.select();
  },

  jn_web_place_editor__deps: ["$jnEditor"],
  /**
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @param {number} ink
   * @param {number} paper
   */
  jn_web_place_editor: (x, y, width, height, ink, paper) => {
    if (!jnEditor.input) return;
    // iOS zooms the page in on smaller text.
    const smallestFont = 16;
    const box = Module.page.canvas.getBoundingClientRect();
    /** @param {number} color */
    const toCss = (color) => `#${color.toString(16).padStart(6, "0")}`;
    Object.assign(jnEditor.input.style, {
      left: `${box.left + x * box.width}px`,
      top: `${box.top + y * box.height}px`,
      width: `${width * box.width}px`,
      height: `${height * box.height}px`,
      font: `${Math.max(0.55 * height * box.height, smallestFont)}px system-ui, sans-serif`,
      color: toCss(ink),
      background: toCss(paper),
    });
  },

  jn_web_read_editor__deps: ["$jnEditor", "$stringToUTF8"],
  /**
   * @param {number} text
   * @param {number} size
   */
  jn_web_read_editor: (text, size) => {
    stringToUTF8(jnEditor.input?.value ?? "", text, size);
    return jnEditor.state;
  },

  jn_web_close_editor__deps: ["$jnEditor"],
  jn_web_close_editor: () => {
    const { input } = jnEditor;
    if (!input) return;
    jnEditor.input = null;
    if (document.activeElement === input) Module.page.canvas.focus({ preventScroll: true });
    input.remove();
  },
});
