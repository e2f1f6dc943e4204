// CodeMirror, with an undo history and a scroll position for each file.
import { indentWithTab } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { isCode } from "../project/files.mjs";
import { cLanguage } from "./c-language.mjs";
import { engineHelp } from "./completion.mjs";
import { swatches } from "./swatches.mjs";
import { theme } from "./theme.mjs";

/** @import { Diagnostic } from "@codemirror/lint" */
/** @import { StateEffect } from "@codemirror/state" */

/**
 * The word at a problem's column, or its whole line if it has no column.
 * @param {EditorState} state
 * @param {Problem} problem
 */
function rangeOf(state, { line: number = 1, column }) {
  const line = state.doc.line(Math.min(Math.max(number, 1), state.doc.lines));
  if (!column) return { from: line.to - line.text.trimStart().length, to: line.to };
  // Clang counts columns in bytes.
  const bytesBefore = new TextEncoder().encode(line.text).subarray(0, column - 1);
  const from = Math.min(line.from + new TextDecoder().decode(bytesBefore).length, line.to);
  return { from, to: state.wordAt(from)?.to ?? Math.min(from + 1, line.to) };
}

/**
 * @param {HTMLElement} parent
 * @param {(path: string, text: string) => void} onEdit
 */
export function createEditor(parent, onEdit) {
  const view = new EditorView({ parent });
  /** The files that are not in view. @type {Map<string, {state: EditorState, scroll: StateEffect<unknown>}>} */
  const putAside = new Map();
  /** @type {string | undefined} */
  let currentPath;
  /** @type {Problem[]} */
  let problems = [];

  /**
   * @param {string} path
   * @param {string} doc
   */
  function createState(path, doc) {
    const extensions = [
      basicSetup,
      // The page has its own use for this key.
      Prec.high(keymap.of([{ key: "Mod-Enter", run: () => true }])),
      keymap.of([indentWithTab]),
      indentUnit.of("    "),
      lintGutter(),
      theme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": `Text of ${path}` }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onEdit(path, update.state.doc.toString());
      }),
    ];
    if (isCode(path)) extensions.push(cLanguage, engineHelp, swatches);
    if (path.endsWith(".glsl")) extensions.push(cLanguage);
    return EditorState.create({ doc, extensions });
  }

  function markProblems() {
    const own = problems.filter((problem) => problem.file === currentPath);
    /** @type {Diagnostic[]} */
    const marks = own.map((problem) => ({
      ...rangeOf(view.state, problem),
      severity: problem.severity === "warning" ? "warning" : "error",
      message: problem.message,
    }));
    view.dispatch(setDiagnostics(view.state, marks));
  }

  return {
    /**
     * A file keeps its history for as long as nothing else changes its text.
     * @param {string} path
     * @param {string} text
     */
    show(path, text) {
      if (currentPath)
        putAside.set(currentPath, { state: view.state, scroll: view.scrollSnapshot() });
      const earlier = putAside.get(path);
      const isSame = earlier?.state.doc.toString() === text;
      currentPath = path;
      view.setState(isSame ? earlier.state : createState(path, text));
      view.dispatch({ effects: isSame ? earlier.scroll : EditorView.scrollIntoView(0) });
      markProblems();
    },

    /** For another project, whose files may have the same names. */
    forgetFiles() {
      putAside.clear();
      currentPath = undefined;
    },

    /** @param {Problem[]} latest Of all files. */
    setProblems(latest) {
      problems = latest;
      markProblems();
    },

    /** @param {Problem} problem In the file that is shown. */
    goTo(problem) {
      const { from } = rangeOf(view.state, problem);
      const effects = EditorView.scrollIntoView(from, { y: "center" });
      view.dispatch({ selection: { anchor: from }, effects });
      view.focus();
    },

    focus: () => view.focus(),
  };
}
