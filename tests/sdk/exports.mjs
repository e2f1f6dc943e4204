// Checks that an exported game plays, for the SDK and the npm package alike.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { frames } from "../browser/harness.mjs";
import { edit, openPage, scratch } from "./user.mjs";

export const TITLE = `Tom & "Jerry's" <b>\${x};[ \\ ??/ </title><script> 猫`;
const MAGENTA = 0xff00ffff;
// This only ends a test that would otherwise hang.
const MOST_LOOKS = 200;

/** Gives the starter an asset that no picture can hide: a magenta block in the middle. */
export function addAsset(game, name) {
  const image = new PNG({ width: 1, height: 1 });
  image.data.writeUInt32BE(MAGENTA);
  fs.writeFileSync(path.join(game, "assets/ёж #1%.png"), PNG.sync.write(image));
  const block = `jn_add(scene, jn_spawn(scene), jn_mesh, .size = {4, 4, 4}, .unlit = true,
                        .texture = jn_load(scene, "ёж #1%.png"));`;
  edit(game, `${name}.c`, "spawn_ball(scene);", `spawn_ball(scene);\n${block}`);
}

export function showsAsset(picture) {
  const { data, width, height } = PNG.sync.read(picture);
  const [red, green, blue] = data.subarray(4 * (width * (height / 2) + width / 2));
  return red > green + 100 && blue > green + 100;
}

export async function assertPlays(t, address, hasAsset) {
  const { page, errors, requests } = await openPage(t, address);
  await page.waitForSelector('body:not([data-state="loading"])', { state: "attached" });
  assert.equal(await page.textContent("#error-text"), "");
  assert.equal(await page.title(), TITLE);
  assert.equal(await page.textContent("h1"), TITLE);

  const first = await page.screenshot();
  await page.keyboard.press("Space");
  for (let looks = 0; ; looks++) {
    await frames(page, 2);
    const picture = await page.screenshot();
    if (!picture.equals(first) && (!hasAsset || showsAsset(picture))) break;
    assert.ok(looks < MOST_LOOKS, `the picture is still, or lacks its asset: ${errors}`);
  }
  assert.deepEqual(errors, []);
  assert.equal(await page.evaluate("typeof __jounce"), "undefined");
  return requests;
}

export function unzip(archive, name) {
  const folder = path.join(scratch, name);
  fs.mkdirSync(folder);
  execFileSync("python3", ["-m", "zipfile", "--extract", archive, folder]);
  return folder;
}
