// Checks that a new game of several players goes online, for the SDK and the npm package alike.
/* global __jounce, window */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { follow, host, openPage, run } from "./user.mjs";

/** Runs the installed `jounce relay` for the length of a test, and returns its address. */
export async function startInstalledRelay(t, jounce, folder) {
  const [address] = await follow(t, folder, [jounce, "relay", "--port", "0"]).next(/ws:\/\/[\d.:]+(?=\n.*with datagrams)/);
  return address;
}

/** `jounce run --web` needs no relay to be set up. */
export async function assertTwoTabsMeet(t, jounce, game) {
  const command = follow(t, game, [jounce, "run", "--web", "--port", "0", "--", "--room", "new", "--monkey", "1", "--quality", "low"]);
  const [address] = await command.next(/http:\/\/127\.0\.0\.1:\d+\//);
  const first = await openPage(t, address);
  await first.page.waitForURL(/room=/);
  const second = await openPage(t, first.page.url());
  for (const { page, errors } of [first, second]) {
    await page.evaluate(() => window.__jounce.ready);
    await page.waitForFunction(() => __jounce.stats().room.confirmed > 0 && __jounce.stats().room.players === 2);
    assert.deepEqual(errors, []);
  }
}

/** The exported page has no hook, so it shows that it is in a room by its address. */
export async function assertExportMakesRoom(t, jounce, game, relay) {
  run(game, [jounce, "export"]);
  const site = await host(t, path.join(game, "export", `${path.basename(game)}-web`));
  const { page, errors } = await openPage(t, `${site}index.html?relay=${relay}&room=new&quality=low`);
  await page.waitForURL(/room=A-/);
  assert.deepEqual(errors, []);
}

/** @param {string} folder An export, of any kind. */
export function assertHasNoNetwork(folder) {
  for (const entry of fs.readdirSync(folder, { recursive: true, withFileTypes: true })) {
    assert.doesNotMatch(entry.name, /datachannel/);
    if (!entry.isFile() || entry.name.endsWith(".txt")) continue;
    const contents = fs.readFileSync(path.join(entry.parentPath, entry.name), "latin1");
    assert.equal(/WebSocket|RTCPeerConnection|libdatachannel|Make a room/.exec(contents)?.[0], undefined, entry.name);
  }
}
