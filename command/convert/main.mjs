// node main.mjs ASSET_FOLDER OUTPUT_FOLDER NAME...: for CMake. Writes each named asset below
// OUTPUT_FOLDER/files/, as the engine is to be given it.
import path from "node:path";
import { BuildError, Refusal } from "../errors.mjs";
import { replaceFile } from "../files.mjs";
import { convertAsset } from "./assets.mjs";
import { folderReader } from "./disk.mjs";

const [folder, output, ...names] = process.argv.slice(2);
const assets = { read: folderReader(folder), folder, cacheFolder: path.join(output, "cache") };
for (const name of names) {
  try {
    replaceFile(path.join(output, "files", name), await convertAsset(name, assets));
  } catch (error) {
    if (!(error instanceof BuildError || error instanceof Refusal)) throw error;
    console.error(error.message.trimEnd());
    process.exitCode = 2;
  }
}
