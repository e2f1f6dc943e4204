// The tools that find a run, cut one down, and keep one as a test.
import fs from "node:fs";
import { Refusal } from "../../errors.mjs";
import { remove } from "../../files.mjs";
import { gameReader } from "../../folder.mjs";
import { lastTickOf } from "../../replays.mjs";
import { clip, joinLines } from "../answers.mjs";
import { runBatch } from "../batch.mjs";
import { describeMoment, describeScreen } from "../describe.mjs";
import { FAILURE_FILE } from "../live-game.mjs";
import { endAt, tidyExpectation } from "../replay-text.mjs";
import { defineTool, flag, text, texts, whole } from "../tool.mjs";
import { ownFile } from "../workspace.mjs";

/** Small enough for an answer to come before most clients give up. */
const DEFAULT_BUDGET = 300_000;
const MAX_BUDGET = 2_000_000_000;
const MAX_SUMMARY_LENGTH = 5000;
const MAX_SHOWN_REPLAY_LENGTH = 1200;
const budgetOption = whole(1, MAX_BUDGET, "The most ticks to play").default(DEFAULT_BUDGET);

/**
 * @param {import("../tool.mjs").Call} call
 * @param {string[]} flags
 */
async function runGame(call, flags) {
  const { command } = await call.workspace.build();
  const { status, output } = await runBatch(call, [...command, "--headless", ...flags], /(search|shrink): \d+ (of|input lines) /);
  // The game's own printing comes before the summary.
  const summary = output.length > MAX_SUMMARY_LENGTH ? `[...]${output.slice(-MAX_SUMMARY_LENGTH)}` : output;
  return { status, output: summary.trimEnd() };
}

export const search = defineTool({
  name: "search",
  description: "Explores on from the present tick, with no script, for input that makes an expectation hold, and moves the live game there. It also reports crashes, errors, falls, stuck places and dead ends, each with a replay.",
  options: {
    goal: text("An expectation"),
    budget: budgetOption,
    seed: whole(0, 2 ** 32 - 1, "Another seed explores differently").optional(),
    thorough: flag("Spends the rest of the budget on dead ends").default(false),
  },
  async run({ goal, budget, seed, thorough }, call) {
    const { workspace, game } = call;
    await game.open();
    const [from, found] = [ownFile("search/from.replay"), ownFile("search/found.replay")];
    const flags = [`--search=${tidyExpectation(goal)}`, `--budget=${budget}`, `--resume=${from}`, `--record=${found}`];
    if (seed !== undefined) flags.push(`--seed=${seed}`);
    if (thorough) flags.push("--thorough");
    remove(workspace.locate(ownFile("search")));
    workspace.write(from, game.replaySoFar());
    const { status, output } = await runGame(call, flags);
    if (status === 2) throw new Refusal(output);
    if (status !== 0) return { text: joinLines(output, `The live game is still at tick ${game.tick}.`), failed: true };
    await game.load(found);
    return { text: joinLines(output, `The live game is now at the goal. ${await describeMoment(game)}`, await describeScreen(game)) };
  },
});

export const shrink = defineTool({
  name: "shrink",
  description: "Cuts a failing run down to the few lines of input that still give the same crash, error or failed expectation.",
  options: {
    replay: text("A failing replay. By default, the live game's last crash or error").optional(),
    expect: text("Instead, shrinks the live run, at whose present tick this should hold but does not").optional(),
    budget: budgetOption,
  },
  onlyReads: true,
  async run({ replay, expect, budget }, call) {
    const { workspace, game } = call;
    if (replay !== undefined && expect !== undefined) throw new Refusal("give either replay or expect");
    if (expect !== undefined) {
      await game.open();
      workspace.write(FAILURE_FILE, endAt(game.replay, game.tick, [expect]));
    }
    if (replay === undefined && !workspace.exists(FAILURE_FILE)) throw new Refusal("the live game has not failed, so give replay or expect");
    workspace.readReplay(replay ?? FAILURE_FILE);
    const shrunk = ownFile("shrunk.replay");
    const { status, output } = await runGame(call, [`--replay=${replay ?? FAILURE_FILE}`, `--shrink=${shrunk}`, `--budget=${budget}`]);
    if (status === 2) throw new Refusal(output);
    if (status !== 0) return { text: output, failed: true };
    return { text: joinLines(output, clip(workspace.readReplay(shrunk), MAX_SHOWN_REPLAY_LENGTH)) };
  },
});

export const keep = defineTool({
  name: "keep",
  description: "Keeps the run up to the present tick as a test, replays/NAME.replay, once it has been played again and passes.",
  options: {
    name: text("Letters, digits, - and _"),
    expect: texts("Expectations that must hold at its end").default([]),
    replay: text("Keeps this replay instead, such as shrink's").optional(),
    hashes: flag("Also pins the whole state at its end, so that any change to the simulation fails the test").default(false),
    failing: flag("Keeps it although it fails, for a fault that is yet to be mended").default(false),
    replace: flag("Replaces a test of that name").default(false),
  },
  async run({ name, expect, replay, hashes, failing, replace }, call) {
    const { workspace, game } = call;
    const stem = /^(?:replays\/)?([\p{L}\d_][\p{L}\d_-]{0,99})(?:\.replay)?$/u.exec(name)?.[1];
    if (!stem) throw new Refusal(`a test's name has up to 100 letters, digits, - and _, so it cannot be "${name}"`);
    const file = `replays/${stem}.replay`;
    if (workspace.exists(file) && !replace) throw new Refusal(`${file} exists; choose another name, or set replace`);
    if (replay === undefined) await game.open();
    const run = replay === undefined ? game.replaySoFar() : workspace.readReplay(replay);
    const draft = ownFile(`${stem}.draft.replay`);
    workspace.write(draft, endAt(run, lastTickOf(run), expect));
    try {
      const { status, output: printed } = await runGame(call, [`--replay=${draft}`, ...(hashes ? ["--restamp"] : [])]);
      const output = printed.replaceAll(draft, replay ?? file);
      if (status === 2) throw new Refusal(output);
      if (status !== 0 && !failing) return { text: joinLines("It fails, so it was not kept. Set failing to keep it anyway.", output), failed: true };
      workspace.write(file, fs.readFileSync(workspace.locate(draft)));
      const kept = `Kept ${file}, of ${lastTickOf(run)} ticks. It ${status === 0 ? "passes." : `fails:\n${output}`}`;
      const isTest = gameReader(workspace.folder)().replays.includes(file);
      return { text: joinLines(kept, !isTest && "For it to be run as a test, give jounce_add_game REPLAYS replays in CMakeLists.txt.") };
    } finally {
      remove(workspace.locate(draft));
    }
  },
});
