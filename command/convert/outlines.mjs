// Writes an outline of cubic curves as a TrueType glyph, which has quadratic ones.

/**
 * @typedef {{type: string, x: number, y: number, x1: number, y1: number, x2: number, y2: number}} Command As in SVG.
 * @typedef {{x: number, y: number, isOnCurve: boolean}} Point
 */

/** In font units. Rounding adds as much again. */
const TOLERANCE = 0.5;
const MAX_PIECES = 16;

/**
 * The control point and the end of each quadratic piece, along one axis.
 * @param {number[]} cubic
 * @param {number} pieces
 */
function splitAxis([a, b, c, d], pieces) {
  const [linear, square, cube] = [3 * (b - a), 3 * (a - 2 * b + c), d - 3 * c + 3 * b - a];
  const at = (/** @type {number} */ t) => a + t * (linear + t * (square + t * cube));
  return Array.from({ length: pieces }, (_, i) => {
    const [start, middle, end] = [at(i / pieces), at((i + 0.5) / pieces), at((i + 1) / pieces)];
    return [2 * middle - (start + end) / 2, end];
  }).flat();
}

/**
 * @param {Point} from
 * @param {Command} curve
 * @returns {Point[]}
 */
function approximate(from, { x1, y1, x2, y2, x, y }) {
  const [dx, dy] = [x - 3 * x2 + 3 * x1 - from.x, y - 3 * y2 + 3 * y1 - from.y];
  // How far one quadratic would stray. That falls with the cube of the number of pieces.
  const error = Math.sqrt(3 * (dx * dx + dy * dy)) / 36;
  let pieces = 1;
  while (pieces < MAX_PIECES && error > TOLERANCE * pieces * pieces * pieces) pieces++;
  const ys = splitAxis([from.y, y1, y2, y], pieces);
  return splitAxis([from.x, x1, x2, x], pieces).map((value, i) => ({ x: value, y: ys[i], isOnCurve: i % 2 === 1 }));
}

/** @param {Command[]} commands */
function toContours(commands) {
  /** @type {Point[][]} */
  const contours = [];
  for (const command of commands) {
    if (command.type === "M") contours.push([]);
    const points = contours[contours.length - 1];
    if (command.type === "C") points.push(...approximate(points[points.length - 1], command));
    else if (command.type !== "Z") points.push({ x: command.x, y: command.y, isOnCurve: true });
  }
  return contours.map(tidy).filter((points) => points.length > 2);
}

/**
 * A TrueType contour has whole coordinates, closes by itself, and winds the other way.
 * @param {Point[]} contour
 */
function tidy(contour) {
  const [first, ...rest] = contour.map((point) => ({ ...point, x: Math.round(point.x), y: Math.round(point.y) }));
  if (rest.at(-1)?.x === first.x && rest.at(-1)?.y === first.y) rest.pop();
  return [first, ...rest.reverse()];
}

/** @param {number[]} values */
function toShorts(values) {
  const bytes = Buffer.alloc(2 * values.length);
  values.forEach((value, i) => bytes.writeInt16BE(value, 2 * i));
  return bytes;
}

/** @param {number[]} values */
const toSteps = (values) => toShorts(values.map((value, i) => value - (values[i - 1] ?? 0)));

/** @param {Command[]} commands */
export function writeGlyph(commands) {
  const contours = toContours(commands);
  if (contours.length === 0) return Buffer.alloc(0);
  const points = contours.flat();
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  let last = -1;
  const ends = contours.map(({ length }) => (last += length));
  const instructionCount = 0;
  const flags = Buffer.from(points.map(({ isOnCurve }) => Number(isOnCurve)));
  return Buffer.concat([toShorts([contours.length, ...box, ...ends, instructionCount]), flags, toSteps(xs), toSteps(ys)]);
}
