// The game's folder: finding it, reading it, and following its changes.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isStray, toText } from "./build/bytes.mjs";
import { describeGame } from "./build/project.mjs";
import { Refusal } from "./errors.mjs";
import { listFiles } from "./files.mjs";

/** Other files are read in case a source includes them, unless they are too large for that. */
const MAX_INCLUDED_BYTES = 16 << 20;
const MAX_ASSET_BYTES = 1 << 30;
/** Editors write a file in several steps. */
const SETTLE_MS = 20;

/** The game in or above the current folder. */
export function findGameFolder() {
  for (let folder = fs.realpathSync("."); ; folder = path.dirname(folder)) {
    const list = path.join(folder, "CMakeLists.txt");
    if (fs.existsSync(list) && /find_package\s*\(\s*Jounce/i.test(fs.readFileSync(list, "utf8"))) return folder;
    if (folder === path.dirname(folder)) break;
  }
  throw new Refusal(
    "there is no game here: no CMakeLists.txt in or above this folder has find_package(Jounce). Make one with `jounce new NAME`",
  );
}

/** @param {string} name A path from the game's folder. */
const isIgnored = (name) => isStray(name) || /^(build|export|node_modules|compile_commands\.json)(\/|$)/.test(name);

/**
 * A text that changes whenever a file that may go into the game does.
 * @param {string} folder
 */
export function stampGameFiles(folder) {
  const digest = createHash("sha256");
  for (const [name, { size, mtimeMs, ctimeMs }] of listFiles(folder, isIgnored)) {
    if (!name.endsWith(".replay")) digest.update(JSON.stringify([name, size, mtimeMs, ctimeMs]));
  }
  return digest.digest("hex").slice(0, 16);
}

/**
 * Returns a function that reads the game as it is now. A file that has not changed keeps its bytes, and so
 * is not digested again.
 * @param {string} folder
 * @returns {() => import("./build/project.mjs").Game}
 */
export function gameReader(folder) {
  /** @type {Map<string, {stamp: string, bytes: Uint8Array}>} */
  let known = new Map();
  return () => {
    const listing = listFiles(folder, isIgnored);
    const description = describeGame(toText(fs.readFileSync(path.join(folder, "CMakeLists.txt"))), [...listing.keys()]);
    const needed = new Set([...description.sources, ...description.assets, ...description.tests.flatMap((test) => test.sources)]);
    const before = known;
    known = new Map();
    for (const [name, { size, mtimeMs, ctimeMs, ino }] of listing) {
      if (!needed.has(name) && size > MAX_INCLUDED_BYTES) continue;
      if (size > MAX_ASSET_BYTES) throw new Refusal(`${name} is too large: a game's file may have 1 GiB`);
      const stamp = [size, mtimeMs, ctimeMs, ino].join();
      const kept = before.get(name);
      known.set(name, kept?.stamp === stamp ? kept : { stamp, bytes: fs.readFileSync(path.join(folder, name)) });
    }
    return { ...description, files: new Map(Array.from(known, ([name, { bytes }]) => [name, bytes])) };
  };
}

/**
 * Yields at once, and then whenever files have changed since it last did.
 * @param {string} folder
 */
export async function* changesIn(folder) {
  const { watch } = await import("chokidar");
  /** @param {string} file */
  const ignored = (file) => file.endsWith(".replay") || isIgnored(path.relative(folder, file).replaceAll(path.sep, "/"));
  const watcher = watch(folder, { ignored, ignoreInitial: true, atomic: false });
  let isStale = true;
  let wake = () => {};
  /** @type {NodeJS.Timeout | undefined} */
  let settling;
  // Raw events, because the others leave out a second save that comes soon after the first.
  for (const event of /** @type {const} */ (["all", "raw"])) {
    watcher.on(event, (/** @type {unknown} */ _kind, /** @type {string | null} */ file) => {
      if (event === "raw" && (!file || ignored(path.join(folder, file)))) return;
      clearTimeout(settling);
      settling = setTimeout(() => {
        isStale = true;
        wake();
      }, SETTLE_MS);
    });
  }
  watcher.on("error", (error) => console.error("jounce: some changes may go unnoticed:", String(error)));
  await new Promise((resolve) => watcher.once("ready", () => resolve(null)));
  try {
    for (;;) {
      if (!isStale) await new Promise((resolve) => (wake = () => resolve(null)));
      isStale = false;
      yield;
    }
  } finally {
    await watcher.close();
  }
}
