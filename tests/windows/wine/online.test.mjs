// A Windows program plays online, over WinHTTP's WebSocket.
import assert from "node:assert/strict";
import { test } from "node:test";
import { relayFor, startGame, until } from "../../relay/games.mjs";
import { native, windows } from "./support.mjs";

const TICKS = 600;

test("with a Linux program, to the same hash", async (t) => {
  const flags = { relay: (await relayFor(t)).address, ticks: TICKS };
  const host = startGame(t, windows("sumo"), { ...flags, room: "new", monkey: 1, name: "Zoë" });
  const guest = startGame(t, native("sumo"), { ...flags, room: await host.room(), monkey: 2 });
  const [ours, theirs] = await Promise.all([host.ended, guest.ended]);
  assert.deepEqual([ours.status, theirs.status], [0, 0], ours.stderr + theirs.stderr);
  assert.deepEqual([ours.state.tick, ours.state.hash], [TICKS, theirs.state.hash]);
  assert.deepEqual(ours.state.seats.filter((seat) => seat.taken).map((seat) => seat.name), ["Zoë", "Player 2"]);
});

test("and is told when the relay stops", async (t) => {
  const relay = await relayFor(t);
  const game = startGame(t, windows("sumo"), { relay: relay.address, room: "new", monkey: 1, ticks: 100 * TICKS });
  await until(async () => (await relay.measure()).log_bytes > 30);
  await relay.stop("SIGTERM");
  const { status, stderr } = await game.ended;
  assert.match(stderr, /the relay is shutting down[^]*The run so far is in/);
  assert.equal(status, 1);
});
