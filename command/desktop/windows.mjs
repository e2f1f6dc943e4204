// Builds a game for Windows, on any system: zig compiles its C, and links that with the prebuilt
// engine that cmake/WindowsKit.cmake gathers.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { BuildError, Refusal } from "../errors.mjs";
import { findZig } from "./zig.mjs";

/**
 * @typedef {object} WindowsGame
 * @property {string} name
 * @property {boolean} physics
 * @property {string[]} sources C files, relative to the game's folder.
 * @property {string[]} flags The author's own.
 */

/** cmake/toolchains/Windows.cmake has the same, so that zig builds only one C runtime. */
const COMPILE = ["cc", "-target", "x86_64-windows-gnu", "-O2", "-s", "-std=gnu17", "-DNDEBUG"];

/**
 * @param {string} kitFolder
 * @returns {{compileFlags: string[], linkFlags: string[]}}
 */
function readKit(kitFolder) {
  const file = path.join(kitFolder, "kit.json");
  if (!fs.existsSync(file)) {
    throw new Refusal(
      `${file} is missing, so this copy of Jounce cannot export for Windows.\n` +
        "Install one that `make package` made, or in the engine's own folder run `scripts/windows --kit`.",
    );
  }
  return JSON.parse(fs.readFileSync(file, "utf8"));
}

/** @param {string} folder */
const filesIn = (folder) => fs.readdirSync(folder).sort().map((name) => path.resolve(folder, name));

/**
 * The compiler would take a name that starts with - or @ for an option.
 * @param {string} source
 */
const asFileName = (source) => (/^[-@]/.test(source) ? `./${source}` : source);

/**
 * @param {string} zig
 * @param {string[]} words
 * @param {string} folder To run in.
 * @param {string} buildFolder
 */
async function runZig(zig, words, folder, buildFolder) {
  // Only the C runtime, which all games share, goes in zig's global cache.
  const env = { ...process.env, ZIG_LOCAL_CACHE_DIR: path.resolve(buildFolder, "zig-cache") };
  try {
    await promisify(execFile)(zig, words, { cwd: folder, env, maxBuffer: Infinity });
  } catch (error) {
    const { code, signal, stderr } = /** @type {import("node:child_process").ExecFileException} */ (error);
    if (typeof code === "number") throw new BuildError(stderr || `${zig} ended with status ${code}`);
    const wayOn = process.env.JOUNCE_ZIG
      ? "Set JOUNCE_ZIG to the path of the program zig, or unset it to have zig downloaded."
      : `Try again, or delete ${path.dirname(zig)} to have it downloaded afresh.`;
    throw new Refusal(`${zig} could not be run to its end (${code ?? signal}).\n${wayOn}`);
  }
}

/**
 * @param {object} job
 * @param {WindowsGame} job.game
 * @param {string} job.folder The game's.
 * @param {string} job.buildFolder For this function's own files. It is made if need be.
 * @param {string} job.kitFolder What `scripts/windows --kit` makes.
 * @param {string} job.includeFolder Has jounce.h.
 * @param {Map<string, Uint8Array>} job.bundleFiles bundle.c, and all that it embeds.
 * @returns {Promise<Map<string, Uint8Array>>} NAME.exe, and licences/ with those of SDL and the C runtime.
 */
export async function buildForWindows({ game, folder, buildFolder, kitFolder, includeFolder, bundleFiles }) {
  const kit = readKit(kitFolder);
  const zig = await findZig();
  const compile = [...COMPILE, `-I${path.resolve(includeFolder)}`];

  const bundleFolder = path.resolve(buildFolder, "bundle");
  fs.rmSync(bundleFolder, { recursive: true, force: true });
  for (const [name, bytes] of bundleFiles) {
    const file = path.join(bundleFolder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, bytes);
  }
  const bundle = path.join(bundleFolder, "bundle.obj");
  const bundleFlags = ["-Wno-c23-extensions", `-I${path.resolve(kitFolder, "include")}`];
  await runZig(zig, [...compile, ...bundleFlags, "-c", "bundle.c", "-o", bundle], bundleFolder, buildFolder);

  console.error("Building for Windows. The first time, zig also builds its C runtime, which takes a minute or two.");
  const program = path.resolve(buildFolder, `${game.name}.exe`);
  const sources = ["-I.", ...game.flags, ...kit.compileFlags, ...game.sources.map(asFileName)];
  const parts = ["engine", game.physics ? "with-physics" : "without-physics"];
  const engine = parts.flatMap((part) => filesIn(path.join(kitFolder, part)));
  await runZig(zig, [...compile, ...sources, bundle, ...engine, ...kit.linkFlags, "-o", program], folder, buildFolder);

  const files = new Map([[`${game.name}.exe`, fs.readFileSync(program)]]);
  for (const licence of filesIn(path.join(kitFolder, "licences"))) {
    files.set(`licences/${path.basename(licence)}`, fs.readFileSync(licence));
  }
  return files;
}
