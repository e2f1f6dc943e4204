// What only a development page calls. window.js says how such a file is linked.

addToLibrary({
  /** @type {(context: number, bytes: number, size: number) => void} */
  jn_web_pass_text: (_context, bytes, size) => Module.onText?.(HEAPU8.slice(bytes, bytes + size)),

  jn_web_trap__deps: ["$UTF8ToString"],
  /** @type {(message: number) => never} */
  jn_web_trap: (message) => {
    throw new WebAssembly.RuntimeError(UTF8ToString(message));
  },
});
