// Replays as text. The engine judges what their lines mean.
import { Refusal } from "../errors.mjs";

/**
 * One word of a replay's line.
 * @param {string} text
 */
export function quote(text) {
  if (/\p{Cc}/u.test(text)) throw new Refusal(`${JSON.stringify(text)} has a control character`);
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/**
 * As the engine reads it after the word "expect", which needs spaces round the comparison.
 * @param {string} text
 */
export function tidyExpectation(text) {
  if (/[^\P{Cc}\t]/u.test(text.trim())) throw new Refusal(`an expectation is one line, and not ${JSON.stringify(text)}`);
  return text.trim().replace(/^expect\s+/i, "").replace(/^((?:[^"<>=!]|"[^"]*")*?)\s*([<>=!]=|[<>=])\s*/, "$1 $2 ");
}

/**
 * Leaves out comments, hashes and expectations, and the build that they are from.
 * @param {string} replay
 */
export const inputOf = (replay) => replay.replace(/^[ \t]*(#|build\s|\d+\s+(hash|expect)\s).*\n?/gim, "");

/**
 * Ends a replay at a tick, with expectations there.
 * @param {string} replay
 * @param {number} tick
 * @param {string[]} [expectations]
 */
export function endAt(replay, tick, expectations = []) {
  const kept = replay.trimEnd().split("\n").filter((line) => !(parseInt(line) > tick) && !/^\s*\d+\s+end\b/i.test(line));
  return [...kept, ...expectations.map((text) => `${tick} expect ${tidyExpectation(text)}`), `${tick} end\n`].join("\n");
}
