// Folders as maps of files, and writing that never leaves less than there was.
import fs from "node:fs";
import path from "node:path";
import { Refusal } from "./errors.mjs";

/** @typedef {import("./build/bytes.mjs").Files} Files */

const MAX_FILES = 100_000;

/**
 * Follows links, but not round in a circle, and passes over files that vanish as editors save them.
 * @param {string} folder
 * @param {(name: string) => boolean} [isIgnored] For a path from `folder`.
 * @returns {Map<string, fs.Stats>} Sorted.
 */
export function listFiles(folder, isIgnored = () => false) {
  const files = new Map();
  /** @type {(prefix: string, ancestors: string[]) => void} */
  const visit = (prefix, ancestors) => {
    const real = fs.realpathSync(path.join(folder, prefix));
    if (ancestors.includes(real)) return;
    for (const entry of fs.readdirSync(real).sort()) {
      const name = prefix + entry;
      const status = isIgnored(name) ? undefined : fs.statSync(path.join(real, entry), { throwIfNoEntry: false });
      if (status?.isDirectory()) visit(`${name}/`, [...ancestors, real]);
      if (status?.isFile()) files.set(name, status);
      if (files.size > MAX_FILES) throw new Refusal(`${folder} has more than ${MAX_FILES} files`);
    }
  };
  visit("", []);
  return files;
}

/**
 * @param {string} folder
 * @returns {Files}
 */
export function readTree(folder) {
  return new Map(Array.from(listFiles(folder).keys(), (name) => [name, fs.readFileSync(path.join(folder, name))]));
}

/**
 * Node's error for a full disk does not name the file.
 * @param {string} shownAs
 * @param {() => void} write
 */
function naming(shownAs, write) {
  try {
    write();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new Refusal(`${shownAs} could not be written: ${error.message}`, { cause: error });
  }
}

/**
 * @param {string} folder
 * @param {Files} files
 * @param {(name: string) => boolean} [isProgram]
 */
export function writeTree(folder, files, isProgram = () => false) {
  for (const [name, bytes] of files) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    naming(file, () => fs.writeFileSync(file, bytes, { mode: isProgram(name) ? 0o777 : 0o666 }));
  }
}

/** @param {string} name */
export const remove = (name) => fs.rmSync(name, { recursive: true, force: true });

/**
 * Writes files and folders aside, and swaps them in only once all are whole. Each keeps the
 * permissions of what it replaces, and a link stays a link.
 * @param {Record<string, (draft: string) => void>} writers By the path that each one's draft will have.
 */
export function replaceAll(writers) {
  const jobs = Object.entries(writers).map(([name, write]) => {
    const target = fs.existsSync(name) ? fs.realpathSync(name) : name;
    const aside = path.join(path.dirname(target), `.${path.basename(target)}.${process.pid}`);
    return { name, write, target, draft: `${aside}.new`, old: `${aside}.old` };
  });
  try {
    for (const { name, write, draft } of jobs) {
      fs.mkdirSync(path.dirname(draft), { recursive: true });
      naming(name, () => write(draft));
    }
    for (const job of jobs) naming(job.name, () => swap(job));
  } finally {
    for (const { draft } of jobs) remove(draft);
  }
}

/** @param {{target: string, draft: string, old: string}} job */
function swap({ target, draft, old }) {
  const before = fs.statSync(target, { throwIfNoEntry: false });
  const isFolder = fs.statSync(draft).isDirectory();
  if (before?.isDirectory() === isFolder) fs.chmodSync(draft, before.mode);
  if (!before || !isFolder) return fs.renameSync(draft, target);
  fs.renameSync(target, old);
  try {
    fs.renameSync(draft, target);
  } catch (error) {
    fs.renameSync(old, target);
    throw error;
  }
  remove(old);
}

/**
 * @param {string} file
 * @param {Uint8Array | string} contents
 */
export const replaceFile = (file, contents) => replaceAll({ [file]: (draft) => fs.writeFileSync(draft, contents) });
