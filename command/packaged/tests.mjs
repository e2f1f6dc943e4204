// The tests that cmake/Game.cmake declares for a game, under the same names, as wasm.
import path from "node:path";
import { BuildError } from "../errors.mjs";
import { captureProgram } from "../programs.mjs";
import { audit } from "../testing/audit.mjs";
import { makeMonkeyFolder, MONKEY_FLAGS, shrinkFinding, TIMEOUT_MS } from "../testing/monkey.mjs";

/**
 * @typedef {import("./project.mjs").PackagedProject} Project
 * @typedef {import("../build/project.mjs").Game} Game
 * @typedef {import("../testing/suite.mjs").Test} Test
 */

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
 * The replays, the other runs and a monkey, and the test that gathers what those report as not portable.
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
  /** @type {(name: string, flags: string[], folder: string) => Test} */
  const runTest = (name, flags, folder) => ({
    name,
    async run() {
      const playing = play([...command, ...flags], folder);
      runs.push(playing);
      const { passed, output } = await playing;
      return { passed, output: passed ? output : output + (await shrinkFinding(command, { flags, folder, output })) };
    },
  });
  const tests = [...replays, ...game.runs].map(({ name, flags }) => runTest(name, flags, project.output));
  tests.push(runTest(`monkey.${game.name}`, MONKEY_FLAGS, makeMonkeyFolder(project.output)));
  const portable = {
    name: `${game.name}.portable`,
    async run() {
      const reports = new Set((await Promise.all(runs)).flatMap((run) => run.reports));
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
