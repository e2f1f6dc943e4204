// What a tool answers, and how that is kept small.

/** @typedef {{text: string, failed?: boolean, picture?: Uint8Array}} Answer The picture is a PNG. */

/** The game crashed, hung or could not go on: exit status 1. */
export class GameFailure extends Error {}

const MAX_ANSWER_LENGTH = 6000;

/**
 * Keeps the first lines, and says how many more there were.
 * @param {string} text
 * @param {number} [limit] In characters.
 * @param {string} [advice]
 */
export function clip(text, limit = MAX_ANSWER_LENGTH, advice = "") {
  if (text.length <= limit) return text;
  const lineEnd = text.lastIndexOf("\n", limit);
  const end = lineEnd > limit / 2 ? lineEnd : limit;
  const rest = text.slice(end).trim().split("\n").length;
  return `${text.slice(0, end)}\n[${rest} more ${rest === 1 ? "line" : "lines"}${advice && `; ${advice}`}]`;
}

/**
 * A line for each part that is not empty.
 * @param {(string | false | undefined)[]} parts
 */
export const joinLines = (...parts) => parts.flatMap((part) => (part && part.trimEnd()) || []).join("\n");

/** @param {number} number */
export const showNumber = (number) => String(Number(Math.abs(number) < 1e6 ? number.toFixed(3) : number));
