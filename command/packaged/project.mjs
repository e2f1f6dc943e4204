// A game that is built with the packaged compiler.
import path from "node:path";
import { describeFrames } from "../build/traps.mjs";
import { withConvertedAssets } from "../convert/assets.mjs";
import { writeCompileCommands } from "../editors.mjs";
import { replaceFile } from "../files.mjs";
import { gameReader } from "../folder.mjs";
import { wasmCommand } from "../headless/command.mjs";
import { runSuite } from "../testing/suite.mjs";
import { createPackagedBuilder } from "./compiler.mjs";
import { listTests } from "./tests.mjs";

export class PackagedProject {
  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
    this.output = path.join(folder, "build");
    this.builder = createPackagedBuilder(path.join(this.output, "cache"));
    this.readFolder = gameReader(folder);
  }

  checkTools() {
    return this.builder.loadLlvm();
  }

  readGame() {
    const game = this.readFolder();
    writeCompileCommands(this.folder, game, this.builder.kit);
    return withConvertedAssets(game, this.output);
  }

  /** @param {"development" | "shipped"} host */
  async buildPage(host) {
    const game = await this.readGame();
    return { name: game.name, ...(await this.builder.page(game, host)) };
  }

  /**
   * Puts a program in build/, and returns the command that runs it.
   * @param {string} name
   * @param {Uint8Array} wasm
   */
  writeProgram(name, wasm) {
    const file = path.join(this.output, `${name.replace(/[^\w.+-]/g, "_")}.wasm`);
    replaceFile(file, wasm);
    return wasmCommand(file);
  }

  /** @param {import("../build/project.mjs").Game} [game] */
  async buildHeadless(game) {
    game ??= await this.readGame();
    const { wasm, messages } = await this.builder.program(game, "headless");
    return { command: this.writeProgram(game.name, wasm), messages };
  }

  /**
   * @param {Uint8Array} wasm
   * @param {string} stack
   */
  async explainTrap(wasm, stack) {
    return describeFrames(await this.builder.explainTrap(wasm, stack));
  }

  async test() {
    return runSuite(await listTests(this));
  }
}
