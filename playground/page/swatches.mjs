// Puts a swatch in each JN_RGB(0x......), which opens the browser's colour picker.
import { Decoration, MatchDecorator, ViewPlugin, WidgetType } from "@codemirror/view";
import { create } from "./dom.mjs";

/** @import { EditorView, ViewUpdate } from "@codemirror/view" */

const CALL = "JN_RGB(";
const PREFIX = "0x";

class Swatch extends WidgetType {
  /** @param {string} digits */
  constructor(digits) {
    super();
    this.color = `#${digits}`;
  }

  /** @param {EditorView} view */
  toDOM(view) {
    const input = create("input", {
      type: "color",
      className: "cm-swatch",
      ariaLabel: "Colour",
      tabIndex: -1,
    });
    input.value = this.color;
    input.addEventListener("input", () => {
      const from = view.posAtDOM(input) + PREFIX.length;
      const digits = input.value.slice(1);
      view.dispatch({ changes: { from, to: from + digits.length, insert: digits } });
    });
    return input;
  }

  /**
   * Keeping the element keeps its picker open.
   * @param {HTMLElement} input
   */
  updateDOM(input) {
    /** @type {HTMLInputElement} */ (input).value = this.color;
    return true;
  }
}

const matcher = new MatchDecorator({
  regexp: /JN_RGB\(0x([\da-f]{6})\)/gi,
  decorate(add, from, _to, [, digits]) {
    add(
      from + CALL.length,
      from + CALL.length,
      Decoration.widget({ widget: new Swatch(digits), side: -1 }),
    );
  },
});

export const swatches = ViewPlugin.define(
  (view) => ({
    decorations: matcher.createDeco(view),
    /** @param {ViewUpdate} update */
    update(update) {
      this.decorations = matcher.updateDeco(update, this.decorations);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
