// The game that an assistant plays. Its run is a file, and a process only saves playing that file again.
// So the run outlasts an edit, a crash and the server itself, and the command line shares it.
import { Refusal } from "../errors.mjs";
import { lastTickOf } from "../replays.mjs";
import { clip, GameFailure, joinLines } from "./answers.mjs";
import { GameEnded, GameProcess } from "./game-process.mjs";
import { endAt, inputOf } from "./replay-text.mjs";
import { ownFile } from "./workspace.mjs";

/**
 * @typedef {import("./game-process.mjs").Reply} Reply
 *
 * @typedef {object} Moment
 * @property {number} tick
 * @property {string} [hash]
 * @property {string} [stamp] Of the game's files, when it was at that tick with that hash.
 * @property {number} [wanted] The tick to return to after the next edit, if a crash is in the way of it now.
 */

const RUN_FILE = ownFile("run.replay");
export const FAILURE_FILE = ownFile("failure.replay");
/** A Moment follows this, on the file's first line. */
const MOMENT = "# moment ";
const AT_THE_START = "while it was starting, as in setup";
const MAX_ERRORS_LENGTH = 1500;

export class LiveGame {
  /** @type {GameProcess | undefined} */
  #process;
  /** The run's file as this last wrote it. */
  #saved = "";
  /** The build that the process is from. */
  #stamp = "";
  /** @type {string[]} */
  #news = [];
  /** The run's input, with any that lies ahead after a rewind. */
  replay = "";
  tick = 0;
  hash = "";

  /** @param {import("./workspace.mjs").Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
  }

  /** What has happened besides that which a tool has asked for. */
  takeNews() {
    const printed = this.#process?.takePrinted();
    return joinLines(...this.#news.splice(0), printed && `The game printed:\n${printed}`);
  }

  async stop() {
    await this.#process?.kill();
  }

  /** The run up to the present tick. */
  replaySoFar() {
    return endAt(this.replay, this.tick);
  }

  /** @param {number} [wanted] */
  #save(wanted) {
    /** @type {Moment} */
    const moment = { tick: this.tick, hash: this.hash, stamp: this.#stamp, wanted };
    this.#saved = `${MOMENT}${JSON.stringify(moment)}\n${this.replay}`;
    this.workspace.write(RUN_FILE, this.#saved);
  }

  /** @param {string} request */
  async #send(request) {
    const reply = await /** @type {GameProcess} */ (this.#process).ask(request);
    this.tick = reply.tick;
    this.hash = reply.hash;
    return reply;
  }

  /**
   * @param {string[]} flags
   * @param {string} request The first.
   */
  async #launch(flags, request) {
    const { command, stamp } = await this.workspace.build();
    await this.stop();
    this.#saved = ""; // Until this has worked, the process is not at the file's moment.
    this.#stamp = stamp;
    this.#process = new GameProcess(this.workspace, [...command, ...flags]);
    return this.#send(request);
  }

  /**
   * Plays a file in a new process. If a tick on the way crashes or hangs, it stops just before that one, and throws.
   * @param {string} file
   * @param {number} tick
   */
  async #playFile(file, tick) {
    const replay = inputOf(this.workspace.readReplay(file));
    const flags = [`--resume=${file}`];
    let reply;
    try {
      reply = await this.#launch(flags, `resume ${tick}`);
    } catch (error) {
      if (!(error instanceof GameEnded)) throw error;
      const lastTick = lastTickOf(error.recording);
      if (lastTick === 0) throw error.explain(AT_THE_START);
      await this.#launch(flags, `resume ${lastTick - 1}`);
      this.replay = replay;
      this.#save(tick);
      throw this.#reportEnd(error, `It goes on to tick ${tick} once an edit mends that.`);
    }
    this.replay = replay;
    this.#save();
    return reply;
  }

  /**
   * For a game that has been restarted just before the tick that failed.
   * @param {GameEnded} ending
   * @param {string} advice
   */
  #reportEnd(ending, advice) {
    const { recording = "" } = ending;
    this.workspace.write(FAILURE_FILE, inputOf(recording));
    this.#process?.takePrinted();
    const restart = `It has been restarted at tick ${this.tick}. ${advice} The failing run is ${FAILURE_FILE}, for shrink.`;
    return ending.explain(`in tick ${lastTickOf(recording)}`, restart);
  }

  /** @param {Reply} reply */
  #noteErrors({ errors }) {
    if (errors) this.#news.push(`The engine reported:\n${clip(errors, MAX_ERRORS_LENGTH)}`);
  }

  /** @param {string[]} flags Those that choose a scene, a seed and the players. */
  async start(flags) {
    const reply = await this.#launch(flags, "recording").catch((error) => {
      throw error instanceof GameEnded ? error.explain(AT_THE_START) : error;
    });
    this.replay = inputOf(reply.text);
    this.#save();
    this.#noteErrors(reply);
  }

  /**
   * @param {string} file A replay, which becomes the run.
   * @param {number} [tick] By default, its last.
   */
  async load(file, tick) {
    const lastTick = lastTickOf(this.workspace.readReplay(file));
    if (tick !== undefined && tick > lastTick) throw new Refusal(`${file} ends at tick ${lastTick}`);
    this.#noteErrors(await this.#playFile(file, tick ?? lastTick));
  }

  /** Makes sure that the newest build is running, at the run's tick. With no run, it starts one. */
  async open() {
    const { stamp } = await this.workspace.build();
    if (!this.workspace.exists(RUN_FILE)) return this.start([]);
    const saved = this.workspace.readReplay(RUN_FILE);
    if (this.#process?.isAlive && saved === this.#saved && stamp === this.#stamp) return;

    const moment = readMoment(saved);
    const isEdited = moment.stamp !== stamp;
    const reply = await this.#playFile(RUN_FILE, isEdited ? (moment.wanted ?? moment.tick) : moment.tick).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      throw new GameFailure(`The run does not fit this build. Undo the edit, or call start.\n${error.message}`);
    });
    if (isEdited) {
      const state = this.hash === moment.hash ? "the same as before" : "not what it was before";
      this.#news.push(`Rebuilt, and back at tick ${this.tick} by the same input.${moment.wanted ? "" : ` The simulation is ${state}.`}`);
      this.#noteErrors(reply);
    } else {
      this.#save(moment.wanted);
      this.#process?.takePrinted(); // All of that has been told before.
    }
  }

  /**
   * For a request that runs no tick.
   * @param {string} request
   */
  async read(request) {
    const reply = await this.#send(request).catch((error) => {
      if (!(error instanceof GameEnded)) throw error;
      throw error.explain("between ticks, as in a present callback", `The next call restarts it at tick ${this.tick}.`);
    });
    this.#noteErrors(reply);
    return reply;
  }

  /**
   * For a request that runs ticks, which become part of the run.
   * @param {string} request
   */
  async play(request) {
    const reply = await this.#send(request).catch((error) => this.#recover(error, request.startsWith("step")));
    if (reply.refusal) return reply;
    this.replay = inputOf((await this.read("recording")).text);
    this.#save();
    this.#noteErrors(reply);
    if (reply.errors) this.workspace.write(FAILURE_FILE, this.replay);
    return reply;
  }

  /**
   * @param {unknown} error
   * @param {boolean} beginsWithTick A click begins with frames, and may crash before any tick.
   * @returns {Promise<never>}
   */
  async #recover(error, beginsWithTick) {
    if (!(error instanceof GameEnded)) throw error;
    const { recording = "" } = error;
    const lastTick = lastTickOf(recording);
    if (lastTick <= this.tick || (!beginsWithTick && inputOf(recording) === this.replay)) {
      throw error.explain(`after tick ${this.tick}`, "The next call restarts it there.");
    }
    this.workspace.write(FAILURE_FILE, recording);
    await this.#playFile(FAILURE_FILE, lastTick - 1);
    this.#save(lastTick);
    throw this.#reportEnd(error, "After an edit, it plays that tick again.");
  }

  /** @param {number} tick Up to the last of the run. */
  async goTo(tick) {
    if (tick > this.tick) return this.load(RUN_FILE, tick);
    await this.read(`rewind ${tick}`);
    this.#process?.takePrinted();
    this.#save();
  }
}

/**
 * A file that someone has put there by hand has none, and is played to its end.
 * @param {string} saved
 * @returns {Moment}
 */
function readMoment(saved) {
  try {
    const moment = JSON.parse(saved.slice(MOMENT.length, saved.indexOf("\n")));
    if (Number.isInteger(moment.tick)) return moment;
  } catch {
    // As if there were none.
  }
  return { tick: lastTickOf(saved) };
}
