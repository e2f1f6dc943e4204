// From the stack of a wasm trap to C functions, files and lines.
import { toText } from "./bytes.mjs";

/** @typedef {{name: string, file: string, line: number}} Frame Of the game's own code. */

const CODE_SECTION = 10;
const MAX_FRAMES = 100;

/**
 * Debug information counts addresses from there, and stacks from the start of the file.
 * @param {Uint8Array} wasm
 */
function findCodeSection(wasm) {
  for (let offset = 8; offset < wasm.length; ) {
    const id = wasm[offset++];
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      size += (wasm[offset] & 0x7f) * 2 ** shift;
      more = wasm[offset++] >= 0x80;
    }
    if (id === CODE_SECTION) return offset;
    offset += size;
  }
  return 0;
}

/**
 * @param {(command: string[], folders: import("./llvm.mjs").Folders) => Promise<import("./llvm.mjs").Result>} run
 * @param {Uint8Array} wasm
 * @param {string} stack As V8 and Firefox write it. WebKit's has no addresses, and gives no frames.
 * @returns {Promise<Frame[]>} The innermost first.
 */
export async function locateFrames(run, wasm, stack) {
  const start = findCodeSection(wasm);
  const offsets = Array.from(stack.matchAll(/wasm-function\[\d+\]:(0x[\da-f]{1,8})\b/g), (match) => Number(match[1]));
  const addresses = offsets.filter((offset) => offset >= start).map((offset) => String(offset - start));
  if (addresses.length === 0) return [];
  const command = ["symbolizer", "--output-style=JSON", "--functions=short", "-e", "/objects/game.wasm", ...addresses.slice(0, MAX_FRAMES)];
  const { output } = await run(command, { objects: new Map([["game.wasm", wasm]]) });
  /** @type {{Symbol?: {FunctionName: string, FileName: string, Line: number}[]}[]} */
  const answers = JSON.parse(toText(output));
  return answers
    .flatMap((answer) => answer.Symbol ?? [])
    .filter((symbol) => symbol.FileName && symbol.Line > 0)
    .map((symbol) => ({ name: symbol.FunctionName, file: symbol.FileName.replace(/^[./]+/, ""), line: symbol.Line }))
    .filter((frame) => !frame.file.startsWith("kit/"));
}

/** @param {Frame[]} frames */
export function describeFrames(frames) {
  const MAX_SHOWN = 12;
  // A recursion's frames are shown once.
  const lines = [...new Set(frames.map(({ name, file, line }) => `  ${name ? `in ${name} ` : ""}at ${file}:${line}\n`))];
  return lines.slice(0, MAX_SHOWN).join("") + (lines.length > MAX_SHOWN ? "  and so on\n" : "");
}
