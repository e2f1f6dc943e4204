// All the tools, and what each call of one has in common.
import { BuildError, Refusal } from "../errors.mjs";
import { clip, GameFailure, joinLines } from "./answers.mjs";
import { LiveGame } from "./live-game.mjs";
import { build, docs, test } from "./tools/building.mjs";
import { look } from "./tools/look.mjs";
import { click, rewind, start, state, type } from "./tools/playing.mjs";
import { keep, search, shrink } from "./tools/searching.mjs";
import { step } from "./tools/step.mjs";
import { Workspace } from "./workspace.mjs";

/** @typedef {{text: string, picture?: Uint8Array, status: number}} Outcome The status is as the command's exit status. */

export const TOOLS = [docs, build, start, step, click, type, rewind, state, look, search, shrink, keep, test];

export class Toolbox {
  /** @type {LiveGame | undefined} */
  #game;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * Calls take turns, in the order in which they come.
   * @param {import("./tool.mjs").Tool} tool
   * @param {any} options
   * @param {Pick<import("./tool.mjs").Call, "signal" | "onProgress">} caller
   */
  call(tool, options, caller) {
    const outcome = this.#queue.then(() => this.#run(tool, options, caller));
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  /**
   * @param {import("./tool.mjs").Tool} tool
   * @param {any} options
   * @param {Pick<import("./tool.mjs").Call, "signal" | "onProgress">} caller
   * @returns {Promise<Outcome>}
   */
  async #run(tool, options, caller) {
    const cancel = () => this.#game?.stop();
    caller.signal.addEventListener("abort", cancel);
    /** @type {Outcome} */
    let outcome;
    try {
      if (caller.signal.aborted) throw new Refusal("the call was cancelled");
      if (!tool.needsNoGame) this.#game ??= new LiveGame(await Workspace.open());
      const call = /** @type {import("./tool.mjs").Call} */ ({ ...caller, game: this.#game, workspace: this.#game?.workspace });
      const { text, picture, failed } = await tool.run(options, call);
      outcome = { text, picture, status: failed ? 1 : 0 };
    } catch (error) {
      outcome = this.#explain(error);
    } finally {
      caller.signal.removeEventListener("abort", cancel);
    }
    return { ...outcome, text: joinLines(this.#game?.takeNews(), outcome.text) };
  }

  /**
   * @param {unknown} error
   * @returns {Outcome}
   */
  #explain(error) {
    const isExpected = [BuildError, GameFailure, Refusal].some((kind) => error instanceof kind);
    if (!(error instanceof Error && (isExpected || "syscall" in error))) throw error;
    const text = clip(this.#game?.workspace.shorten(error.message) ?? error.message);
    if (error instanceof BuildError) return { text: `The build failed:\n${text}`, status: 1 };
    return { text, status: error instanceof GameFailure ? 1 : 2 };
  }

  /** Stops the game once the calls have ended. */
  async finish() {
    await this.#queue;
    await this.#game?.stop();
  }
}
