// Colours and indents C and GLSL word by word. A C++ grammar loses its way at the first call with
// `.name = value` options, and so in nearly every game.
import { StreamLanguage } from "@codemirror/language";

/** @import { StringStream } from "@codemirror/language" */
/**
 * @typedef {object} State
 * @property {boolean} inComment
 * @property {{block: boolean, column: number}[]} open For each open bracket, where its lines begin.
 */

const INDENT = 4;
const KEYWORD =
  /^(break|case|const|continue|default|do|else|enum|extern|for|goto|if|inline|return|sizeof|static|struct|switch|typedef|union|volatile|while)$/;
const TYPE =
  /^(bool|char|double|float|int|long|short|signed|unsigned|void|\w+_t|i?vec\d|mat\d|jn_\w+|[A-Z]\w*[a-z]\w*)$/;
const CONSTANT = /^(true|false|[A-Z][A-Z\d_]+)$/;

/**
 * @param {StringStream} stream
 * @param {State} state
 */
function readComment(stream, state) {
  state.inComment = !stream.match(/^.*?\*\//);
  if (state.inComment) stream.skipToEnd();
  return "comment";
}

/** @param {StringStream} stream Just after a word. */
function classifyWord(stream) {
  const word = stream.current();
  if (KEYWORD.test(word)) return "keyword";
  if (stream.peek() === "(") return "variableName.function";
  if (CONSTANT.test(word)) return "atom";
  return TYPE.test(word) ? "typeName" : "variableName";
}

/**
 * A bracket that ends its line indents the next. Otherwise, the next lines up with what follows it.
 * @param {StringStream} stream Just after a bracket.
 * @param {State} state
 */
function openBracket(stream, { open }) {
  const block = Boolean(stream.match(/^\s*(\/\/|$)/, false));
  const outer = open.at(-1)?.column ?? 0;
  open.push({ block, column: block ? outer + INDENT : stream.column() + 1 });
}

/**
 * @param {StringStream} stream
 * @param {State} state
 */
function token(stream, state) {
  if (state.inComment || stream.match("/*")) return readComment(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^#\s*\w+/)) return "keyword";
  if (stream.match(/^("(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?|<[\w/]+\.h>)/)) return "string";
  if (stream.match(/^\.?\d[\w.]*/)) return "number";
  if (stream.match(/^(\.|->)\w+/)) return "propertyName";
  if (stream.match(/^\w+/)) return classifyWord(stream);
  if (stream.match(/^[({[]/)) openBracket(stream, state);
  else if (stream.match(/^[)}\]]/)) state.open.pop();
  else stream.next();
  return "punctuation";
}

export const cLanguage = StreamLanguage.define({
  name: "c",
  token,
  startState: () => ({ inComment: false, open: [] }),
  copyState: ({ inComment, open }) => ({ inComment, open: [...open] }),
  indent({ open }, textAfter) {
    const inner = open.at(-1);
    if (!inner) return 0;
    return inner.block && /^[)}\]]/.test(textAfter) ? inner.column - INDENT : inner.column;
  },
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ },
});
