// The live game in a few lines of text.
import { suggest } from "../arguments.mjs";
import { Refusal } from "../errors.mjs";
import { clip, joinLines, showNumber } from "./answers.mjs";

/**
 * @typedef {import("./live-game.mjs").LiveGame} LiveGame
 * @typedef {{id: number, name: string, tags: string[], position: number[], components: object}} GameObject As in --state.
 */

const MAX_LISTED_GROUPS = 30;
const MAX_DETAILED_OBJECTS = 40;
const MAX_MOVERS = 6;
const MAX_HUD_LENGTH = 600;

/**
 * @param {LiveGame} game
 * @returns {Promise<GameObject[]>}
 */
export const readObjects = async (game) => JSON.parse((await game.read("state")).text).objects;

/** @param {GameObject} object */
const nameOf = ({ id, name }) => (name ? `${name} #${id}` : `#${id}`);

/** @param {GameObject} object */
const placeOf = ({ position }) => `(${position.map((part) => showValue(String(part))).join(", ")})`;

/** @param {string} text */
const showValue = (text) => (/^-?\d+(\.\d+|(\.\d+)?e.*)$/.test(text) ? showNumber(Number(text)) : text);

/**
 * By name, "#ID", tag or component; the first of those that any object has. A `*` stands for any text.
 * @param {GameObject[]} objects
 * @param {string} selector
 */
export function selectObjects(objects, selector) {
  const escaped = selector.trim().replace(/[^\w*]/g, "\\$&");
  const pattern = new RegExp(`^${escaped.replace(/\*+/g, ".*")}$`, "i");
  /** @type {((object: GameObject) => string[])[]} */
  const kinds = [(object) => [object.name, `#${object.id}`, nameOf(object)], (object) => object.tags, (object) => Object.keys(object.components)];
  for (const wordsOf of kinds) {
    const found = objects.filter((object) => wordsOf(object).some((word) => pattern.test(word)));
    if (found.length > 0) return found;
  }
  const known = new Set(objects.flatMap((object) => [object.name, ...object.tags, ...Object.keys(object.components)]).filter(Boolean));
  throw new Refusal(`no object has the name, tag or component "${selector}"; ${suggest(selector, [...known], "state with no object lists them")}`);
}

/**
 * A line for each kind of object, with the named and the tagged first.
 * @param {GameObject[]} objects
 */
export function listObjects(objects) {
  /** @type {Map<string, GameObject[]>} */
  const groups = new Map();
  for (const object of objects) {
    const key = JSON.stringify([object.name, object.tags, Object.keys(object.components)]);
    const group = groups.get(key);
    if (group) group.push(object);
    else groups.set(key, [object]);
  }
  /** @param {GameObject[]} group */
  const rank = ([{ name, tags }]) => 2 * Number(name !== "") + Number(tags.length > 0);
  const lines = [...groups.values()].sort((a, b) => rank(b) - rank(a)).map(([first, ...others]) => {
    const tags = first.tags.length > 0 ? ` tagged ${first.tags.join(" ")}` : "";
    const more = others.length > 0 ? `, and ${others.length} more like it` : "";
    const components = Object.keys(first.components).filter((name) => name !== "Transform");
    return `${nameOf(first)}${tags} [${components.join(" ")}] at ${placeOf(first)}${more}`;
  });
  const left = lines.length - MAX_LISTED_GROUPS;
  return joinLines(...lines.slice(0, MAX_LISTED_GROUPS), left > 0 && `[${left} more kinds; ask by name, tag or component]`);
}

/**
 * Puts each vector, colour and list of numbers on one line.
 * @param {string[][]} fields Paths and values.
 */
function foldFields(fields) {
  /** @type {{path: string, stem?: string, values: string[]}[]} */
  const rows = [];
  for (const [path, value] of fields) {
    const stem = /^(.+)(?:\.[xyzwrgb]|\[\d+\])$/.exec(path)?.[1];
    const last = rows[rows.length - 1];
    if (stem && last?.stem === stem) last.values.push(showValue(value));
    else rows.push({ path, stem, values: [showValue(value)] });
  }
  return rows.map(({ path, stem, values }) => {
    if (values.length === 1) return `${path} ${values[0]}`;
    return path.endsWith("]") ? `${stem} [${values.join(", ")}]` : `${stem} (${values.join(", ")})`;
  });
}

/**
 * @param {LiveGame} game
 * @param {GameObject} [object] None for the scene itself.
 * @returns {Promise<string[][]>}
 */
async function readFields(game, object) {
  const { text } = await game.read(object ? `fields id ${object.id}` : "fields");
  return text.trimEnd().split("\n").map((/** @type {string} */ line) => line.split("\t"));
}

/** @type {(path: string, wanted: string) => boolean} Whether `wanted` is a run of the path's whole parts. */
const hasPart = (path, wanted) => [".", "["].some((end) => `.${path}.`.toLowerCase().includes(`.${wanted.toLowerCase()}${end}`));

/**
 * @param {LiveGame} game
 * @param {GameObject[]} objects All that there are.
 * @param {string} selector As for `selectObjects`, or "scene".
 * @param {string[]} wanted Parts of paths. With none, all fields are shown.
 */
export async function describeFields(game, objects, selector, wanted) {
  const isScene = selector === "scene" && !objects.some(({ name }) => name === selector);
  const owners = isScene ? [undefined] : selectObjects(objects, selector);
  if (owners.length > 1 && wanted.length === 0) wanted = ["position"];
  const lines = [];
  const unseen = new Set(wanted);
  const parts = new Set();
  for (const owner of owners.slice(0, MAX_DETAILED_OBJECTS)) {
    const all = await readFields(game, owner);
    // "position" is the object's own, though a collider has one too.
    const matching = wanted.flatMap((part) => {
      const found = all.filter(([path]) => hasPart(path, part));
      if (found.length > 0) unseen.delete(part);
      const fromStart = found.filter(([path]) => path.toLowerCase().startsWith(part.toLowerCase()));
      return fromStart.length > 0 ? fromStart : found;
    });
    for (const [path] of all) for (const part of [path, ...path.split(/[.[]/)]) parts.add(part);
    const rows = foldFields(wanted.length > 0 ? [...new Set(matching)] : all);
    lines.push(`${owner ? nameOf(owner) : "scene"}:${rows.length > 3 ? `\n  ${rows.join("\n  ")}` : ` ${rows.join("; ")}`}`);
  }
  const [missing] = unseen;
  if (missing) throw new Refusal(`${selector} has no field "${missing}"; ${suggest(missing, [...parts], "state with no fields lists them")}`);
  const left = owners.length - MAX_DETAILED_OBJECTS;
  return joinLines(...lines, left > 0 && `[${left} more objects]`);
}

/**
 * The named objects that have moved, come or gone.
 * @param {GameObject[]} before
 * @param {GameObject[]} after
 */
export function describeChanges(before, after) {
  const places = new Map(before.map((object) => [nameOf(object), placeOf(object)]));
  const moved = after.filter((object) => object.name && places.get(nameOf(object)) !== placeOf(object));
  const left = moved.length - MAX_MOVERS;
  return joinLines(
    ...moved.slice(0, MAX_MOVERS).map((object) => `${nameOf(object)} is at ${placeOf(object)}`),
    left > 0 && `[${left} more named objects moved]`,
    before.length !== after.length && `Objects: ${after.length}, from ${before.length}`,
  );
}

/** @param {LiveGame} game */
export async function describeScreen(game) {
  const { text, widgets } = await game.read("hud");
  /** @type {{kind: string, label: string, disabled: boolean}[]} */
  const labelled = widgets.filter((/** @type {{label: string}} */ widget) => widget.label);
  const controls = labelled.map(({ kind, label, disabled }) => `${disabled ? "disabled " : ""}${kind} "${label}"`);
  return joinLines(
    text.trim() && clip(`On screen: ${text.trim().split("\n").join(" | ")}`, MAX_HUD_LENGTH),
    controls.length > 0 && clip(`Widgets: ${controls.join(", ")}`, MAX_HUD_LENGTH),
  );
}

/**
 * The tick, the scene, and what each seat holds.
 * @param {LiveGame} game
 */
export async function describeMoment(game) {
  const about = await game.read("about");
  /** @type {(number[] | null)[]} */
  const seats = about.seats;
  const holdings = seats.flatMap((values, seat) => {
    const held = (values ?? []).flatMap((value, action) => (value ? `${about.actions[action]}=${showNumber(value)}` : []));
    if (seats.length === 1) return held.length > 0 ? `Holding ${held.join(" ")}` : [];
    return values ? `Seat ${seat} holds ${held.join(" ") || "nothing"}` : [];
  });
  return [`Tick ${game.tick}, scene ${about.scene}${about.paused ? ", paused" : ""}`, ...holdings].map((part) => `${part}.`).join(" ");
}

/** @param {LiveGame} game */
export async function describeGame(game) {
  const { actions, scenes, seats } = await game.read("about");
  const objects = await readObjects(game);
  return joinLines(
    await describeMoment(game),
    `Actions: ${actions.join(", ")}. Scenes: ${scenes}.${seats.length > 1 ? ` Seats: 0 to ${seats.length - 1}.` : ""}`,
    await describeScreen(game),
    `${objects.length} objects:`,
    listObjects(objects),
  );
}
