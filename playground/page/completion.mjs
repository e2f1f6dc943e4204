// Completes the engine's names and the options of its calls, and explains a name under the pointer.
/* global SITE */
import { hoverTooltip } from "@codemirror/view";
import { cLanguage } from "./c-language.mjs";
import { create } from "./dom.mjs";

/** @import { CompletionContext } from "@codemirror/autocomplete" */

/** How far back a call's name is looked for. */
const LONGEST_CALL = 2000;

const { names, fields, optionsOf } = SITE.api;

/** @param {ApiEntry} entry */
function describe({ label, declaration, comment }) {
  const options = fields[optionsOf[label]]?.map((option) => `.${option.label}`) ?? [];
  const paragraphs = [comment, options.join(" ")].map((text) => create("p", {}, text));
  return create("div", { className: "cm-api" }, create("code", {}, declaration), ...paragraphs);
}

/** @param {ApiEntry} entry */
function toCompletion(entry) {
  return { label: entry.label, type: entry.type, info: () => describe(entry) };
}

/**
 * The options of the call that is still open at the end of a text.
 * @param {string} text
 */
function optionsAtEndOf(text) {
  let depth = 0;
  for (let i = text.length - 1; i >= 0; i--) {
    if (")}".includes(text[i])) depth++;
    if (!"({".includes(text[i]) || depth-- > 0) continue;
    const call = /\w*$/.exec(text.slice(0, i))?.[0] ?? "";
    const component = call === "jn_add" && text.slice(i).split(",")[2]?.trim();
    const struct = component || optionsOf[call];
    return Object.hasOwn(fields, struct) ? fields[struct] : [];
  }
  return [];
}

/** @param {CompletionContext} context */
function complete(context) {
  const option = context.matchBefore(/[\s,(]\.\w*/);
  if (option) {
    const before = context.state.sliceDoc(Math.max(0, option.from - LONGEST_CALL), option.from + 1);
    const options = optionsAtEndOf(before).map(toCompletion);
    return { from: option.from + 2, options, validFor: /^\w*$/ };
  }
  const word = context.matchBefore(/\w*/);
  if (!word || !(context.explicit || /^jn_/i.test(word.text))) return null;
  return { from: word.from, options: names.map(toCompletion), validFor: /^jn_\w*$/i };
}

const explainOnHover = hoverTooltip(({ state }, position) => {
  const word = state.wordAt(position);
  const entry = word && names.find(({ label }) => label === state.sliceDoc(word.from, word.to));
  if (!entry) return null;
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom: describe(entry) }) };
});

export const engineHelp = [cLanguage.data.of({ autocomplete: complete }), explainOnHover];
