// `jounce run --web --watch`, a minute into a game, for the SDK and the npm package alike. The times are
// reported, and never judged.
/* global __jounce, window */
import assert from "node:assert/strict";
import fs from "node:fs";
import { get } from "node:http";
import { loadavg } from "node:os";
import { edit, follow, openPage } from "./user.mjs";

export const MINUTE = 3600;
const SAVES = Number(process.env.JOUNCE_SAVES ?? 1);
export const MISTAKE = "spawn_ball(<scene>);";

/** Times each of several saves of a source file. Each takes a second off the round. */
export async function timeSaves(t, game, saveAndResume) {
  const times = [];
  for (let save = 0; save < SAVES; save++) {
    const seconds = 99 - save;
    const start = performance.now();
    await saveAndResume(() => edit(game, "rules/tuning.h", `SECONDS ${seconds + 1}`, `SECONDS ${seconds}`), seconds);
    times.push(((performance.now() - start) / 1000).toFixed(2));
  }
  t.diagnostic(`from saving to playing: ${times.join(", ")} s, at a load of ${loadavg()[0]}`);
}

function statusOf(port, address, headers) {
  return new Promise((resolve, reject) => {
    const options = { host: "127.0.0.1", port, path: address, headers };
    get(options, (response) => resolve(response.resume().statusCode)).on("error", reject);
  });
}

/** The game is a new starter called "served". */
export async function watchAsPage(t, jounce, game) {
  edit(game, "rules/tuning.h", "SECONDS 20", "SECONDS 100");
  const watch = follow(t, game, [jounce, "run", "--web", "--watch", "--port", "0"]);
  const [address, port] = await watch.next(/http:\/\/127\.0\.0\.1:(\d+)\//);

  const hexadecimalPort = Number(port).toString(16).toUpperCase().padStart(4, "0");
  assert.match(fs.readFileSync("/proc/net/tcp", "utf8"), new RegExp(`0100007F:${hexadecimalPort} 0+:0+ 0A`));
  assert.equal(await statusOf(port, "/game.wasm"), 200);
  assert.equal(await statusOf(port, "/game.wasm", { Host: "example.test" }), 403);
  assert.equal(await statusOf(port, "/game.wasm", { Origin: "http://example.test" }), 403);
  assert.equal(await statusOf(port, "/%E0%A4%A"), 404);
  assert.equal(await statusOf(port, "/../../../served.c"), 404);
  assert.equal(await statusOf(port, "/%2e%2e/%2e%2e/%2e%2e/served.c"), 404);

  const { page } = await openPage(t, `${address}?paused=1`);
  await page.addInitScript(() => {
    window.resumed = new Promise((resolve) => window.addEventListener("jounce-resumed", resolve));
  });
  await page.evaluate(async () => {
    await __jounce.ready;
    __jounce.input("move_y", 1);
    __jounce.advance(0.5);
    __jounce.input("move_y", 0);
    __jounce.advance(59.5);
  });
  const state = () => page.evaluate(() => __jounce.state());
  const named = ({ objects }, name) => objects.find((object) => object.name === name);
  const before = await state();
  assert.ok(named(before, "ball").position[2] < -1);

  edit(game, "served.c", "spawn_ball(scene);", MISTAKE);
  await page.waitForSelector("#build-errors");
  assert.ok((await page.textContent("#build-errors")).includes(MISTAKE));
  assert.equal((await state()).hash, before.hash);

  async function saveAndResume(save, roundSeconds) {
    const reloaded = page.waitForEvent("load");
    save();
    await reloaded;
    await page.evaluate(() => window.resumed);
    const now = await state();
    assert.equal(now.tick, MINUTE);
    assert.deepEqual(named(now, "ball").position, named(before, "ball").position);
    assert.equal(named(now, "director").components.Director.round.ticks_left, roundSeconds * 60 - MINUTE);
  }
  await saveAndResume(() => edit(game, "served.c", MISTAKE, "spawn_ball(scene); // Mended."), 100);
  assert.ok(await page.isHidden("#build-errors"));
  await timeSaves(t, game, saveAndResume);
  return { page, saveAndResume };
}
