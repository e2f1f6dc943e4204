// Several players at one page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, hud, nextActions, pad, runNative, setPads, useBrowser } from "./harness.mjs";

const browser = useBrowser();
const viewport = { width: 160, height: 90 };
const SOUTH = 0;

test("each gamepad is a player, who presses to join and may unplug", async (t) => {
  const page = await browser.play(t, "sumo", { viewport });
  const left = pad({ axes: [-1, 0, 0, 0] });
  await setPads(page, left, pad());
  await advance(page, 0.1);
  assert.doesNotMatch((await hud(page)).text, /Player 2/);

  await setPads(page, left, pad({ pressed: [SOUTH] }));
  await setPads(page, left, pad({ axes: [0, -1, 0, 0] }));
  assert.deepEqual(await nextActions(page, 0), { move_x: -1 });
  assert.deepEqual(await nextActions(page, 1), { move_y: 1 });
  assert.match((await hud(page)).text, /Player 2/);

  await setPads(page, null, pad({ axes: [0, -1, 0, 0] }));
  assert.deepEqual(await nextActions(page, 0), {});
  assert.deepEqual(await nextActions(page, 1), { move_y: 1 });
  assert.match((await hud(page)).text, /Player 1: reconnect your pad/);
});

test("?players= seats that many, as --players does, and two of them share the keyboard", async (t) => {
  const page = await browser.play(t, "sumo", { viewport, query: { players: 3 } });
  const { hash } = await advance(page, 1);
  assert.equal(hash, runNative("sumo", "--players", 3, "--ticks", 60).state.hash);
  assert.notEqual(hash, runNative("sumo", "--players", 2, "--ticks", 60).state.hash);

  await page.keyboard.down("a");
  await page.keyboard.down("ArrowUp");
  assert.deepEqual(await nextActions(page, 0), { move_x: -1 });
  assert.deepEqual(await nextActions(page, 1), { move_y: 1 });
  assert.deepEqual(await nextActions(page, 2), {});
});
