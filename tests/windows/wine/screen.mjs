// Finds windows on the X server, and reads their pixels.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { PNG } from "pngjs";

export const xdotool = (...words) => spawnSync("xdotool", words, { encoding: "utf8" }).stdout.trim();

/** The visible windows whose titles match. */
export const findWindows = (title) => xdotool("search", "--onlyvisible", "--name", title).split("\n").filter(Boolean);

export function geometryOf(window) {
  const [x, y, width, height] = xdotool("getwindowgeometry", "--shell", window).match(/-?\d+/g).slice(1).map(Number);
  return { x, y, width, height };
}

/** What the screen shows in a window's place. Xvfb keeps the screen in an XWD file, as BGRX. */
export function capture(window) {
  const screen = fs.readFileSync(process.env.JOUNCE_FRAMEBUFFER);
  const [headerSize, rowSize, colourCount] = [0, 48, 76].map((offset) => screen.readUInt32BE(offset));
  const pixels = screen.subarray(headerSize + 12 * colourCount);
  const { x, y, width, height } = geometryOf(window);
  const picture = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    const from = (y + Math.floor(i / width)) * rowSize + (x + (i % width)) * 4;
    picture.data.set([pixels[from + 2], pixels[from + 1], pixels[from], 255], i * 4);
  }
  return picture;
}

export const readPicture = (file) => PNG.sync.read(fs.readFileSync(file));

/** The share of colour channels in which two pictures differ visibly. */
export function difference(first, second) {
  if (first.width !== second.width || first.height !== second.height) return 1;
  return first.data.filter((value, i) => Math.abs(value - second.data[i]) > 24).length / first.data.length;
}
