// Prints the figures of docs/online.md. `node bench/online.mjs SEEDS` plays fewer matches than 100.
import { execFileSync } from "node:child_process";

const SEEDS = Number(process.argv[2] ?? 100);
const TICKS = 900;

/**
 * @typedef {object} Figures
 * @property {string[]} hashes
 * @property {number} rollbacks
 * @property {number} deepest
 * @property {number} stalled_ticks
 * @property {number} input_delay
 * @property {number} bytes_per_second
 * @property {number} bytes_per_second_up
 */

/**
 * Throws if the program fails, as it does on a desync.
 * @param {string} program
 * @param {string[]} flags
 */
const jsonOf = (program, flags) => JSON.parse(execFileSync(program, flags, { encoding: "utf8" }));

/**
 * @param {string} game
 * @param {string} conditions
 * @param {number} seeds
 */
function printMatches(game, conditions, seeds) {
  /** @type {Figures[]} */
  const matches = [];
  for (let seed = 1; seed <= seeds; seed++) {
    const flags = ["--netsim", conditions, "--seed", `${seed}`, "--monkey", `${seed}`, "--ticks", `${TICKS}`];
    matches.push(jsonOf(`build/bin/${game}`, flags));
  }
  /** @param {Exclude<keyof Figures, "hashes">} name */
  const worst = (name) => Math.max(...matches.map((match) => match[name]));
  const cells = [
    game,
    conditions,
    seeds,
    matches.filter((match) => new Set(match.hashes).size > 1).length,
    worst("input_delay"),
    `${((100 * worst("stalled_ticks")) / TICKS).toFixed(1)}%`,
    worst("deepest"),
    (worst("bytes_per_second") / 1000).toFixed(1),
    (worst("bytes_per_second_up") / 1000).toFixed(1),
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

console.log("| Game | Conditions | Seeds | Desyncs | Input delay | Stalled | Deepest | kB/s down | kB/s up |");
console.log("|---|---|--:|--:|--:|--:|--:|--:|--:|");
printMatches("sumo", "players=16,rtt=120,jitter=20,loss=5", SEEDS);
printMatches("sumo", "players=8,rtt=300,jitter=50,loss=25", SEEDS);
printMatches("sumo", "players=8,rtt=100,jitter=20,loss=2", Math.ceil(SEEDS / 5));
printMatches("rally", "players=4,rtt=100,jitter=20,loss=2", Math.ceil(SEEDS / 10));
printMatches("rally", "players=4,rtt=300,jitter=50,loss=25", Math.ceil(SEEDS / 10));

console.log();
for (const game of ["sumo", "rally"]) {
  console.log("native", jsonOf(`build/native/bench/bench-${game}`, []));
  console.log("wasm", jsonOf(process.execPath, [`build/wasm/bench-${game}.js`]));
}
