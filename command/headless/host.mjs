// node host.mjs SCRIPT WASM ARGUMENTS...: runs a program that was linked for Emscripten's SCRIPT. A trap
// or Ctrl+C becomes the signal that it would be natively, so that a game still leaves its replay.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import vm from "node:vm";
import { describeFrames } from "../build/traps.mjs";

/** As musl numbers them. */
const [SIGINT, SIGABRT] = [2, 6];
const STACK_BYTES = 1 << 20;

/** The engine's own words for what V8 and Emscripten report. */
const CAUSES = /** @type {const} */ ([
  [/Assertion failed: (a NULL pointer is used)/, "$1"],
  [/Assertion failed: (.*), at: /, "the assertion $1 failed"],
  [/^Aborted/, "abort was called"],
  [/unreachable/, "a trap was reached"],
  [/call stack size/, "the stack overflowed, as by endless recursion"],
  [/out of bounds/, "memory was accessed out of bounds, or the stack overflowed"],
  [/null function|signature mismatch/, "a function pointer is NULL, or has the wrong type"],
]);

/** @param {Error} error */
function describeCause({ message }) {
  for (const [pattern, words] of CAUSES) {
    const match = pattern.exec(message);
    if (match) return words.replace("$1", () => match[1]);
  }
  return message;
}

/**
 * The C library knows only POSIX paths. Node takes those on Windows too, as being on the current drive.
 * @param {string} word
 */
function withPosixPath(word) {
  const [, option = "", value] = /** @type {RegExpExecArray} */ (/^(--[\w-]+=)?(.*)$/s.exec(word));
  const name = path.isAbsolute(value) ? path.relative(".", value) : value;
  return option + name.replaceAll("\\", "/");
}

const [script, wasmFile, ...words] = process.argv.slice(2);
const wasm = fs.readFileSync(wasmFile);
const isWindows = process.platform === "win32";
Error.stackTraceLimit = 100;

/** @type {Record<string, Function>} */
let exported = {};
const program = await createRequire(import.meta.url)(script)({
  noInitialRun: true,
  thisProgram: path.basename(wasmFile, ".wasm"),
  // The host says better what an abort was.
  printErr: (/** @type {string} */ line) => line.startsWith("Aborted(") || console.error(line),
  /** @type {(imports: WebAssembly.Imports, done: (instance: object) => void) => void} */
  instantiateWasm(imports, done) {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm), imports);
    exported = /** @type {Record<string, Function>} */ (exports);
    // A `main` with no parameters has another name.
    done({ exports: { __main_argc_argv: exports.main, ...exports } });
  },
});
if (isWindows) program.FS.cwd = () => process.cwd().slice(path.parse(process.cwd()).root.length - 1).replaceAll("\\", "/");

/** @param {number} signal */
function raise(signal) {
  try {
    // What the signal's handler needs is near the top of the stack, and an overflow may have left no room.
    const current = exported.emscripten_stack_get_current();
    if (current < STACK_BYTES / 8 || current > STACK_BYTES) exported._emscripten_stack_restore(STACK_BYTES / 8);
    exported.raise(signal);
  } catch {
    // A handler ends the program by throwing.
  }
}

try {
  const main = () => program.callMain(isWindows ? words.map(withPosixPath) : words);
  vm.runInNewContext("main()", { main }, { breakOnSigint: true, displayErrors: false });
} catch (thrown) {
  const error = /** @type {NodeJS.ErrnoException} */ (thrown);
  const signal = error.code === "ERR_SCRIPT_EXECUTION_INTERRUPTED" ? SIGINT : SIGABRT;
  if (signal === SIGABRT) {
    const { createPackagedBuilder } = await import("../packaged/compiler.mjs");
    const frames = await createPackagedBuilder().explainTrap(wasm, error.stack ?? "");
    const place = frames[0] ? `${frames[0].file}:${frames[0].line}: ` : "";
    process.stderr.write(`${place}error: ${describeCause(error)}\n${describeFrames(frames)}`);
  }
  raise(signal);
  process.exitCode = 128 + signal;
}
