// What the command needs to know of a replay. The engine reads the rest.

/**
 * Each line of a replay begins with its tick, in order.
 * @param {string} [replay]
 */
export function lastTickOf(replay = "") {
  const lastLine = replay.split("\n").findLast((line) => /^\s*\d/.test(line));
  return parseInt(lastLine ?? "0");
}
