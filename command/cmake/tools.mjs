// The tools that the SDK's builds need. One that is not on PATH is fetched from conda-forge, once.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Refusal } from "../errors.mjs";
import { remove } from "../files.mjs";
import { sharedPath } from "../installation.mjs";
import { captureProgram, findProgram } from "../programs.mjs";

const OLDEST_EMSCRIPTEN = 4;

/**
 * @typedef {object} Environment
 * @property {string} name Of the conda package.
 * @property {string} wanted What a person could install instead.
 * @property {string[]} programs Only these go on PATH, so that its linker and libraries stay out of the way.
 */

/** @type {Environment[]} */
const ENVIRONMENTS = [
  { name: "cmake", wanted: "CMake 3.25 or later", programs: ["cmake", "ctest"] },
  { name: "ninja", wanted: "Ninja", programs: ["ninja"] },
  { name: "emscripten", wanted: "Emscripten 4 or later", programs: ["emcc", "python3", "node"] },
];
const BINARYEN = { name: "binaryen", wanted: "Emscripten through emsdk", programs: [] };

function cacheFolder() {
  const cache = process.env.XDG_CACHE_HOME ?? "";
  return path.join(path.isAbsolute(cache) ? cache : path.join(os.homedir(), ".cache"), "jounce");
}

/**
 * @param {Environment} environment
 * @param {string} pin
 * @param {string} prefix
 */
async function fetchEnvironment({ wanted, programs }, pin, prefix) {
  const conda = ["micromamba", "mamba", "conda"].map(findProgram).find(Boolean);
  if (!conda) {
    throw new Refusal(`this needs ${wanted}. Put it on PATH; or install micromamba, mamba or conda, and jounce will fetch it from conda-forge`);
  }
  console.error(`Fetching ${pin} from conda-forge into ${prefix}, once.`);
  remove(prefix);
  const env = { MAMBA_ROOT_PREFIX: path.join(cacheFolder(), "mamba"), ...process.env };
  const command = [conda, "create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", pin];
  const { status, all } = await captureProgram(command, { env });
  fs.writeFileSync(`${prefix}.log`, all);
  if (status !== 0) throw new Refusal(`${pin} could not be fetched; ${prefix}.log says why. Try again, or put ${wanted} on PATH`);
  fs.mkdirSync(path.join(prefix, "chosen"), { recursive: true });
  for (const program of programs) fs.symlinkSync(`../bin/${program}`, path.join(prefix, "chosen", program));
  fs.writeFileSync(path.join(prefix, "jounce-stamp"), prefix);
}

/**
 * Returns the environment's folder.
 * @param {Environment} environment
 */
async function needEnvironment(environment) {
  const pins = fs.readFileSync(sharedPath("tool-versions.txt"), "utf8").split("\n");
  const pin = /** @type {string} */ (pins.find((line) => line.startsWith(`${environment.name}=`)));
  const prefix = path.join(cacheFolder(), pin.replace("=", "-"));
  // An environment holds its own path, so one that has been moved counts as not installed.
  const stamp = path.join(prefix, "jounce-stamp");
  const isInstalled = () => fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === prefix;
  if (isInstalled()) return prefix;

  fs.mkdirSync(cacheFolder(), { recursive: true });
  const { lock } = await import("proper-lockfile");
  const unlock = await lock(prefix, { realpath: false, retries: { forever: true, maxTimeout: 1000 } });
  try {
    // Another command may have fetched it while this one waited.
    if (!isInstalled()) await fetchEnvironment(environment, pin, prefix);
  } finally {
    await unlock();
  }
  return prefix;
}

/** @param {string} emcc */
function isRecentEmscripten(emcc) {
  const file = path.join(fs.realpathSync(emcc), "../emscripten-version.txt");
  return fs.existsSync(file) && parseInt(fs.readFileSync(file, "utf8").replace('"', "")) >= OLDEST_EMSCRIPTEN;
}

/** @param {string} name */
export async function needTool(name) {
  let program = findProgram(name);
  if (!program || (name === "emcc" && !isRecentEmscripten(program))) {
    const environment = /** @type {Environment} */ (ENVIRONMENTS.find(({ programs }) => programs.includes(name)));
    const chosen = path.join(await needEnvironment(environment), "chosen");
    process.env.PATH = `${chosen}:${process.env.PATH ?? ""}`;
    program = path.join(chosen, name);
  }
  // conda-forge's Emscripten brings an older Binaryen, with which it cannot link at -O3.
  if (name === "emcc" && fs.existsSync(path.join(fs.realpathSync(program), "../../../conda-meta"))) {
    process.env.EM_BINARYEN_ROOT ??= await needEnvironment(BINARYEN);
  }
  return program;
}

export function needCCompiler() {
  if (process.env.CC || ["cc", "gcc", "clang"].some(findProgram)) return;
  throw new Refusal("this needs a C compiler. On Debian or Ubuntu: sudo apt-get install gcc libc6-dev");
}
