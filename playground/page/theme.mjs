// The editor's colours. The variables are those of style.css.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const highlighting = HighlightStyle.define([
  { tag: tags.comment, color: "#8499bb", fontStyle: "italic" },
  { tag: tags.keyword, color: "#c9a2ff" },
  { tag: tags.typeName, color: "#6fd3f2" },
  { tag: [tags.number, tags.atom], color: "#ffb877" },
  { tag: tags.string, color: "#ffe08a" },
  { tag: tags.function(tags.variableName), color: "#7ee6aa" },
  { tag: tags.propertyName, color: "#9dbcff" },
  { tag: tags.punctuation, color: "#a9bad6" },
]);

const surfaces = EditorView.theme(
  {
    "&": { height: "100%", backgroundColor: "var(--panel)", color: "var(--text)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
    ".cm-content": { padding: "0.6rem 0 3rem" },
    // The rest of a wrapped line hangs further in than most statements.
    ".cm-line": { paddingLeft: "calc(var(--hang) + 6px)", textIndent: "calc(-1 * var(--hang))" },
    ".cm-content:focus-visible": { outline: "none" },
    ".cm-gutters": { border: "0", backgroundColor: "var(--panel)", color: "#6a7fa1" },
    ".cm-foldGutter": { display: "none !important" },
    ".cm-activeLine, .cm-activeLineGutter": { backgroundColor: "transparent" },
    "&.cm-focused .cm-activeLine": { backgroundColor: "#ffffff0a" },
    "&.cm-focused .cm-activeLineGutter": { color: "var(--accent)" },
    ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
    ".cm-selectionBackground": { background: "#2b4a7c !important" },
    ".cm-selectionMatch": { backgroundColor: "#52d68a26" },
    ".cm-swatch": {
      width: "1em",
      height: "1em",
      margin: "0 0.3em 0 0.1em",
      padding: "0",
      border: "0",
      background: "none",
      verticalAlign: "-0.1em",
      cursor: "pointer",
    },
    ".cm-swatch::-webkit-color-swatch-wrapper": { padding: "0" },
    ".cm-swatch::-webkit-color-swatch": { border: "1px solid #fff6", borderRadius: "0.25em" },
    ".cm-panels": { backgroundColor: "var(--raised)" },
    ".cm-tooltip": {
      border: "1px solid var(--hover)",
      borderRadius: "0.4rem",
      backgroundColor: "var(--raised)",
      boxShadow: "0 0.4rem 1.4rem #0008",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)" },
    ".cm-diagnostic, .cm-api": { maxWidth: "min(36rem, 85vw)" },
    ".cm-tooltip-hover .cm-api": { padding: "0.4rem 0.7rem" },
    ".cm-api code": { color: "#7ee6aa" },
    ".cm-api p": { margin: "0.3rem 0 0" },
    ".cm-api p:empty": { display: "none" },
  },
  { dark: true },
);

export const theme = [surfaces, syntaxHighlighting(highlighting)];
