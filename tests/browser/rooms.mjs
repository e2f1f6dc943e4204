// Works a page that plays online, and so cannot be paused or advanced.
import assert from "node:assert/strict";
import { until } from "../relay/games.mjs";
import { frames, hud, target } from "./harness.mjs";

/** Resolves to a page's room, once that meets the condition. */
export function roomWhen(page, condition) {
  return until(async () => {
    const room = await page.evaluate(() => __jounce.ready.then(() => __jounce.stats().room));
    if (condition(room)) return room;
    assert.notEqual(room.state, "disconnected", room.notice);
  });
}

export async function press(page, label) {
  await until(async () => (await hud(page)).targets.some((spot) => spot.label === label));
  const { x, y } = await target(page, label);
  await page.mouse.click(x, y);
  await frames(page);
}
