// The tools that start, click, type in, rewind and read the live game.
import { Refusal } from "../../errors.mjs";
import { lastTickOf } from "../../replays.mjs";
import { clip, joinLines } from "../answers.mjs";
import { describeChanges, describeFields, describeGame, describeMoment, describeScreen, readObjects } from "../describe.mjs";
import { z } from "../libraries.mjs";
import { quote } from "../replay-text.mjs";
import { defineTool, LAST_TICK, text, texts, whole } from "../tool.mjs";

const MAX_PLAYERS = 16;
export const seatOption = whole(0, MAX_PLAYERS - 1, "The player's seat").default(0);

export const start = defineTool({
  name: "start",
  description: "Starts the live game afresh or from a replay, and lists its actions, scenes and objects.",
  options: {
    scene: text("By default, the first").optional(),
    seed: whole(0, 2 ** 32 - 1, "By default, 1").optional(),
    players: whole(1, MAX_PLAYERS, "How many seats are taken").optional(),
    replay: text("A replay to play instead, such as replays/win.replay").optional(),
    tick: whole(0, LAST_TICK, "Where to stop in the replay; by default, at its end").optional(),
  },
  async run({ replay, tick, ...choices }, { workspace, game }) {
    const flags = Object.entries(choices).map(([name, value]) => `--${name}=${value}`);
    if (replay !== undefined && flags.length > 0) throw new Refusal("a replay has its own scene, seed and players");
    if (replay === undefined && tick !== undefined) throw new Refusal("tick needs a replay; step goes forwards without one");
    if (choices.scene) workspace.locate(choices.scene); // It may be a file.
    if (replay === undefined) await game.start(flags);
    else await game.load(replay, tick);
    return { text: clip(await describeGame(game)) };
  },
});

/**
 * @param {import("../live-game.mjs").LiveGame} game
 * @param {string} request
 */
async function useMouse(game, request) {
  await game.open();
  const before = await readObjects(game);
  const { refusal, errors } = await game.play(request);
  if (refusal) throw new Refusal(refusal.replace(/^tick \d+: JN_ERR_\w+: /, ""));
  const changes = describeChanges(before, await readObjects(game));
  return { text: joinLines(await describeMoment(game), changes, await describeScreen(game)), failed: Boolean(errors) };
}

export const click = defineTool({
  name: "click",
  description: "Clicks a widget by its label, or a place in the picture, and runs the few ticks that takes.",
  options: {
    label: text("As step and state list it").optional(),
    x: z.number().min(0).max(1).describe("From 0 at the left of look's picture to 1").optional(),
    y: z.number().min(0).max(1).describe("From 0 at its top to 1").optional(),
    seat: seatOption,
  },
  run({ label, x, y, seat }, { game }) {
    const coordinates = [x, y].filter((value) => value !== undefined);
    if (coordinates.length !== (label === undefined ? 2 : 0)) throw new Refusal("give either a label, or x and y");
    return useMouse(game, `click ${seat} ${label === undefined ? coordinates.join(" ") : quote(label)}`);
  },
});

export const type = defineTool({
  name: "type",
  description: "Replaces the text of a text field, presses Enter, and runs the few ticks that takes.",
  options: { label: text("The field's label"), text: text("What to type"), seat: seatOption },
  run: (options, { game }) => useMouse(game, `type ${options.seat} ${quote(options.label)} ${quote(options.text)}`),
});

export const rewind = defineTool({
  name: "rewind",
  description: "Goes to an earlier tick. Later ticks can be returned to, until new input replaces them.",
  options: {
    tick: whole(0, LAST_TICK, "The tick to go to").optional(),
    by: whole(0, LAST_TICK, "Or how many ticks to go back").optional(),
  },
  async run({ tick, by }, { game }) {
    if ((tick === undefined) === (by === undefined)) throw new Refusal("give either tick or by");
    await game.open();
    const lastTick = lastTickOf(game.replay);
    const wanted = tick ?? Math.max(0, game.tick - (by ?? 0));
    if (wanted > lastTick) throw new Refusal(`the run ends at tick ${lastTick}; step goes on from there`);
    const before = await readObjects(game);
    await game.goTo(wanted);
    const changes = describeChanges(before, await readObjects(game));
    return { text: joinLines(`${await describeMoment(game)} The run goes on to tick ${lastTick}.`, changes, await describeScreen(game)) };
  },
});

export const state = defineTool({
  name: "state",
  description: "Reads the live game. With no object: its actions, what is on screen, and a list of objects. Numbers are rounded to 0.001.",
  options: {
    object: text('A name, "#ID", tag or component, with * for any text; or "scene" for the clock, carried and saved state').optional(),
    fields: texts('Paths or parts of them, such as "position", "velocity" or "Director.round". By default, all of one object\'s').default([]),
  },
  onlyReads: true,
  async run({ object, fields }, { game }) {
    if (!object && fields.length > 0) throw new Refusal('fields need an object, which may be "*"');
    await game.open();
    if (!object) return { text: clip(await describeGame(game)) };
    const wanted = fields.flatMap((field) => field.split(/[\s,]+/)).filter(Boolean);
    const found = await describeFields(game, await readObjects(game), object, wanted);
    return { text: `Tick ${game.tick}.\n${clip(found, undefined, "ask for fewer fields")}` };
  },
});
