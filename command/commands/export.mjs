// `jounce export`: the game as players get it, in the project's export/ folder.
import fs from "node:fs";
import path from "node:path";
import { readArguments } from "../arguments.mjs";
import { makeBundle } from "../build/bundle.mjs";
import { fileIn, filesBelow } from "../build/bytes.mjs";
import { itchProblems, singleFile, webExport, zip } from "../build/exports.mjs";
import { CMakeProject } from "../cmake/project.mjs";
import { withConvertedAssets } from "../convert/assets.mjs";
import { Refusal } from "../errors.mjs";
import { readTree, replaceAll, replaceFile, writeTree } from "../files.mjs";
import { findGameFolder, gameReader } from "../folder.mjs";
import { includeFolder, isSdk, readKit, sdkPath, sharedPath } from "../installation.mjs";
import { openProject } from "../project.mjs";

/** @typedef {import("../build/bytes.mjs").Files} Files */

/**
 * The folder's contents lie at the top of the zip, where itch.io looks for index.html.
 * @param {string} folder
 * @param {Files} files
 * @param {(name: string) => boolean} [isProgram]
 */
function writeFolderAndZip(folder, files, isProgram) {
  replaceAll({
    [folder]: (draft) => writeTree(draft, files, isProgram),
    [`${folder}.zip`]: (draft) => fs.writeFileSync(draft, zip(files, isProgram)),
  });
  console.log(`${folder}${path.sep}\n${folder}.zip`);
}

/** @param {boolean} asOneFile */
async function exportPage(asOneFile) {
  const project = await openProject();
  if (isSdk) console.error("Optimising the page, which can take half a minute.");
  const { name, files, messages } = await project.buildPage("shipped");
  process.stderr.write(messages);
  if (asOneFile) {
    const MAX_BYTES = 300_000_000; // In Base64, JavaScript's longest string holds little more.
    const size = [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
    if (size > MAX_BYTES) throw new Refusal(`one file may hold ${MAX_BYTES / 1e6} MB; leave out --single-file`);
    const file = path.join(project.folder, "export", `${name}.html`);
    replaceFile(file, singleFile(files, readKit()));
    return console.log(file);
  }
  const exported = webExport(files, readKit());
  writeFolderAndZip(path.join(project.folder, "export", `${name}-web`), exported);
  for (const problem of itchProblems(exported)) console.error(`jounce: warning: ${problem}`);
}

async function exportForLinux() {
  if (!isSdk) throw new Refusal("a Linux program needs the native SDK. The package exports a page, or with --target windows a Windows program");
  const project = new CMakeProject(findGameFolder());
  const { name, messages } = await project.build("native", (game) => `${game}_desktop`);
  process.stderr.write(messages);
  const program = fs.readFileSync(path.join(project.output, "desktop", name));
  const files = new Map([
    [name, program],
    ["NOTICES.txt", fileIn(readKit(), "NOTICES.txt")],
  ]);
  const isOnline = program.includes("libdatachannel.so");
  for (const folder of isOnline ? ["runtime", "network"] : ["runtime"]) {
    for (const [library, bytes] of readTree(sdkPath(`lib/jounce/native/${folder}`))) files.set(`lib/${library}`, bytes);
  }
  writeFolderAndZip(path.join(project.folder, "export", `${name}-linux`), files, (file) => file === name);
}

async function exportForWindows() {
  const { buildForWindows } = await import("../desktop/windows.mjs");
  const [folder, kit] = [findGameFolder(), readKit()];
  const game = await withConvertedAssets(gameReader(folder)(), path.join(folder, "build"));
  process.stderr.write(game.warnings);
  const { sources } = await makeBundle(game, kit, false);
  const files = await buildForWindows({
    game: {
      name: game.name,
      physics: game.physics,
      sources: game.sources.filter((source) => source.endsWith(".c")),
      flags: [...game.flags, ...game.includeFolders.map((include) => `-I${path.join(folder, include)}`)],
    },
    folder,
    buildFolder: path.join(folder, "build", "windows"),
    kitFolder: sharedPath("windows"),
    includeFolder: includeFolder(),
    bundleFiles: new Map([...sources, ...filesBelow(kit, "src")]),
  });
  writeFolderAndZip(path.join(folder, "export", `${game.name}-windows`), files.set("NOTICES.txt", fileIn(kit, "NOTICES.txt")));
}

/** @param {string[]} words */
export async function main(words) {
  const { given, values } = readArguments(words, { switches: ["single-file", "desktop"], settings: ["target"] });
  if (given.has("desktop") && given.has("single-file")) throw new Refusal("choose one of --single-file and --desktop");
  if (given.has("target") && !given.has("desktop")) throw new Refusal("--target needs --desktop");
  const target = values.target?.toLowerCase() ?? (process.platform === "win32" ? "windows" : "linux");
  if (!given.has("desktop")) await exportPage(given.has("single-file"));
  else if (target === "linux") await exportForLinux();
  else if (target === "windows") await exportForWindows();
  else throw new Refusal(`--target takes linux or windows, not "${values.target}"`);
  return 0;
}
