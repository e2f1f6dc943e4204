// Runs the programs of @yowasp/clang, which is LLVM compiled to wasm, on files in memory.
import { BuildError } from "../errors.mjs";
import { concatenate, toText } from "./bytes.mjs";

/**
 * @typedef {typeof import("@yowasp/clang")} Package
 * @typedef {import("@yowasp/clang").Tree} Tree
 * @typedef {Record<string, import("./bytes.mjs").Files>} Folders Each is put at the top of the file system.
 * @typedef {{output: Uint8Array, messages: string}} Result
 */

/** The folders' names are left out of messages, so that a game's files read as they do on disk. */
const FOLDER_PREFIX = /(?<![\w./])\/(game|objects|kit)\//g;

/** @param {Folders} folders */
function toTree(folders) {
  /** @type {Tree} */
  const root = { tmp: {} };
  for (const [top, files] of Object.entries(folders)) {
    for (const [path, bytes] of files) {
      const names = [top, ...path.split("/")];
      const name = /** @type {string} */ (names.pop());
      let folder = root;
      for (const part of names) folder = /** @type {Tree} */ (folder[part] ??= Object.create(null));
      folder[name] = bytes;
    }
  }
  return root;
}

/**
 * Programs write their product to standard output, because the package copies a whole file each time
 * that a piece is added to it.
 * @param {Package} llvm
 * @param {string[]} command
 * @param {Folders} folders
 * @returns {Promise<Result>}
 * @throws {BuildError} If the program fails.
 */
export async function runLlvm(llvm, command, folders) {
  /** @type {Uint8Array[][]} */
  const [output, errors] = [[], []];
  /** @type {(pieces: Uint8Array[]) => import("@yowasp/clang").OutputStream} */
  const collect = (pieces) => (bytes) => bytes && pieces.push(bytes.slice());
  const options = { stdout: collect(output), stderr: collect(errors), decodeASCII: false };
  const readMessages = async () => toText(await concatenate(errors)).replace(FOLDER_PREFIX, "");
  await llvm.runLLVM(undefined, {}, { fetchProgress() {} }); // Loads LLVM, if need be, without printing.
  try {
    const [program, ...words] = command;
    if (program === "clang") await llvm.commands.clang(words, toTree(folders), options);
    else await llvm.runLLVM(command, toTree(folders), options);
  } catch (error) {
    if (error instanceof llvm.Exit) throw new BuildError(await readMessages());
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    const cause = `${command[0]} ran out of memory or stack (${error.message}). Split up the largest function, table or file`;
    throw new BuildError(`${await readMessages()}error: ${cause}\n`);
  }
  return { output: await concatenate(output), messages: await readMessages() };
}
