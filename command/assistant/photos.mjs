// Pictures of the live run. A second process plays it again, so drawing cannot disturb the live game.
import fs from "node:fs";
import { decode, encode } from "fast-png";
import { Refusal } from "../errors.mjs";
import { remove } from "../files.mjs";
import { isSdk } from "../installation.mjs";
import { GameEnded, GameProcess } from "./game-process.mjs";
import { quote } from "./replay-text.mjs";
import { ownFile } from "./workspace.mjs";

/** @typedef {NonNullable<JounceRequest["photos"]>} Photos */

/** Between the frames of a strip, in pixels. */
const GAP = 4;

/**
 * @param {import("./tool.mjs").Call} call
 * @param {Photos} photos
 */
async function drawNatively({ workspace, game }, { width, height, lines }) {
  const folder = ownFile(`photos-${process.pid}`);
  workspace.write(`${folder}/run.replay`, game.replaySoFar());
  const { command } = await workspace.build();
  const drawer = new GameProcess(workspace, [...command, `--resume=${folder}/run.replay`, `--size=${width}x${height}`, "--quality=high"]);
  try {
    const files = lines.map((_, index) => `${folder}/${index}.png`);
    const { refusal } = await drawer.ask(["draw", ...lines.map((line, index) => `${quote(files[index])} ${line}`)].join("\n"));
    if (refusal) throw new Refusal(refusal);
    return files.map((file) => fs.readFileSync(workspace.locate(file)));
  } catch (error) {
    throw error instanceof GameEnded ? error.explain("while it was being drawn") : error;
  } finally {
    await drawer.kill();
    remove(workspace.locate(folder));
  }
}

/**
 * @param {import("./tool.mjs").Call} call
 * @param {Photos} photos
 */
async function drawInBrowser({ workspace, game }, photos) {
  const { collectPictures } = await import("../page/screenshot.mjs");
  const { withScripts } = await import("../page/scripts.mjs");
  const project = /** @type {import("../packaged/project.mjs").PackagedProject} */ (workspace.project);
  const { files } = await project.builder.page(await project.readGame(), "development", ["photos"]);
  const request = { flags: ["--paused", "--quality=high"], replay: game.replaySoFar(), photos };
  return collectPictures("the picture", withScripts(files, ["flags.js", "photos.js"], request));
}

/** Returns a PNG for each line. */
export const takePhotos = isSdk ? drawNatively : drawInBrowser;

/**
 * One PNG with them all, in rows.
 * @param {Uint8Array[]} pictures PNGs of one size.
 * @param {number} columns
 */
export function joinPictures(pictures, columns) {
  const frames = pictures.map((picture) => decode(picture));
  const [across, down] = [frames[0].width + GAP, frames[0].height + GAP];
  const [width, height] = [columns * across - GAP, Math.ceil(frames.length / columns) * down - GAP];
  const data = new Uint8Array(width * height * 3);
  for (const [index, frame] of frames.entries()) {
    const [left, top] = [(index % columns) * across, Math.floor(index / columns) * down];
    for (let pixel = 0; pixel < frame.width * frame.height; pixel++) {
      const place = (top + Math.floor(pixel / frame.width)) * width + left + (pixel % frame.width);
      for (let channel = 0; channel < 3; channel++) data[place * 3 + channel] = frame.data[pixel * frame.channels + channel];
    }
  }
  return encode({ width, height, data, channels: 3 }, { zlib: { level: 6 } });
}
