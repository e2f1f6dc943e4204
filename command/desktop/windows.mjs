// Builds a game for Windows, on any system: zig compiles its C, and links that with the prebuilt
// engine that cmake/WindowsKit.cmake gathers.
import fs from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { BuildError, Refusal } from "../errors.mjs";
import { readTree, remove, writeTree } from "../files.mjs";
import { captureProgram } from "../programs.mjs";
import { findZig } from "./zig.mjs";

/**
 * @typedef {object} WindowsGame
 * @property {string} name
 * @property {boolean} physics
 * @property {string[]} sources C files, relative to the game's folder.
 * @property {string[]} flags The author's own.
 */

// These are what `zig cc` gives its Clang and its LLD. It is not used itself, since it would spend minutes
// building the C runtime that the kit has ready.
const TARGET = ["--target=x86_64-unknown-windows-gnu", "-D__MSVCRT_VERSION__=0xE00", "-D_WIN32_WINNT=0x0a00", "-D__CRT__NO_INLINE"];
const LINK = ["-lldmingw", "-machine:x64", "-stack:16777216", "-brepro", "-alternatename:__image_base__=__ImageBase"];

const COMPILE = [...TARGET, "--no-default-config", "-nostdinc", "-std=gnu17", "-O2", "-DNDEBUG"];

/** @param {string} kitFolder */
function readEngineFlags(kitFolder) {
  const file = path.join(kitFolder, "flags.txt");
  if (!fs.existsSync(file)) {
    throw new Refusal(`${file} is missing, so this copy of Jounce cannot export for Windows. Install one that \`make package\` made`);
  }
  return fs.readFileSync(file, "utf8").trim().split("\n");
}

/** @param {string} folder */
const filesIn = (folder) => fs.readdirSync(folder).sort().map((name) => path.resolve(folder, name));

/**
 * The compiler would take a name that starts with - or @ for an option.
 * @param {string} source
 */
const asFileName = (source) => (/^[-@]/.test(source) ? `./${source}` : source);

/**
 * Runs the commands side by side, and passes on their warnings. If any fails, all that they said is the error.
 * @param {{command: string[], folder: string}[]} jobs
 */
async function runAll(jobs) {
  const waiting = jobs.entries();
  const messages = jobs.map(() => "");
  let failed = false;
  async function work() {
    for (const [index, { command, folder }] of waiting) {
      const { status, all } = await captureProgram(command, { cwd: folder });
      messages[index] = all || (status === 0 ? "" : `${command[0]} ended with status ${status}\n`);
      failed ||= status !== 0;
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed) throw new BuildError(messages.join(""));
  process.stderr.write(messages.join(""));
}

/**
 * @param {object} job
 * @param {WindowsGame} job.game
 * @param {string} job.folder The game's.
 * @param {string} job.buildFolder For this function's own files. It is made if need be.
 * @param {string} job.kitFolder What `scripts/windows --kit` makes.
 * @param {string} job.includeFolder Has jounce.h.
 * @param {Map<string, Uint8Array>} job.bundleFiles bundle.c, and all that it includes or embeds.
 * @returns {Promise<Map<string, Uint8Array>>} NAME.exe, and licences/ with those of SDL and the C runtime.
 */
export async function buildForWindows({ game, folder, buildFolder, kitFolder, includeFolder, bundleFiles }) {
  const engineFlags = readEngineFlags(kitFolder);
  const zig = await findZig();
  const headers = [...zig.headerFolders.flatMap((system) => ["-isystem", system]), `-I${path.resolve(includeFolder)}`, "-I."];
  const compile = [zig.program, "clang", ...COMPILE, ...headers, "-c"];

  // A folder of its own, so that two exports at once do not mix their files.
  fs.mkdirSync(buildFolder, { recursive: true });
  const work = fs.mkdtempSync(path.resolve(buildFolder, "export-"));
  try {
    writeTree(work, bundleFiles);
    const objects = game.sources.map((source, index) => `${index}-${path.basename(source)}.obj`);
    await runAll([
      ...game.sources.map((source, index) => ({
        command: [...compile, ...game.flags, ...engineFlags, asFileName(source), "-o", path.join(work, objects[index])],
        folder,
      })),
      { command: [...compile, "-Wno-c23-extensions", "bundle.c", "-o", "bundle.obj"], folder: work },
    ]);

    const parts = ["engine", game.physics ? "with-physics" : "without-physics", "runtime"];
    const engine = parts.flatMap((part) => filesIn(path.join(kitFolder, part)));
    await runAll([{ command: [zig.program, "lld-link", ...LINK, "-out:game.exe", ...objects, "bundle.obj", ...engine], folder: work }]);

    /** @type {Map<string, Uint8Array>} */
    const files = new Map([[`${game.name}.exe`, fs.readFileSync(path.join(work, "game.exe"))]]);
    for (const [name, text] of readTree(path.join(kitFolder, "licences"))) files.set(`licences/${name}`, text);
    return files;
  } finally {
    remove(work);
  }
}
