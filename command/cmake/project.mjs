// A game that the SDK builds, with CMake: natively, or for the web with Emscripten.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { BuildError, Refusal } from "../errors.mjs";
import { readTree, remove } from "../files.mjs";
import { sdkPath, sharedPath } from "../installation.mjs";
import { captureProgram, runProgram } from "../programs.mjs";
import { makeMonkeyFolder, MONKEY_FLAGS, shrinkFinding, TIMEOUT_MS } from "../testing/monkey.mjs";
import { needCCompiler, needTool } from "./tools.mjs";

/** @typedef {"native" | "web"} Platform */

/** What CMake or Ninja would read as their own syntax. */
export const RESERVED_IN_PATHS = /["\\;$[\]<>|]/;

/**
 * Leaves out the progress of Ninja and CMake, and the long command that follows each "FAILED:".
 * @param {string} log
 */
const messagesIn = (log) => log.replace(/^(FAILED:.*\n.*|\[.*|-- .*|ninja: (?!error).*)\n?/gm, "");

/** One test in CTest's log: its quoted command, its folder and its output. */
const LOGGED_RUN = /^Command: (.*)\nDirectory: (.*)\n([^]*?)^<end of output>/gm;

export class CMakeProject {
  /** @param {string} folder */
  constructor(folder) {
    const reserved = RESERVED_IN_PATHS.exec(folder);
    if (reserved) throw new Refusal(`CMake cannot build in ${folder}, which has ${reserved} in it`);
    this.folder = folder;
    this.output = path.join(folder, "build");
  }

  /** @param {Platform} platform */
  buildFolder(platform) {
    return path.join(this.output, `cmake-${platform}`);
  }

  /** @param {Platform} platform */
  async configureCommand(platform) {
    const ninja = await needTool("ninja");
    const command = [await needTool("cmake"), "-S", this.folder, "-B", this.buildFolder(platform), "-G", "Ninja"];
    command.push(`-DCMAKE_MAKE_PROGRAM=${ninja}`, `-DJounce_DIR=${sdkPath("lib/cmake/Jounce")}`, `-DJOUNCE_OUTPUT_DIR=${this.output}`);
    command.push(`-DJOUNCE_NODE=${process.execPath}`);
    if (platform === "native") {
      needCCompiler();
      return [...command, "-DCMAKE_BUILD_TYPE=RelWithDebInfo"];
    }
    command.push(`-DCMAKE_TOOLCHAIN_FILE=${sharedPath("cmake/toolchains/Web.cmake")}`, `-DJOUNCE_EMCC=${await needTool("emcc")}`);
    command.push(`-DCMAKE_CROSSCOMPILING_EMULATOR=${process.execPath}`);
    return [...command, "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG"];
  }

  checkTools() {
    return this.configureCommand("web");
  }

  /**
   * CMake's folder holds the paths of the game, the SDK and the tools. If any of them has changed, or the
   * SDK has been replaced by one with older file times, it is made again.
   * @param {Platform} platform
   */
  async configure(platform) {
    const command = await this.configureCommand(platform);
    const settings = [...command, fs.readFileSync(sharedPath("engine.digest"), "utf8")].join("\n");
    const stamp = path.join(this.buildFolder(platform), "jounce-settings.txt");
    if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === settings) return;
    remove(this.buildFolder(platform));
    const { status, all } = await captureProgram(command);
    if (status !== 0) throw new BuildError(`${messagesIn(all)}CMake could not set the game up.`);
    fs.writeFileSync(stamp, settings);
  }

  /**
   * Returns the warnings.
   * @param {Platform} platform
   * @param {string} target
   */
  async runNinja(platform, target) {
    const env = { ...process.env, NINJA_STATUS: "[%f/%t] " };
    const { status, all } = await captureProgram([await needTool("ninja"), "-C", this.buildFolder(platform), target], { env });
    const log = path.join(this.buildFolder(platform), "jounce.log");
    fs.writeFileSync(log, all);
    if (status !== 0) throw new BuildError(`${messagesIn(all)}All the build's output is in ${log}\n`);
    return messagesIn(all);
  }

  /**
   * @param {Platform} platform
   * @param {(game: string) => string} targetFor
   */
  async build(platform, targetFor) {
    await this.configure(platform);
    await this.runNinja(platform, "build.ninja"); // The game may have been renamed.
    const note = path.join(this.buildFolder(platform), "jounce-game.txt");
    if (!fs.existsSync(note)) throw new Refusal(`${this.folder}/CMakeLists.txt has no jounce_add_game`);
    const name = fs.readFileSync(note, "utf8");
    return { name, messages: await this.runNinja(platform, targetFor(name)) };
  }

  async buildHeadless() {
    const { name, messages } = await this.build("native", (game) => game);
    return { command: [path.join(this.output, "bin", name)], messages };
  }

  /** @param {"development" | "shipped"} host */
  async buildPage(host) {
    const [suffix, folder] = host === "shipped" ? ["_web", "web"] : ["_web_dev", "web-dev"];
    const { name, messages } = await this.build("web", (game) => game + suffix);
    return { name, messages, files: readTree(path.join(this.output, folder, name)) };
  }

  /** Emscripten's pages have the names of functions, which the page shows, but no lines. */
  async explainTrap() {
    return "";
  }

  /** @param {Platform} platform */
  async passes(platform) {
    // As wasm only the replays run, and they need no page.
    const { name, messages } = await this.build(platform, (game) => (platform === "web" ? game : "all"));
    process.stderr.write(messages);
    const command = [await needTool("ctest"), "--test-dir", this.buildFolder(platform), "--output-on-failure", "--no-tests=error"];
    command.push("--parallel", String(os.availableParallelism()), "--tests-regex", platform === "web" ? `^${name}\\.replay\\.` : ".");
    const passed = (await runProgram(command)) === 0;
    if (platform === "web") return passed;
    const game = path.join(this.output, "bin", name);
    if (!passed) await this.shrinkFindings(game);
    return (await this.passesMonkey(game)) && passed;
  }

  /**
   * Shrinks what the monkeys among the project's own tests have just found, as CTest's log tells it.
   * @param {string} game
   */
  async shrinkFindings(game) {
    const log = path.join(this.buildFolder("native"), "Testing/Temporary/LastTest.log");
    const runs = fs.existsSync(log) ? fs.readFileSync(log, "utf8").matchAll(LOGGED_RUN) : [];
    for (const [, command, folder, output] of runs) {
      const [program, ...flags] = command.slice(1, -1).split('" "');
      if (path.basename(program) !== path.basename(game)) continue;
      process.stdout.write(await shrinkFinding([game], { flags, folder, output }));
    }
  }

  /** @param {string} game */
  async passesMonkey(game) {
    const folder = makeMonkeyFolder(this.output);
    const options = { cwd: folder, timeout: TIMEOUT_MS };
    const { status, all: output } = await captureProgram([game, ...MONKEY_FLAGS], options);
    console.log(`\nmonkey.${path.basename(game)} ${status === 0 ? "Passed" : "(Failed)"}`);
    if (status !== 0) process.stdout.write(output + (await shrinkFinding([game], { flags: MONKEY_FLAGS, folder, output })));
    return status === 0;
  }

  /** @param {boolean} alsoAsWasm */
  async test(alsoAsWasm) {
    if (!(await this.passes("native"))) return false;
    return !alsoAsWasm || this.passes("web");
  }
}
