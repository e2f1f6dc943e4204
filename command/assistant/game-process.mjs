// A game that runs with --remote. src/app/remote/remote.h describes what the two ends say.
import fs from "node:fs";
import { constants } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Refusal } from "../errors.mjs";
import { remove } from "../files.mjs";
import { startProgram } from "../programs.mjs";
import { GameFailure, joinLines } from "./answers.mjs";
import { ownFile } from "./workspace.mjs";

/** @typedef {{tick: number, hash: string, errors: string, refusal?: string} & Record<string, any>} Reply */

const MARK = "\x1e";
const MAX_PRINTED_LENGTH = 2000;
/** A game that is asked to stop has this long to write its recording. */
const GRACE_MS = 5000;
/** A first answer includes loading, and a picture includes compiling shaders. */
const SLOW_REQUEST_FACTOR = 3;

/** How long a game may go without finishing a tick before it counts as hung. */
export function patienceSeconds() {
  const text = process.env.JOUNCE_PATIENCE ?? "10";
  if (Number(text) >= 2 && Number(text) <= 3600) return Number(text);
  throw new Refusal(`JOUNCE_PATIENCE takes from 2 to 3600 seconds, not "${text}"`);
}

/** The process has ended by a crash, or was stopped for hanging. */
export class GameEnded extends GameFailure {
  /**
   * @param {string} event Such as "crashed".
   * @param {string} printed
   * @param {string} [recording] With the tick that did not finish, if the game could write it.
   */
  constructor(event, printed, recording) {
    super(joinLines(`The game ${event}.`, printed));
    this.event = event;
    this.printed = printed;
    this.recording = recording;
  }

  /**
   * @param {string} when Such as "in tick 5".
   * @param {string} [advice]
   */
  explain(when, advice) {
    return new GameFailure(joinLines(`The game ${this.event} ${when}.`, this.printed, advice));
  }
}

let processCount = 0;

export class GameProcess {
  /** The end of what the game has printed, since that was last taken. */
  #printed = "";
  /** The pieces of a line of the engine's, while that is not whole. @type {string[] | undefined} */
  #partLine;
  /** @type {(reply?: Reply) => void} With no reply, for a heartbeat. */
  #hear = () => {};
  #hasAnswered = false;
  #wasKilled = false;

  /**
   * @param {import("./workspace.mjs").Workspace} workspace
   * @param {string[]} command With its flags.
   */
  constructor(workspace, command) {
    this.recordFile = workspace.locate(ownFile(`recording-${process.pid}-${++processCount}.replay`));
    const flags = ["--remote", `--record=${this.recordFile}`];
    const { child, ended } = startProgram([...command, ...flags], { cwd: workspace.folder, stdio: "pipe" });
    this.child = child;
    this.ended = ended;
    child.stdin?.on("error", () => {}); // `ended` tells of that.
    child.stdout?.setEncoding("utf8").on("data", (text) => this.#read(text));
    child.stderr?.setEncoding("utf8").on("data", (text) => this.#print(text));
  }

  get isAlive() {
    return this.child.exitCode === null && this.child.signalCode === null && !this.#wasKilled;
  }

  /** @param {string} text */
  #print(text) {
    this.#printed += text;
    if (this.#printed.length > MAX_PRINTED_LENGTH) this.#printed = `[...]${this.#printed.slice(-MAX_PRINTED_LENGTH)}`;
  }

  /** @param {string} text */
  #read(text) {
    while (text) {
      const end = text.indexOf(this.#partLine ? "\n" : MARK);
      const piece = end < 0 ? text : text.slice(0, end);
      if (this.#partLine) this.#partLine.push(piece);
      else this.#print(piece);
      if (end < 0) return;
      text = text.slice(end + 1);
      if (this.#partLine) this.#takeLine(this.#partLine.join(""));
      this.#partLine = this.#partLine ? undefined : [];
    }
  }

  /** @param {string} line */
  #takeLine(line) {
    if (line === "") return this.#hear();
    if (line.startsWith('{"tick": ')) return this.#hear(JSON.parse(line));
    // The game has printed the mark itself.
    const [own, ...rest] = line.split(MARK);
    this.#print(`${own}\n`);
    if (rest.length > 0) this.#takeLine(rest[rest.length - 1]);
  }

  takePrinted() {
    const printed = this.#printed;
    this.#printed = "";
    return printed;
  }

  /**
   * Throws a GameEnded if the game crashes or hangs, and a Refusal if it does not accept its flags or its replay.
   * @param {string} request
   * @returns {Promise<Reply>}
   */
  async ask(request) {
    const seconds = patienceSeconds() * (!this.#hasAnswered || request.startsWith("draw") ? SLOW_REQUEST_FACTOR : 1);
    let hasHung = false;
    const watchdog = setTimeout(() => {
      hasHung = true;
      this.child.kill("SIGINT");
      setTimeout(() => this.child.kill("SIGKILL"), GRACE_MS).unref();
    }, seconds * 1000);
    /** @type {Promise<Reply>} */
    const replied = new Promise((resolve) => {
      this.#hear = (reply) => {
        if (hasHung) return;
        if (reply) resolve(reply);
        else watchdog.refresh();
      };
    });
    this.child.stdin?.write(`${request}\n\0`);
    const outcome = await Promise.race([replied, this.ended]).finally(() => clearTimeout(watchdog));
    if (typeof outcome === "number") throw this.#explainEnd(outcome, hasHung ? seconds : 0);
    this.#hasAnswered = true;
    await setImmediate(); // Lets standard error catch up.
    return outcome;
  }

  /**
   * @param {number} status
   * @param {number} hungSeconds
   */
  #explainEnd(status, hungSeconds) {
    const recording = fs.existsSync(this.recordFile) ? fs.readFileSync(this.recordFile, "utf8") : undefined;
    remove(this.recordFile);
    if (this.#wasKilled) return new Refusal("the call was cancelled");
    // The answer says these in its own words.
    const printed = this.takePrinted().replace(/The (game (crashed|was stopped) in or after|run so far is in) .*/g, "").replace(/\n+/g, "\n").trim();
    if (hungSeconds) return new GameEnded(`hung for ${hungSeconds} s`, printed, recording);
    if (status === 2 && !this.#hasAnswered) return new Refusal(printed);
    const signal = Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0];
    return new GameEnded(signal ? `crashed (${signal})` : `exited with status ${status}`, printed, recording);
  }

  async kill() {
    this.#wasKilled = true;
    this.child.kill("SIGKILL");
    await this.ended.catch(() => {});
    remove(this.recordFile);
  }
}
