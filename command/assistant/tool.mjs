// What a tool is. The server and the command line both offer each one, from the same description.
import { z } from "./libraries.mjs";

/**
 * @typedef {object} Call
 * @property {import("./workspace.mjs").Workspace} workspace
 * @property {import("./live-game.mjs").LiveGame} game
 * @property {AbortSignal} signal
 * @property {(message: string) => void} onProgress
 */

/**
 * @template {import("zod").ZodRawShape} [Shape=any]
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} description
 * @property {Shape} options On the command line, the first may be given without its name.
 * @property {boolean} [onlyReads] It changes neither the run nor any file outside build/.
 * @property {boolean} [needsNoGame] It gets no Call.
 * @property {(options: import("zod").infer<import("zod").ZodObject<Shape>>, call: Call) => Promise<import("./answers.mjs").Answer>} run
 */

/**
 * Gives `run` the types of the options.
 * @template {import("zod").ZodRawShape} Shape
 * @param {Tool<Shape>} tool
 * @returns {Tool}
 */
export const defineTool = (tool) => /** @type {Tool} */ (tool);

const MAX_TEXT_LENGTH = 1000;
const MAX_LIST_LENGTH = 64;
export const LAST_TICK = 100_000_000;

/** @param {string} description */
export const text = (description) => z.string().max(MAX_TEXT_LENGTH).describe(description);
/** @param {string} description */
export const flag = (description) => z.boolean().describe(description);
/** @type {(least: number, most: number, description: string) => import("zod").ZodNumber} */
export const whole = (least, most, description) => z.number().int().min(least).max(most).describe(description);

/**
 * A list, which also takes one text alone.
 * @param {string} description
 */
export function texts(description) {
  const list = z.array(z.string().max(MAX_TEXT_LENGTH)).max(MAX_LIST_LENGTH);
  return z.preprocess((value) => (typeof value === "string" ? [value] : value), list).describe(description);
}
