// Runs other programs. Their arguments reach them as they are: there is no shell.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { constants } from "node:os";
import path from "node:path";
import { Refusal } from "./errors.mjs";

/** @type {Set<import("node:child_process").ChildProcess>} */
const running = new Set();

/** @param {NodeJS.Signals} signal */
const statusAfter = (signal) => 128 + constants.signals[signal];

const STOP_SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);
const SECOND_SIGINT_DELAY_MS = 1000;

/**
 * A game writes its recording when it is asked to stop, so the command lets it finish.
 * @param {NodeJS.Signals} signal
 */
async function stopAll(signal) {
  // A terminal sends Ctrl+C to the children too, and a second one would cut their work short.
  // On Windows every signal comes from the console, and `kill` would end a child at once.
  const hasReachedChildren = process.platform === "win32" || (signal === "SIGINT" && process.stdin.isTTY);
  // With no terminal, it may still have gone to the whole process group, so they get time to act on that.
  const delay = signal === "SIGINT" ? SECOND_SIGINT_DELAY_MS : 0;
  if (!hasReachedChildren) for (const child of running) setTimeout(() => child.kill(signal), delay);
  await Promise.all(Array.from(running, (child) => once(child, "exit")));
  process.exit(statusAfter(signal));
}

/**
 * Signals are handled only while there are children, since a handler could not interrupt the compiler.
 * @param {import("node:child_process").ChildProcess} child
 */
function lookAfter(child) {
  if (running.size === 0) for (const signal of STOP_SIGNALS) process.on(signal, stopAll);
  running.add(child);
  const forget = () => {
    running.delete(child);
    if (running.size === 0) for (const signal of STOP_SIGNALS) process.off(signal, stopAll);
  };
  child.on("exit", forget).on("error", forget);
}

/**
 * @param {string[]} command
 * @param {import("node:child_process").SpawnOptions} [options] By default it shares this command's output.
 */
export function startProgram([program, ...words], options) {
  const child = spawn(program, words, { stdio: "inherit", ...options });
  lookAfter(child);
  /** @type {Promise<number>} The exit status, or 128 plus the signal that ended it. */
  const ended = new Promise((resolve, reject) => {
    child.on("error", (error) => reject(new Refusal(`${program} could not be started: ${error.message}`)));
    child.on("close", (status, signal) => resolve(signal ? statusAfter(signal) : (status ?? 0)));
  });
  return { child, ended };
}

/**
 * @param {string[]} command
 * @param {import("node:child_process").SpawnOptions} [options]
 */
export const runProgram = (command, options) => startProgram(command, options).ended;

/**
 * `output` is standard output, `errors` is standard error, and `all` is both as they came.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnOptions} [options]
 */
export async function captureProgram(command, options) {
  const { child, ended } = startProgram(command, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const texts = { output: "", errors: "", all: "" };
  for (const [stream, name] of /** @type {const} */ ([[child.stdout, "output"], [child.stderr, "errors"]])) {
    stream?.setEncoding("utf8").on("data", (text) => {
      texts[name] += text;
      texts.all += text;
    });
  }
  return { status: await ended, ...texts };
}

/**
 * The path of a program that is on PATH.
 * @param {string} name
 */
export function findProgram(name) {
  // A relative folder would mean something else to each program that is started.
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);
  return folders.map((folder) => path.join(folder, name)).find(isProgram);
}

/** @param {string} file */
export function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
