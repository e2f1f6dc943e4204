// The panel under the game: problems, each of which leads to its line, and what the game prints.
import { byId, create } from "./dom.mjs";

const MAX_PROBLEMS = 50;
const MAX_MESSAGE_LENGTH = 2000;
const MAX_LOG_LENGTH = 20_000;

/** @param {(problem: Problem) => void} onChoose */
export function createOutput(onChoose) {
  const panel = byId("output");
  const log = byId("log");

  /** @param {Problem} problem */
  function createItem(problem) {
    const className = problem.severity === "warning" ? "warning" : "error";
    const message = create("span", {}, problem.message.slice(0, MAX_MESSAGE_LENGTH));
    if (!problem.file) return create("li", { className }, create("div", {}, message));
    const place = `${problem.file}:${problem.line} `;
    const button = create("button", { onclick: () => onChoose(problem) }, place, message);
    return create("li", { className }, button);
  }

  return {
    /**
     * @param {Problem[]} problems
     * @param {string} compilerText
     */
    showProblems(problems, compilerText) {
      byId("problems").replaceChildren(...problems.slice(0, MAX_PROBLEMS).map(createItem));
      byId("compiler-text").textContent = compilerText.slice(0, MAX_LOG_LENGTH);
      byId("compiler-details").hidden = compilerText === "";
      panel.scrollTop = 0;
    },

    /** @param {string} text */
    print(text) {
      const isAtEnd = panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 1;
      log.textContent = `${log.textContent}${text}\n`.slice(-MAX_LOG_LENGTH);
      if (isAtEnd && !byId("problems").hasChildNodes()) panel.scrollTop = panel.scrollHeight;
    },

    clearLog: () => log.replaceChildren(),
  };
}
