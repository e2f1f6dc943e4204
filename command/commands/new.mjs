// `jounce new`: copies a template, under a new name.
import fs from "node:fs";
import path from "node:path";
import { readArguments } from "../arguments.mjs";
import { clientConfiguration } from "../assistant/configuration.mjs";
import { kitText } from "../build/kit.mjs";
import { readProject } from "../build/project.mjs";
import { scaffold } from "../build/scaffold.mjs";
import { RESERVED_IN_PATHS } from "../cmake/project.mjs";
import { writeCompileCommands } from "../editors.mjs";
import { Refusal } from "../errors.mjs";
import { remove, writeTree } from "../files.mjs";
import { isSdk, readKit, readTemplate, sharedPath } from "../installation.mjs";
import { chooseGameName, renameTemplate } from "../rename.mjs";

/**
 * @param {string} folder
 * @param {string} [title]
 */
function checkNames(folder, title = "") {
  if (/\p{Cc}/u.test(folder)) throw new Refusal("the name may not have control characters");
  if (/\p{Cc}/u.test(title)) throw new Refusal("the title may not have control characters");
  const reserved = RESERVED_IN_PATHS.exec(folder.replaceAll(path.sep, "/"));
  if (reserved) {
    throw new Refusal(`CMake cannot build in a folder with ${reserved} in its name. Choose a plainer one, and give this as the --title`);
  }
  const status = fs.lstatSync(folder, { throwIfNoEntry: false });
  const isEmptyFolder = fs.existsSync(folder) && fs.statSync(folder).isDirectory() && fs.readdirSync(folder).length === 0;
  if (status && !isEmptyFolder) throw new Refusal(`"${folder}" already exists, and nothing is ever overwritten`);
}

/**
 * The package is in no registry, so a game names the copy that made it.
 * @param {string} folder
 */
const linkToPackage = (folder) => `file:${path.relative(folder, sharedPath(".")).replaceAll(path.sep, "/")}`;

/** @param {string[]} words */
export function main(words) {
  const { values, operands } = readArguments(words, { settings: ["template", "title"], operands: 1 });
  if (!operands[0]) throw new Refusal("new needs a name: jounce new NAME");
  const shown = path.normalize(operands[0]).replace(/(?<=.)[\\/]$/, (end) => (end === "/" || end === path.sep ? "" : end));
  checkNames(shown, values.title);
  const template = readTemplate(values.template);
  const kit = readKit();

  fs.mkdirSync(shown, { recursive: true });
  const folder = fs.realpathSync(shown);
  const wish = path.basename(folder);
  const name = chooseGameName(wish, template, kitText(kit, "new/taken-names.txt").split("\n"));
  const files = scaffold(kit, renameTemplate(template, name, values.title ?? wish), name, isSdk ? undefined : linkToPackage(folder));
  files.set(".mcp.json", clientConfiguration(folder));
  try {
    writeTree(folder, files);
    fs.mkdirSync(path.join(folder, "assets"), { recursive: true });
    writeCompileCommands(folder, readProject(files), kit);
  } catch (error) {
    // The folder was empty, and half a game would be refused on the next try.
    for (const entry of fs.readdirSync(folder)) remove(path.join(folder, entry));
    throw error;
  }
  console.log(`Made ${path.join(shown, `${name}.c`)}. In that folder, try: ${isSdk ? "jounce run --watch" : "npm run dev"}`);
  return 0;
}
