// How each kind of program is compiled and linked.

/** @typedef {import("./kit.mjs").Host} Host */

/** The ones of cmake/portability/Compile.cmake, whose reports.c is in the kit. */
const PORTABILITY_CHECKS = "-fsanitize=float-cast-overflow,shift-exponent,signed-integer-overflow,integer-divide-by-zero";
/** Lets the development page notice an endless loop. */
const LOOP_GUARD = ["-fsanitize-coverage-type=3", "-fsanitize-coverage-trace-pc", "-fsanitize-coverage-no-prune"];
/** The second keeps the names of functions, which line tables alone leave out. */
const LINES_AND_NAMES = ["-gline-tables-only", "-fdebug-info-for-profiling"];
/** Address 0 is ordinary memory in wasm, so without the check a NULL pointer would go unnoticed. */
const DEBUGGING = ["-O0", ...LINES_AND_NAMES, "-fsanitize=null"];

/**
 * @param {Host} host
 * @param {boolean} audited
 */
export function optimisationFlags(host, audited) {
  if (host === "shipped") return ["-O2", "-DNDEBUG"];
  if (host === "development") return [...DEBUGGING, ...LOOP_GUARD.flatMap((flag) => ["-Xclang", flag])];
  return audited ? [...DEBUGGING, PORTABILITY_CHECKS] : DEBUGGING;
}

/**
 * What decides the meaning of a game's source, for the compiler and for editors.
 * @param {import("./project.mjs").Description} game
 * @param {import("./kit.mjs").Manifest} manifest
 * @param {{game: string, kit: string}} folders
 */
export function languageFlags(game, manifest, folders) {
  const own = ["", ...game.includeFolders].map((folder) => `-I${folders.game}/${folder}`);
  const target = ["--target=wasm32-unknown-emscripten", "-nostdinc", "-isystem", `${folders.kit}/sys`];
  return [...target, "-std=gnu17", `-I${folders.kit}/include`, ...own, ...game.flags, ...manifest.flags];
}

const MEMORY = ["-z", "stack-size=1048576", "--initial-heap=16777216", "--max-memory=2147483648"];

/** @param {Host} host */
export function linkFlags(host) {
  const common = ["--error-limit=0", "--no-entry", "--export-table", "--table-base=1", ...MEMORY];
  // With the stack first, an overflow traps. A shipped page does without, since it makes addresses longer.
  if (host !== "shipped") return [...common, "--stack-first"];
  return [...common, "--no-stack-first", "--global-base=1024", "--strip-all", "--compress-relocations", "-O2"];
}
