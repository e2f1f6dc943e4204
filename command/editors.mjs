// compile_commands.json, from which clangd and other editors learn how a game's files are compiled.
import fs from "node:fs";
import path from "node:path";
import { languageFlags } from "./build/flags.mjs";
import { readManifest } from "./build/kit.mjs";
import { replaceFile } from "./files.mjs";
import { includeFolder, isSdk, sdkPath, sharedPath } from "./installation.mjs";

/**
 * @param {string} folder
 * @param {import("./build/project.mjs").Description} game
 * @param {import("./build/bytes.mjs").Files} kit
 */
export function writeCompileCommands(folder, game, kit) {
  const flags = isSdk
    ? ["-std=gnu17", `-I${includeFolder()}`, `-I${sdkPath("lib/jounce/native/cmocka")}`, `-I${folder}`, ...game.flags]
    : languageFlags(game, readManifest(kit), { game: folder, kit: sharedPath("kit") });
  const sources = new Set([...game.sources, ...game.tests.flatMap((test) => test.sources)]);
  const commands = [...sources]
    .filter((source) => source.endsWith(".c"))
    .map((source) => path.join(folder, source))
    .map((file) => ({ directory: folder, file, arguments: ["clang", ...flags, "-c", file] }));
  const text = `${JSON.stringify(commands, null, 2)}\n`;
  const file = path.join(folder, "compile_commands.json");
  if (!fs.existsSync(file) || fs.readFileSync(file, "utf8") !== text) replaceFile(file, text);
}
