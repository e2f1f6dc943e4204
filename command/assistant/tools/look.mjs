// The tool that draws the live game.
import { Refusal } from "../../errors.mjs";
import { joinLines, showNumber } from "../answers.mjs";
import { readObjects, selectObjects } from "../describe.mjs";
import { z } from "../libraries.mjs";
import { joinPictures, takePhotos } from "../photos.mjs";
import { defineTool, flag, LAST_TICK, text, whole } from "../tool.mjs";
import { ownFile } from "../workspace.mjs";

const MAX_FRAMES = 12;
const [ONE_FRAME_WIDTH, STRIP_WIDTH, MAX_WIDTH] = [800, 1200, 1920];
const [DEFAULT_PITCH, NEAR_DISTANCE] = [30, 8];
const MAX_METRES = 1e5;
const COLLIDER_COLOURS = "Colliders: blue fixed, green dynamic, grey asleep, pink kinematic, orange sensor, white the object.";

/** @param {number} degrees */
const radians = (degrees) => (degrees * Math.PI) / 180;

/**
 * A target and a distance from which these objects are all in view.
 * @param {import("../describe.mjs").GameObject[]} objects
 */
function frameObjects(objects) {
  const points = objects.map(({ position }) => position).filter((point) => point.every((part) => Math.abs(part) < MAX_METRES));
  if (points.length === 0) return { target: [0, 0, 0], distance: NEAR_DISTANCE };
  const sorted = [0, 1, 2].map((axis) => points.map((point) => point[axis]).sort((a, b) => a - b));
  const target = sorted.map((values) => (values[0] + values[values.length - 1]) / 2);
  const radius = points.reduce((most, point) => Math.max(most, Math.hypot(...point.map((part, axis) => part - target[axis]))), 0);
  // The picture's shorter side shows half the distance each way, and objects reach beyond their positions.
  return { target, distance: Math.max(NEAR_DISTANCE, 2.4 * radius) };
}

/**
 * The numbers of a `jn_photo` from its distance on, and a description of them.
 * @param {import("../live-game.mjs").LiveGame} game
 * @param {{object?: string, target?: number[], distance?: number, yaw?: number, pitch?: number, map: boolean}} view
 */
async function placeCamera(game, { object, target, distance, yaw, pitch, map }) {
  if (!map && [object, target, distance, yaw, pitch].every((option) => option === undefined)) {
    return { numbers: Array(8).fill(0), description: "the game's own camera" };
  }
  if (object !== undefined && target) throw new Refusal("give either object or target");
  const all = await readObjects(game);
  const visible = all.filter(({ components }) => ["Mesh", "Model", "RigidBody"].some((name) => name in components));
  const subjects = object === undefined ? visible : selectObjects(all, object);
  const framed = target ? { target, distance: NEAR_DISTANCE } : frameObjects(subjects);
  const followed = object !== undefined && subjects.length === 1 ? subjects[0].id : 0;
  distance ??= framed.distance;
  yaw ??= 0;
  pitch ??= map ? 90 : DEFAULT_PITCH;
  const place = `(${framed.target.map(showNumber).join(", ")}), distance ${showNumber(distance)}, yaw ${yaw}, pitch ${pitch}`;
  const scale = map ? `, with no perspective: each frame is ${showNumber(distance)} m high` : "";
  return { numbers: [distance, radians(yaw), -radians(pitch), Number(map), followed, ...framed.target], description: `a free camera on ${place}${scale}` };
}

export const look = defineTool({
  name: "look",
  description: "Draws the live game: as the player sees it, or with any of object, target, distance, yaw, pitch and map, by a free camera.",
  options: {
    object: text("What to look at and follow: a name, #ID, tag or component. By default, the whole level").optional(),
    target: z.array(z.number().min(-MAX_METRES).max(MAX_METRES)).length(3).describe("Or a point to look at").optional(),
    distance: z.number().min(0.01).max(MAX_METRES).describe("From it, in metres").optional(),
    yaw: z.number().min(-360).max(360).describe("In degrees: 0 looks from +Z, and 90 from +X").optional(),
    pitch: z.number().min(-90).max(90).describe(`In degrees above it; by default ${DEFAULT_PITCH}`).optional(),
    map: flag("From above with no perspective: +X is right, and -Z up. With pitch 0, from the side").default(false),
    colliders: flag("Outlines the colliders").default(false),
    hud: flag("Shows the HUD; by default, only with the game's own camera").optional(),
    frames: whole(1, MAX_FRAMES, "A strip of this many frames in one picture, ending at the present tick").default(1),
    every: whole(1, LAST_TICK, "Ticks between those frames").default(10),
    width: whole(160, MAX_WIDTH, `Of the picture, in pixels; by default ${ONE_FRAME_WIDTH}, or ${STRIP_WIDTH} for a strip`).optional(),
  },
  onlyReads: true,
  async run(options, call) {
    const { workspace, game } = call;
    await game.open();
    const camera = await placeCamera(game, options);
    const earlier = Array.from({ length: options.frames }, (_, index) => Math.max(0, game.tick - index * options.every));
    const ticks = [...new Set(earlier)].reverse();
    const isStrip = ticks.length > 1;
    const columns = ticks.length <= 4 ? Math.min(ticks.length, 2) : 3;
    const width = Math.floor((options.width ?? (isStrip ? STRIP_WIDTH : ONE_FRAME_WIDTH)) / columns);
    const switches = [options.colliders, options.hud ?? camera.numbers[0] === 0, isStrip].map(Number);
    const lines = ticks.map((tick) => [tick, ...switches, ...camera.numbers].join(" "));
    const photos = await takePhotos(call, { width, height: Math.round((width * 9) / 16), lines });
    const picture = joinPictures(photos, columns);
    const file = ownFile("look.png");
    workspace.write(file, picture);
    const caption = `${isStrip ? "Ticks" : "Tick"} ${ticks.join(", ")}, by ${camera.description}. Saved as ${file}.`;
    return { text: joinLines(caption, options.colliders && COLLIDER_COLOURS), picture };
  },
});
