// Reads the files that are to be converted from the disk.
import fs from "node:fs";
import path from "node:path";
import { BadFile, checkSize, MAX_MODEL_BYTES } from "./limits.mjs";

/**
 * @param {string} folder
 * @param {(file: string) => boolean} [isAllowed] For a path with its links followed.
 * @returns {import("./gltf.mjs").Reader}
 */
export function folderReader(folder, isAllowed = () => true) {
  return (name) => {
    try {
      const file = fs.realpathSync(path.join(folder, name));
      if (!isAllowed(file)) throw new BadFile("a link leads outside the root folder");
      const status = fs.statSync(file);
      if (!status.isFile()) throw new BadFile("this is not a regular file"); // A pipe might never end.
      checkSize("the file", status.size, MAX_MODEL_BYTES);
      return fs.readFileSync(file);
    } catch (error) {
      throw new BadFile(`cannot read "${name}": ${Object(error).message}`, { cause: error });
    }
  };
}
