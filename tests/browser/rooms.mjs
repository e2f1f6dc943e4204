// Works a page that plays online, and so cannot be paused or advanced.
import assert from "node:assert/strict";
import { until } from "../relay/games.mjs";
import { frames, hud } from "./harness.mjs";

/** Resolves to a page's room, once that meets the condition. */
export function roomWhen(page, condition) {
  return until(async () => {
    const room = await page.evaluate(() => __jounce.ready.then(() => __jounce.stats().room));
    if (condition(room)) return room;
    assert.notEqual(room.state, "disconnected", room.notice);
  });
}

/** Clicks that widget if it is showing, and says whether it was. */
async function clickIfShown(page, label) {
  const spot = (await hud(page)).targets.find((next) => next.label === label);
  if (!spot) return false;
  await page.mouse.click(spot.x, spot.y);
  await frames(page);
  return true;
}

export const press = (page, label) => until(() => clickIfShown(page, label));

/**
 * Leaves by the match's menu. Whenever a slow page falls a second behind, "Catching up…" covers its
 * widgets and may take a click, so this presses again until it has left.
 */
export function leaveMatch(page) {
  return until(async () => {
    for (const label of ["Room", "Leave"]) await clickIfShown(page, label);
    return page.evaluate(() => __jounce.stats().room.state === "offline");
  });
}
