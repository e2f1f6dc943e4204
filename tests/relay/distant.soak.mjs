// Each player in a network namespace of their own, behind a link with real delay and loss:
//
//     unshare --map-root-user --net node --test tests/relay/distant.soak.mjs
import assert from "node:assert/strict";
import { networkInterfaces } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { build, programOf, relayFor, startGame, until } from "./games.mjs";

const TICKS = Number(process.env.JOUNCE_TICKS ?? 3600);
/** Each player's round trip in ms, and the percentage of packets lost each way. */
const LINKS = [[40, 1], [100, 2], [120, 5], [300, 15]];

assert.deepEqual(networkInterfaces(), {}, "run this in a new network namespace, as its first lines say");

for (const game of ["sumo", "rally"]) {
  test(`four distant players of ${game} agree`, async (t) => {
    const relay = await relayFor(t, "--listen", "0.0.0.0");
    const { port } = new URL(relay.address);
    function startPlayer(seat, room) {
      const link = [path.join(build, "native/tests/relay/lossy_link"), ...[seat, ...LINKS[seat]].map(String)];
      return startGame(t, [...link, programOf(game)], { relay: `ws://10.77.${seat}.1:${port}`, room, monkey: seat, ticks: TICKS });
    }
    const host = startPlayer(0, "new");
    const room = await host.room();
    const players = [host, ...[1, 2, 3].map((seat) => startPlayer(seat, room))];
    await until(async () => (await relay.measure()).with_datagrams >= 3);
    const results = await Promise.all(players.map((player) => player.ended));
    for (const { status, state, stderr } of results) {
      assert.equal(status, 0, stderr);
      assert.deepEqual([state.tick, state.hash], [TICKS, results[0].state.hash]);
      assert.equal(state.seats.filter((seat) => seat.taken).length, LINKS.length);
    }
    t.diagnostic(`tick ${TICKS}: ${results[0].state.hash}`);
  });
}
