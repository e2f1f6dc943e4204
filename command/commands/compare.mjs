// `jounce compare`: finds where two builds of a game diverge. First the tick, from their hashes of every
// tick, and then the field, from their lists of fields at that tick.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Refusal } from "../errors.mjs";
import { remove } from "../files.mjs";
import { wasmCommand } from "../headless/command.mjs";
import { captureProgram } from "../programs.mjs";

/**
 * Returns what the build prints.
 * @param {string} build
 * @param {string[]} flags
 */
async function play(build, flags) {
  let command = [build];
  if (build.endsWith(".js")) command = [process.execPath, build];
  if (build.endsWith(".wasm")) command = wasmCommand(build);
  return captureProgram([...command, "--headless", ...flags]).catch((error) => ({ status: 2, output: "", errors: `${error.message}\n` }));
}

/**
 * @param {string} build
 * @param {{status: number, errors: string}} ending
 * @param {string} answer
 */
function checkAnswer(build, { status, errors }, answer) {
  // Status 1 means that the replay diverged, which is expected here.
  if (status > 1 || !answer) throw new Refusal(`${build} could not play the replay:\n${errors.trimEnd()}`);
  return answer;
}

/**
 * @param {string} build
 * @param {string} replay
 */
async function hashesOf(build, replay) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "jounce-"));
  const record = path.join(folder, "hashes.replay");
  try {
    const ending = await play(build, ["--replay", replay, "--hash-every", "1", "--record", record]);
    const recording = checkAnswer(build, ending, fs.existsSync(record) ? fs.readFileSync(record, "utf8") : "");
    return Array.from(recording.matchAll(/^\d+ hash (\w+)/gm), (match) => match[1]);
  } finally {
    remove(folder);
  }
}

/**
 * @param {string} build
 * @param {string} replay
 * @param {number} tick
 */
async function fieldsOf(build, replay, tick) {
  const ending = await play(build, ["--replay", replay, "--ticks", String(tick), "--fields"]);
  return checkAnswer(build, ending, ending.output).split("\n");
}

/** @type {(first: string[], second: string[]) => number} -1 if there is none. */
function firstDifference(first, second) {
  const longer = first.length > second.length ? first : second;
  return longer.findIndex((_, index) => first[index] !== second[index]);
}

/**
 * A line has an owner, a field's path and a value, between tabs.
 * @param {string[]} first
 * @param {string[]} second
 */
function describeDifference(first, second) {
  const index = firstDifference(first, second);
  if (index < 0) return "every field agrees, so they are of different releases or do not repeat; try --check";
  const [a, b] = [first, second].map((lines) => {
    const [owner, field, value] = (lines[index] ?? "").split("\t");
    return { name: owner ? `${owner}: ${field}` : "nothing more", value };
  });
  if (a.name === b.name) return `${a.name} is ${a.value} in the first and ${b.value} in the second`;
  return `where the first has ${a.name}, the second has ${b.name}`;
}

/** @param {string[]} words */
export async function main([replay, ...builds]) {
  if (builds.length !== 2) throw new Refusal("usage: jounce compare REPLAY BUILD BUILD");
  const hashes = [await hashesOf(builds[0], replay), await hashesOf(builds[1], replay)];
  const tick = firstDifference(hashes[0], hashes[1]);
  if (tick < 0) {
    console.log(`The builds agree on every tick, from 0 to ${hashes[0].length - 1}.`);
    return 0;
  }
  const stopped = hashes.findIndex(({ length }) => length === tick);
  if (stopped >= 0) {
    console.log(`${builds[stopped]} stopped with an error before tick ${tick}.`);
    return 1;
  }
  const difference = describeDifference(await fieldsOf(builds[0], replay, tick), await fieldsOf(builds[1], replay, tick));
  console.log(`The builds first differ at tick ${tick}: ${difference}`);
  return 1;
}
