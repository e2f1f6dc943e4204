// Runs `inspect` and `view`, which are C, on a converted copy of a model that needs one.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Refusal } from "../errors.mjs";
import { remove } from "../files.mjs";
import { modelsCommand } from "../headless/command.mjs";
import { captureProgram } from "../programs.mjs";
import { folderReader } from "./disk.mjs";
import { BadFile, within } from "./limits.mjs";
import { convertModel, isConvertibleModel } from "./models.mjs";

/**
 * Where among the words the model and the root are, or -1. Every option but --json has a value.
 * @param {string[]} words
 */
function findPaths(words) {
  let [model, root] = [-1, -1];
  for (let i = 0; i < words.length; i++) {
    if (words[i] === "--root") root = i + 1;
    if (!words[i].startsWith("--")) model = i;
    else if (words[i] !== "--json") i++;
  }
  return { model, root };
}

/**
 * @param {string} root
 * @param {string} file
 */
function isBelow(root, file) {
  const relative = path.relative(root, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

/**
 * Undefined if the model needs no conversion, or cannot be read: the tool then says why.
 * @param {string} model
 * @param {string} givenRoot
 */
function openModel(model, givenRoot = path.dirname(model)) {
  try {
    const bytes = Buffer.from(folderReader(path.dirname(model))(path.basename(model)));
    const [root, folder] = [fs.realpathSync(givenRoot), fs.realpathSync(path.dirname(model))];
    if (!isBelow(root, folder) || !isConvertibleModel(bytes)) return undefined;
    const name = path.relative(root, path.join(folder, path.basename(model))).replaceAll(path.sep, "/");
    return { bytes, name, read: folderReader(root, (file) => isBelow(root, file)) };
  } catch {
    return undefined;
  }
}

/**
 * Makes a temporary copy, which holds its images too, and the words that name the copy instead.
 * @param {string[]} words
 */
async function convertNamedModel(words) {
  const { model, root } = findPaths(words);
  const source = model >= 0 && root < words.length && openModel(words[model], words[root]);
  if (!source) return undefined;
  const convert = () => convertModel(source.bytes, source.name, source.read, { embedImages: true });
  const converted = await within(words[model], convert).catch((error) => {
    throw error instanceof BadFile ? new Refusal(error.message, { cause: error }) : error;
  });
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "jounce-"));
  const removeCopy = () => remove(folder);
  process.once("exit", removeCopy);
  const copy = path.join(folder, source.name);
  fs.mkdirSync(path.dirname(copy), { recursive: true });
  fs.writeFileSync(copy, converted);
  const replaced = words.with(model, copy);
  return { words: root < 0 ? replaced : replaced.with(root, folder), copy, original: words[model], removeCopy };
}

/**
 * Prints the tool's errors, which name the user's own file.
 * @template T
 * @param {"inspect" | "view"} tool
 * @param {string[]} words
 * @param {(output: string) => T} [readOutput] Takes the output of a run that succeeds, while its files are still there.
 * @returns {Promise<{status: number, result?: T}>}
 */
export async function runModelTool(tool, words, readOutput) {
  const converted = await convertNamedModel(words);
  const { status, output, errors } = await captureProgram([...modelsCommand(), tool, ...(converted?.words ?? words)], {
    stdio: ["inherit", readOutput ? "pipe" : "inherit", converted ? "pipe" : "inherit"],
  });
  if (converted) process.stderr.write(errors.replaceAll(converted.copy, () => converted.original));
  const result = status === 0 ? readOutput?.(output) : undefined;
  converted?.removeCopy();
  return { status, result };
}
