// Passes on what the game prints, in batches, so that a flood of it cannot swamp the playground.

const BATCH_INTERVAL_MS = 100;
const MAX_BATCH_LINES = 100;

/** @param {(text: string) => void} send */
export function forwardConsole(send) {
  /** @type {string[]} */
  let lines = [];
  let dropped = 0;

  function flush() {
    if (dropped > 0) lines.push(`… and ${dropped} more lines`);
    send(lines.join("\n"));
    lines = [];
    dropped = 0;
  }

  /** @param {unknown[]} parts */
  function print(...parts) {
    if (lines.length === 0) setTimeout(flush, BATCH_INTERVAL_MS);
    if (lines.length < MAX_BATCH_LINES) lines.push(parts.join(" "));
    else dropped++;
  }

  console.log = print;
  console.error = print;
}
