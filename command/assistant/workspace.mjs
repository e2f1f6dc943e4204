// The game's folder as the tools use it: the files that they may name, and a build that follows each edit.
import fs from "node:fs";
import path from "node:path";
import { Refusal } from "../errors.mjs";
import { replaceFile } from "../files.mjs";
import { findGameFolder, stampGameFiles } from "../folder.mjs";
import { openProject } from "../project.mjs";

const MAX_REPLAY_BYTES = 256 << 20;

/**
 * A path in the folder where the tools keep their own files.
 * @param {string} name
 */
export const ownFile = (name) => `build/assistant/${name}`;

/**
 * Where a path leads once links are followed, whether or not its last parts exist.
 * @param {string} file
 * @returns {string}
 */
function followLinks(file) {
  if (fs.existsSync(file) || file === path.dirname(file)) return fs.realpathSync(file);
  return path.join(followLinks(path.dirname(file)), path.basename(file));
}

export class Workspace {
  /** @type {{stamp: string, command: string[], messages: string} | undefined} */
  #built;

  static async open() {
    return new Workspace(await openProject(findGameFolder()));
  }

  /** @param {import("../project.mjs").Project} project */
  constructor(project) {
    this.project = project;
    this.folder = project.folder;
  }

  /**
   * The whole path of a file in the game's folder. Any other is refused.
   * @param {string} name
   */
  locate(name) {
    const file = followLinks(path.resolve(this.folder, name));
    // build/ may be a link to another disk.
    const roots = [this.folder, followLinks(path.join(this.folder, "build"))];
    if (roots.some((root) => file.startsWith(root + path.sep))) return file;
    throw new Refusal(`"${name}" is outside the game's folder`);
  }

  /** @param {string} name */
  exists(name) {
    return fs.existsSync(this.locate(name));
  }

  /** @param {string} name */
  readReplay(name) {
    const status = fs.statSync(this.locate(name), { throwIfNoEntry: false });
    if (!status?.isFile()) throw new Refusal(`there is no file "${name}" in the game's folder`);
    if (status.size > MAX_REPLAY_BYTES) throw new Refusal(`${name}: a replay may have 256 MiB`);
    const text = new TextDecoder().decode(fs.readFileSync(this.locate(name))).replace(/\r\n?/g, "\n");
    // A scene may be a file.
    const scene = /^\s*scene\s+(?:"((?:[^"\\]|\\.)*)"|(\S+))/im.exec(text);
    if (scene) this.locate(scene[2] ?? scene[1].replace(/\\(.)/g, "$1"));
    return text;
  }

  /**
   * @param {string} name
   * @param {Uint8Array | string} contents
   */
  write(name, contents) {
    replaceFile(this.locate(name), contents);
  }

  /**
   * With paths from the game's folder, and without a compiler's chains of includes.
   * @param {string} text
   */
  shorten(text) {
    return text.replaceAll(this.folder + path.sep, "").replace(/^(In file included| +) from \S.*:\d+[,:]\n/gm, "");
  }

  /** Builds the game, unless no file has changed. It throws a BuildError. */
  async build() {
    fs.mkdirSync(this.locate(ownFile("")), { recursive: true });
    const stamp = stampGameFiles(this.folder);
    if (this.#built?.stamp !== stamp || !this.#built.command.every((file) => fs.existsSync(file))) {
      this.#built = undefined;
      this.#built = { stamp, ...(await this.project.buildHeadless()) };
    }
    return this.#built;
  }
}
