// Finds zig, the compiler of Windows exports, and fetches it when it is first needed.
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { unzipSync } from "fflate";
import { Refusal } from "../errors.mjs";
import { remove } from "../files.mjs";
import { findProgram, isProgram } from "../programs.mjs";
import { findWheel, ZIG_VERSION } from "./zig-wheels.mjs";

/** @typedef {import("./zig-wheels.mjs").Wheel} Wheel */

const PROGRAM = process.platform === "win32" ? "zig.exe" : "zig";
const WHEEL_ROOT = "ziglang/";
/** Clang's own headers and MinGW's, in zig's library folder. The rest of that is not unpacked. */
const HEADER_FOLDERS = ["include", "libc/include/any-windows-any"];
const DRAFT_PREFIX = "unpacking-";
const DAY_MS = 24 * 60 * 60 * 1000;
const OWN_ZIG = `install zig ${ZIG_VERSION} from https://ziglang.org and set JOUNCE_ZIG to the program's path`;

/** @param {unknown} error */
function causeOf(error) {
  const { message, cause } = /** @type {Error} */ (error);
  return cause instanceof Error && cause.message ? cause.message : message;
}

function findCacheFolder() {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME && path.isAbsolute(XDG_CACHE_HOME)) return path.join(XDG_CACHE_HOME, "jounce");
  if (process.platform === "win32" && LOCALAPPDATA) return path.join(LOCALAPPDATA, "jounce");
  return path.join(os.homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "jounce");
}

/** @param {Wheel} wheel */
async function download({ url, sha256 }) {
  /** @param {string} cause */
  const refuse = (cause) =>
    new Refusal(
      `zig, which a Windows export needs, could not be downloaded from ${url}: ${cause}.\n` +
        `Check the connection and try again, or ${OWN_ZIG}`,
    );
  let bytes;
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw refuse(causeOf(error));
  }
  const digest = createHash("sha256").update(bytes).digest("hex");
  if (digest !== sha256) throw refuse(`what came has the SHA-256 ${digest}, not ${sha256}, so it was thrown away`);
  return bytes;
}

/**
 * @param {Uint8Array} wheel
 * @param {string} folder
 */
function unpack(wheel, folder) {
  /** @param {string} name */
  const isHeader = (name) => !name.endsWith("/") && HEADER_FOLDERS.some((headers) => name.startsWith(`${WHEEL_ROOT}lib/${headers}/`));
  /** @param {{name: string}} entry */
  const filter = ({ name }) => name === WHEEL_ROOT + PROGRAM || isHeader(name);
  for (const [name, bytes] of Object.entries(unzipSync(wheel, { filter }))) {
    const file = path.join(folder, name.slice(WHEEL_ROOT.length));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, bytes);
  }
  fs.chmodSync(path.join(folder, PROGRAM), 0o755);
}

/**
 * A command that is killed leaves its draft. A recent one may belong to a command that still runs.
 * @param {string} cacheFolder
 */
function removeAbandonedDrafts(cacheFolder) {
  for (const name of fs.readdirSync(cacheFolder)) {
    if (!name.startsWith(DRAFT_PREFIX)) continue;
    const draft = path.join(cacheFolder, name);
    const status = fs.statSync(draft, { throwIfNoEntry: false });
    if (status && Date.now() - status.mtimeMs > DAY_MS) remove(draft);
  }
}

/**
 * Another command may get there first, and its copy is as good. On Windows, a virus scanner can keep
 * a folder of new files from being renamed for a while.
 * @param {string} draft
 * @param {string} folder
 */
async function putInPlace(draft, folder) {
  for (let triesLeft = process.platform === "win32" ? 60 : 1; ; await sleep(500)) {
    try {
      return fs.renameSync(draft, folder);
    } catch (error) {
      if (fs.existsSync(path.join(folder, PROGRAM))) return;
      if (--triesLeft === 0) throw error;
    }
  }
}

/**
 * The folder gets its name only once it is whole, so an interrupted command leaves no broken zig.
 * @param {Wheel} wheel
 * @param {string} cacheFolder
 * @returns {Promise<string>} The program's path.
 */
export async function installZig(wheel, cacheFolder) {
  const folder = path.join(cacheFolder, `zig-${ZIG_VERSION}-${wheel.sha256.slice(0, 8)}`);
  const program = path.join(folder, PROGRAM);
  const wasUnpacked = fs.existsSync(folder);
  if (fs.existsSync(program)) return program;

  let draft;
  try {
    if (wasUnpacked) remove(folder); // Its program has been deleted.
    fs.mkdirSync(cacheFolder, { recursive: true });
    removeAbandonedDrafts(cacheFolder);
    draft = fs.mkdtempSync(path.join(cacheFolder, DRAFT_PREFIX));
    console.error(`Downloading zig ${ZIG_VERSION} (100 MB, once) into ${cacheFolder}`);
    unpack(await download(wheel), draft);
    await putInPlace(draft, folder);
    return program;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      `zig could not be unpacked into ${cacheFolder}: ${causeOf(error)}.\n` +
        "It needs 300 MB there. Make room, or set XDG_CACHE_HOME to another folder",
    );
  } finally {
    if (draft) remove(draft);
  }
}

/** @param {string} name A path, or a name on PATH. */
function findNamedZig(name) {
  const program = path.basename(name) === name ? findProgram(name === "zig" ? PROGRAM : name) : name;
  if (program && isProgram(program)) return program;
  throw new Refusal(`JOUNCE_ZIG is "${name}", which is no program. Set it to zig's path, or unset it to have zig downloaded`);
}

function fetchZig() {
  const wheel = findWheel(process.platform, process.arch);
  if (!wheel) throw new Refusal(`Jounce has no zig for ${process.platform} on ${process.arch}, so ${OWN_ZIG}`);
  return installZig(wheel, findCacheFolder());
}

/** @returns {Promise<{program: string, headerFolders: string[]}>} */
export async function findZig() {
  const named = process.env.JOUNCE_ZIG;
  const program = fs.realpathSync(named ? findNamedZig(named) : await fetchZig());
  // The library is beside the program in zig's own archives, and in lib/zig/ in a system's package.
  for (const library of ["lib", "../lib/zig"]) {
    const headerFolders = HEADER_FOLDERS.map((headers) => path.join(path.dirname(program), library, headers));
    if (headerFolders.every((headers) => fs.existsSync(headers))) return { program, headerFolders };
  }
  const wayOn = named ? "Set JOUNCE_ZIG to the program in a whole installation" : "Delete its folder to have it downloaded again";
  throw new Refusal(`${program} has no lib folder with Windows's headers beside it. ${wayOn}`);
}
