// `jounce run -- --headless` and `--screenshot`, with the packaged compiler.
import fs from "node:fs";
import path from "node:path";
import { readGameFlags, writeGameFlags } from "../arguments.mjs";
import { Refusal } from "../errors.mjs";
import { remove } from "../files.mjs";
import { findGameFolder } from "../folder.mjs";
import { runProgram } from "../programs.mjs";
import { rebuildOnChange } from "../watch.mjs";
import { PackagedProject } from "./project.mjs";

/**
 * The game plays under Node and records the run. A browser then plays that recording, and draws its end.
 * @param {PackagedProject} project
 * @param {string[]} command
 * @param {ReturnType<typeof readGameFlags>} flags
 */
async function playAndDraw(project, command, flags) {
  const { findBrowser } = await import("../page/browser.mjs");
  const { takeScreenshot } = await import("../page/screenshot.mjs");
  const file = flags.get("screenshot");
  if (!file) throw new Refusal("--screenshot takes a value");
  // Found out now, so that no run is played and then lost.
  findBrowser();
  fs.accessSync(path.dirname(file), fs.constants.W_OK);

  const scratch = path.join(project.output, `screenshot-${process.pid}.replay`);
  const record = flags.get("record") ?? scratch;
  const headless = new Map([...flags, ["headless", undefined], ["record", record]]);
  headless.delete("screenshot");
  try {
    const status = await runProgram([...command, ...writeGameFlags(headless)]);
    if (status > 1) return status;
    const { files } = await project.buildPage("development");
    const quality = flags.has("quality") ? [`--quality=${flags.get("quality")}`] : [];
    await takeScreenshot(file, files, { flags: quality, size: flags.get("size"), replay: fs.readFileSync(record, "utf8") });
    return status;
  } finally {
    remove(scratch);
  }
}

/**
 * @param {string[]} flags
 * @param {boolean} watching
 */
export async function playHeadless(flags, watching) {
  const project = new PackagedProject(findGameFolder());
  const named = readGameFlags(flags);
  const draws = named.has("screenshot") && !named.has("help");
  /** @param {string[]} command */
  const play = (command) => (draws ? playAndDraw(project, command, named) : runProgram([...command, ...flags]));
  if (!watching) {
    const { command, messages } = await project.buildHeadless();
    process.stderr.write(messages);
    return play(command);
  }
  let played = Buffer.alloc(0);
  for await (const { product } of rebuildOnChange(project.folder, () => project.buildHeadless())) {
    // The run's own output may lie in the folder, and must not start another.
    const wasm = product && fs.readFileSync(product.command[product.command.length - 1]);
    if (!product || !wasm || wasm.equals(played)) continue;
    played = wasm;
    console.error(`The game ended with status ${await play(product.command)}. Save to run it again, or press Ctrl+C.`);
  }
  return 0;
}
