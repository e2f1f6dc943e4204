// node bench/run.mjs [ticks] [overhead] [frames] [racing] [starts] [sizes]: runs Jounce and its peers
// in turn, and prints the tables of docs/benchmarks.md. $ROUNDS sets how many runs each median is of.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { openBrowser } from "./browser.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const ROUNDS = Number(process.env.ROUNDS ?? 5);
const parts = process.argv.length > 2 ? process.argv.slice(2) : ["ticks", "overhead", "frames", "racing", "starts", "sizes"];

/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
/** @param {number} number */
const short = (number) => String(Number(number.toPrecision(3)));
/** @param {...(string | number)} cells */
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** @param {...string} names */
function header(...names) {
  console.log();
  row(...names);
  console.log(`|${"---|".repeat(names.length)}`);
}

/**
 * Runs each contender once in each round, so that a busy spell slows them all alike.
 * @template Result
 * @param {Record<string, () => Result | Promise<Result>>} contenders
 */
async function interleave(contenders, rounds = ROUNDS) {
  /** @type {Record<string, Result[]>} */
  const results = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) (results[name] ??= []).push(await run());
  }
  return Object.entries(results);
}

/** @type {(...words: string[]) => () => Record<string, number>} */
const inNode = (...words) => () => JSON.parse(execFileSync(process.execPath, ["--no-liftoff", ...words], { cwd: root, encoding: "utf8" }));

async function compareTicks() {
  header("Scene", "On", "ms per tick", "Times Jounce's", "Awake", "Mean height", "Sensor hits");
  for (const scene of ["pile-1000", "pyramid", "idle", "level"]) {
    const results = await interleave({
      Jounce: inNode("build/wasm/bench.js", scene),
      "Rapier, expert": inNode("bench/peers/ticks.mjs", "expert", scene),
      "Rapier, usual": inNode("bench/peers/ticks.mjs", "usual", scene),
      "cannon-es": inNode("bench/peers/ticks.mjs", "cannon", scene),
    });
    const times = results.map(([, runs]) => median(runs.map((run) => run.ms_per_tick)));
    results.forEach(([name, [work]], i) => {
      row(i ? "" : scene, name, short(times[i]), short(times[i] / times[0]), work.awake, work.mean_height, work.sensor_hits || "");
    });
  }
}

/** These differences are smaller than the noise, so each is judged within a round, over many rounds. */
async function compareWithCloseRivals() {
  const contenders = {
    "Rapier, expert": inNode("bench/peers/ticks.mjs", "expert", "pile-1000"),
    Jounce: inNode("build/wasm/bench.js", "pile-1000"),
    "Rapier, bare": inNode("build/wasm/bare.js"),
  };
  const results = await interleave(contenders, 5 * ROUNDS);
  const timesOf = Object.fromEntries(results.map(([name, runs]) => [name, runs.map((run) => run.ms_per_tick)]));
  header("pile-1000 on", "ms per tick", "Times Jounce's in the same round", "Its quartiles");
  for (const [name, times] of Object.entries(timesOf)) {
    const ratios = times.map((time, round) => time / timesOf.Jounce[round]).sort((a, b) => a - b);
    const [lower, middle, upper] = [1, 2, 3].map((quarter) => short(ratios[(quarter * ratios.length) >> 2]));
    row(name, short(median(times)), middle, `${lower} to ${upper}`);
  }
}

async function compareFrames() {
  const browser = await openBrowser(root);
  header("Scene", "On", "Main-thread ms per frame", "Net of an empty page", "Times Jounce's, net");
  for (const scene of ["swarm", "idle", "level"]) {
    /** @param {string} address */
    const page = (address) => () => browser.time(address, scene === "idle" ? 3 : 1, scene === "level" ? 4 : 1);
    const results = await interleave({
      Jounce: page(`build/web/benchmarks/index.html?scene=${scene}`),
      ...(scene === "swarm" && { "three.js, expert": page("bench/peers/page.html?scene=swarm&form=expert") }),
      "three.js, usual": page(`bench/peers/page.html?scene=${scene}`),
      "An empty page": () => browser.time("bench/peers/empty.html", 1, 4),
    });
    const times = results.map(([, runs]) => median(runs.map((run) => run.frameMs)));
    const net = times.map((time) => time - times[times.length - 1]);
    results.forEach(([name], i) => row(i ? "" : scene, name, short(times[i]), short(net[i]), short(net[i] / net[0])));
  }
  await browser.close();
}

async function compareWholeFrames() {
  if (!existsSync(path.join(root, "build/web/kits/index.html"))) {
    console.log("\nThe racing scene is left out: JOUNCE_KITS names no folder that has the racing kit.");
    return;
  }
  header("Racing, 1280x720", "On", "ms per whole frame", "Fastest", "Times Jounce's", "Triangles drawn");
  const browser = await openBrowser(root);
  try {
    for (const quality of ["low", "high"]) {
      const addresses = {
        Jounce: `build/web/kits/index.html?scene=racing&quality=${quality}`,
        "Jounce, four views": `build/web/kits/index.html?scene=racing-split&quality=${quality}`,
        "three.js": `bench/peers/racing.html?quality=${quality}`,
      };
      /** @type {Record<string, () => Promise<import("./whole-frames.mjs").Frame>>} */
      const contenders = {};
      for (const [name, address] of Object.entries(addresses)) {
        const timeFrame = await browser.openWholeFrames(address);
        if (timeFrame) contenders[name] = timeFrame;
      }
      const results = await interleave(contenders, 2 * ROUNDS - 1);
      const times = results.map(([, frames]) => frames.map((frame) => frame.ms));
      results.forEach(([name, [{ triangles }]], i) => {
        const ratio = median(times[i]) / median(times[0]);
        row(i ? "" : quality, name, short(median(times[i])), short(Math.min(...times[i])), short(ratio), Math.round(triangles));
      });
    }
  } finally {
    await browser.close();
  }
}

async function compareStarts() {
  const browser = await openBrowser(root);
  /** @param {string} address */
  const page = (address) => async () => (await browser.time(address, 1, 0)).firstFrameMs;
  const contenders = {
    Jounce: page("build/web/benchmarks/index.html?scene=level"),
    "three.js, usual": page("bench/peers/page.html?scene=level"),
    "An empty page": page("bench/peers/empty.html"),
  };
  header("On", "ms to the end of the first tick's frame");
  for (const [name, waits] of await interleave(contenders, 3 * ROUNDS)) row(name, Math.round(median(waits)));
  await browser.close();
}

function listSizes() {
  header("Page, with its assets", "kB, gzip -9");
  for (const game of ["shapes", "ball", "jelly"]) {
    const files = readdirSync(path.join(root, "build/web", game), { recursive: true, withFileTypes: true });
    const sizes = files
      .filter((file) => file.isFile())
      .map((file) => gzipSync(readFileSync(path.join(file.parentPath, file.name)), { level: 9 }).length);
    row(game, Math.round(sizes.reduce((a, b) => a + b) / 1000));
  }
}

if (parts.includes("ticks")) await compareTicks();
if (parts.includes("overhead")) await compareWithCloseRivals();
if (parts.includes("frames")) await compareFrames();
if (parts.includes("racing")) await compareWholeFrames();
if (parts.includes("starts")) await compareStarts();
if (parts.includes("sizes")) listSizes();
