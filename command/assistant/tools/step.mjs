// The tool that gives input and runs ticks. It writes its options as the lines of a replay.
import { suggest } from "../../arguments.mjs";
import { Refusal } from "../../errors.mjs";
import { clip, joinLines } from "../answers.mjs";
import { describeChanges, describeFields, describeMoment, describeScreen, readObjects } from "../describe.mjs";
import { z } from "../libraries.mjs";
import { FAILURE_FILE } from "../live-game.mjs";
import { quote, tidyExpectation } from "../replay-text.mjs";
import { defineTool, texts, whole } from "../tool.mjs";
import { seatOption } from "./playing.mjs";

/**
 * @typedef {import("../live-game.mjs").LiveGame} LiveGame
 * @typedef {{tick: number, seat: number, text: string}} Line The step's first tick is 1.
 * @typedef {{actions: string[], seats: (number[] | null)[]}} Controls What each seat holds, or null if it is empty.
 */

const MAX_TICKS = 36_000;
const TICKS_FOR_A_GOAL = 600;
const MAX_SCRIPT_LENGTH = 100_000;
const SCRIPT_LINE = /^\+?([1-9]\d*)\s+(?:seat\s+(\d+)\s+)?((?:input|cancel|text|pointer|join|leave)\b[^\0]*)$/i;

/**
 * @param {string} script
 * @param {number} seat For a line that names none.
 * @returns {Line[]}
 */
function readScript(script, seat) {
  return script.split(/\r\n?|\n/).flatMap((line, index) => {
    if (/^\s*(#|$)/.test(line)) return [];
    const match = SCRIPT_LINE.exec(line.trim());
    if (match) return { tick: Number(match[1]), seat: Number(match[2] ?? seat), text: match[3] };
    throw new Refusal(`script, line ${index + 1}: expected a tick from 1, perhaps "seat N", and input, cancel, text, pointer, join or leave`);
  });
}

/**
 * @param {Controls} controls
 * @param {{seat: number, hold: Record<string, number>, tap: string[]}} options
 * @returns {Line[]}
 */
function writeInput({ actions, seats }, { seat, hold, tap }) {
  const unknown = [...Object.keys(hold), ...tap].find((action) => !actions.includes(action));
  if (unknown !== undefined) {
    throw new Refusal(`there is no action "${unknown}"; ${suggest(unknown, actions, `this game has: ${actions.join(", ")}`)}`);
  }
  return actions.flatMap((action, index) => {
    /** @type {(tick: number, value: number) => Line} */
    const line = (tick, value) => ({ tick, seat, text: `input ${quote(action)} ${value}` });
    const before = seats[seat]?.[index] ?? 0;
    if (Object.hasOwn(hold, action)) return [line(1, hold[action])];
    const release = before === 0 ? [] : [line(1, 0)];
    // A press is only seen after a tick without one.
    const press = 1 + release.length;
    return tap.includes(action) ? [...release, line(press, 1), line(press + 1, 0)] : release;
  });
}

/**
 * Sorts the lines, and has each empty seat that gets input join first.
 * @param {Controls} controls
 * @param {Line[]} lines
 */
function withJoins({ seats }, lines) {
  const taken = seats.map(Boolean);
  return lines.toSorted((a, b) => a.tick - b.tick).flatMap((line) => {
    const mustJoin = !taken[line.seat] && !/^join/i.test(line.text);
    taken[line.seat] = !/^leave/i.test(line.text);
    return mustJoin ? [{ ...line, text: "join" }, line] : [line];
  });
}

/**
 * Names the line that the engine has refused by its text, since its number would mean nothing to the caller.
 * @param {string} refusal
 * @param {string[]} lines
 */
function refuseLine(refusal, lines) {
  return new Refusal(refusal.replace(/^:(\d+): /, (_, number) => `${lines[number - 1]}: `).replace("TICK expect ", ""));
}

/**
 * Refuses a goal that is misspelt, before any tick is spent on it.
 * @param {LiveGame} game
 * @param {string} goal
 */
async function checkGoal(game, goal) {
  const { refusal, unmet } = await game.read(`step\n0 expect ${goal}\n0 end`);
  if (refusal) throw refuseLine(refusal, [goal]);
  // A list may yet grow.
  if (/^the expected value|^[^[]* has no field [^[]*(;|$)/.test(unmet)) throw new Refusal(unmet.trimEnd());
}

/**
 * An object that is gone is no reason to withhold the step's answer.
 * @param {LiveGame} game
 * @param {import("../describe.mjs").GameObject[]} objects
 * @param {string} request
 */
function showFields(game, objects, request) {
  const [, quoted, plain, rest] = /** @type {RegExpExecArray} */ (/^\s*(?:"([^"]*)"|(\S*))(.*)$/s.exec(request));
  return describeFields(game, objects, quoted ?? plain, rest.split(/[\s,]+/).filter(Boolean)).catch((error) => {
    if (error instanceof Refusal) return error.message;
    throw error;
  });
}

export const step = defineTool({
  name: "step",
  description: "Gives input and runs ticks, perhaps until an expectation holds. It first lets go of what the seat held; other seats keep theirs.",
  options: {
    ticks: whole(1, MAX_TICKS, `How many to run: by default 1, or the script's length, or with until at most ${TICKS_FOR_A_GOAL}`).optional(),
    hold: z.record(z.string(), z.number()).describe("Actions held throughout, with their values. By default, a move_y of 1 is forwards").default({}),
    tap: texts("Actions pressed for one tick, at the start").default([]),
    until: texts('Stops once any of these expectations holds, such as "player position.y > 2" or "coin gone"').default([]),
    show: texts('What to report, each as "OBJECT FIELD...". By default, the named objects that moved').default([]),
    seat: seatOption.describe("The player's seat. An empty one joins when it gets input"),
    script: z.string().max(MAX_SCRIPT_LENGTH).default("")
      .describe('Further input as a replay\'s lines, with this step\'s first tick as 1: "20 input jump 1", "1 seat 2 join", "5 pointer X Y Z DX DY DZ"'),
  },
  async run(options, { game }) {
    await game.open();
    const { actions, seats } = await game.read("about");
    const controls = { actions, seats };
    const scripted = readScript(options.script, options.seat);
    const lines = withJoins(controls, [...writeInput(controls, options), ...scripted]);
    const stranger = [options, ...lines].find(({ seat }) => seat >= seats.length);
    if (stranger) throw new Refusal(`there is no seat ${stranger.seat}; this game's last is ${seats.length - 1}`);
    const goals = options.until.map(tidyExpectation);
    for (const goal of goals) await checkGoal(game, goal);

    const scriptLength = scripted.reduce((most, { tick }) => Math.max(most, tick), 1);
    const wanted = options.ticks ?? Math.max(scriptLength, goals.length > 0 ? TICKS_FOR_A_GOAL : 1);
    if (scriptLength > Math.min(wanted, MAX_TICKS)) throw new Refusal(`the script has tick ${scriptLength}, which is after the step's last`);
    const retaps = options.tap.some((action) => seats[options.seat]?.[actions.indexOf(action)]);
    const ticks = Math.max(wanted, retaps ? 2 : 1);
    const played = lines.filter(({ tick }) => tick <= ticks);
    const first = game.tick;
    const body = [...goals.map((goal) => `0 expect ${goal}`), ...played.map(({ tick, seat, text }) => `${first + tick} seat ${seat} ${text}`)];

    const before = await readObjects(game);
    const { refusal, errors, met, unmet } = await game.play(["step", ...body, `${first + ticks} end`].join("\n"));
    if (refusal) throw refuseLine(refusal, [...goals, ...played.map(({ text }) => text)]);
    const after = await readObjects(game);
    const shown = [];
    for (const request of options.show) shown.push(await showFields(game, after, request));
    const text = joinLines(
      errors && `The run up to the error is ${FAILURE_FILE}, for shrink.`,
      await describeMoment(game),
      met >= 0 ? `After ${game.tick - first} ticks this holds: ${goals[met]}` : unmet && `Not after ${game.tick - first} ticks: ${unmet}`,
      clip(options.show.length > 0 ? shown.join("\n") : describeChanges(before, after)),
      await describeScreen(game),
    );
    return { text, failed: Boolean(errors) || (goals.length > 0 && met < 0) };
  },
});
