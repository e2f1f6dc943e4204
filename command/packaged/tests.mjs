// The tests that cmake/Game.cmake declares for a game, under the same names, as wasm.
import fs from "node:fs";
import path from "node:path";
import { BuildError } from "../errors.mjs";
import { remove } from "../files.mjs";
import { captureProgram } from "../programs.mjs";
import { audit } from "../testing/audit.mjs";

/**
 * @typedef {import("./project.mjs").PackagedProject} Project
 * @typedef {import("../build/project.mjs").Game} Game
 * @typedef {import("../testing/suite.mjs").Test} Test
 */

/** This only ends a test that would otherwise hang. */
const TIMEOUT_MS = 600_000;
/** What the checks that are compiled into the game print; see cmake/portability/reports.c. */
const PORTABILITY_REPORT = /\nnot portable: (.*)\n/g;

/**
 * @param {string[]} command
 * @param {string} folder
 */
async function play(command, folder) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const { status, all } = await captureProgram(command, { cwd: folder, timeout: TIMEOUT_MS, killSignal: "SIGINT" });
  const note = signal.aborted ? `It was stopped after ${TIMEOUT_MS / 60_000} minutes. Is there an endless loop?\n` : "";
  const reports = Array.from(all.matchAll(PORTABILITY_REPORT), (match) => match[1]);
  return { passed: status === 0, output: all.replace(PORTABILITY_REPORT, "") + note, reports };
}

/**
 * @param {Project} project
 * @param {Game} game
 * @param {Game["tests"][number]} test
 */
async function buildCTest(project, game, { name, sources, links }) {
  const { builder } = project;
  const known = [`${game.name}_game`, `${game.name}_rules`, "Jounce::test", "Jounce::fakes", "m"];
  const unknown = links.find((link) => !known.includes(link));
  if (unknown) throw new BuildError(`CMakeLists.txt: error: the test ${name} links ${unknown}, which only the SDK can build\n`);
  const { objects, messages } = await builder.compile({ ...game, audited: false }, "headless", sources);
  process.stderr.write(messages);
  if (links.includes(known[0])) {
    for (const [source, object] of (await builder.compileGame(game, "headless")).objects) objects.set(source, object);
  } else if (links.includes(known[1])) {
    for (const [source, object] of (await builder.compile(game, "headless", game.rules)).objects) objects.set(source, object);
  }
  const wasm = await builder.link(game, "headless", { name: `test ${name}`, objects, libraries: ["test"] });
  return project.writeProgram(`test.${name}`, wasm);
}

/**
 * The replays and other runs, and the test that gathers what those and a monkey report as not portable.
 * @param {Project} project
 * @param {Game} game
 * @param {string[]} command
 * @returns {Test[]}
 */
function replayTests(project, game, command) {
  /** @type {ReturnType<typeof play>[]} */
  const runs = [];
  const replays = game.replays.map((replay) => ({
    name: `${game.name}.replay.${path.basename(replay, ".replay")}`,
    flags: ["--headless", "--replay", `../${replay}`],
  }));
  const tests = [...replays, ...game.runs].map(({ name, flags }) => ({
    name,
    run() {
      runs.push(play([...command, ...flags], project.output));
      return runs[runs.length - 1];
    },
  }));
  const portable = {
    name: `${game.name}.portable`,
    async run() {
      // A monkey that fails leaves a replay, but the game's other tests are the ones to report errors.
      const scratch = fs.mkdtempSync(path.join(project.output, "monkey-"));
      const monkey = play([...command, "--headless", "--monkey", "1", "--ticks", "600"], scratch).finally(() => remove(scratch));
      const reports = new Set((await Promise.all([monkey, ...runs])).flatMap((run) => run.reports));
      return { passed: reports.size === 0, output: [...reports].join("\n") };
    },
  };
  return game.audited ? [...tests, portable] : tests;
}

/**
 * @param {Project} project
 * @param {Game} game
 * @returns {Test[]}
 */
function auditTests({ builder }, game) {
  /** @type {(name: string, layer: "game" | "rules", sources: string[]) => Test} */
  const auditTest = (name, layer, sources) => ({
    name,
    async run() {
      const faults = await audit(builder, game, layer, sources);
      return { passed: faults.length === 0, output: faults.join("\n") };
    },
  });
  const tests = game.audited ? [auditTest(`audit.${game.name}`, "game", game.sources)] : [];
  return game.rules.length > 0 ? [...tests, auditTest(`audit.${game.name}.rules`, "rules", game.rules)] : tests;
}

/**
 * Builds all that they need.
 * @param {Project} project
 */
export async function listTests(project) {
  const game = await project.readGame();
  const { command, messages } = await project.buildHeadless(game);
  process.stderr.write(messages);
  /** @type {Test[]} */
  const cTests = [];
  for (const test of game.tests) {
    const program = await buildCTest(project, game, test);
    cTests.push({ name: test.name, run: () => play(program, project.folder) });
  }
  return [...auditTests(project, game), ...cTests, ...replayTests(project, game, command)];
}
