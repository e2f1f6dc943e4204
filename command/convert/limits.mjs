// What a conversion may cost. The sizes are the engine's own limits, checked here before anything is decoded.
import vm from "node:vm";

export const MIB = 1 << 20;
export const MAX_MODEL_BYTES = 256 * MIB;
const MAX_DECODING_SECONDS = 30;

/** Says what is wrong with a file. Whoever catches it adds the file's name. */
export class BadFile extends Error {}

/**
 * @param {string} what
 * @param {number} bytes
 * @param {number} limit
 */
export function checkSize(what, bytes, limit) {
  if (bytes > limit) throw new BadFile(`${what} is too large: ${bytes} bytes, where the limit is ${limit / MIB} MiB`);
}

/**
 * For decoders whose work no header bounds, such as a font's programs.
 * @template T
 * @param {() => T} decode
 * @returns {T}
 */
export function withTimeLimit(decode) {
  try {
    return vm.runInNewContext("decode()", { decode }, { timeout: MAX_DECODING_SECONDS * 1000, displayErrors: false });
  } catch (error) {
    if (Object(error).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new BadFile(`decoding it takes more than ${MAX_DECODING_SECONDS} seconds`);
  }
}

/**
 * Says where a failure happened. Decoders throw all sorts of things at damaged input.
 * @template T
 * @param {string} place
 * @param {() => T | Promise<T>} work
 */
export async function within(place, work) {
  try {
    return await work();
  } catch (error) {
    if (Object(error).code === "ERR_MODULE_NOT_FOUND") {
      throw new BadFile(`${place}: its decoder is missing; install jounce again, or in a checkout run \`make setup\``, { cause: error });
    }
    const cause = error instanceof BadFile ? error.message : `it is damaged (${Object(error).message ?? error})`;
    throw new BadFile(`${place}: ${cause}`, { cause: error });
  }
}
