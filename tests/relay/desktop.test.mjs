// Native games through `jounce relay`, when things go wrong. tests/browser/online.test.mjs has whole matches.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream";
import { describe, test } from "node:test";
import { createServer } from "node:tls";
import { Client } from "./client.mjs";
import { programOf, relayFor, startGame, until } from "./games.mjs";

const SUMO = [programOf("sumo")];
const FOREVER = 1_000_000;

/** Puts TLS in front of a relay, with a self-signed certificate for that host. */
async function startTlsProxy(t, relay, host) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "jounce-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  const [key, certificate] = ["key.pem", "certificate.pem"].map((name) => path.join(folder, name));
  const request = `req -x509 -noenc -newkey ed25519 -subj /CN=${host} -addext subjectAltName=DNS:${host}`;
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "pipe" });
  const server = createServer({ key: fs.readFileSync(key), cert: fs.readFileSync(certificate) }, (client) => {
    pipeline(client, connect(new URL(relay.address).port, "127.0.0.1"), client, () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return { address: `wss://localhost:${server.address().port}`, trusting: { SSL_CERT_FILE: certificate } };
}

describe("a desktop game", { concurrency: true }, () => {
  test("plays over the WebSocket alone, and a late spectator ends on the same hash", async (t) => {
    const { address, measure } = await relayFor(t, "--no-udp");
    const name = '"<b>\\%s&';
    const host = startGame(t, SUMO, { relay: address, room: "new", monkey: 1, ticks: 120, name });
    const room = await host.room();
    const played = await host.ended;
    assert.equal(played.status, 0, played.stderr);
    assert.equal(played.state.seats[0].name, name);
    assert.ok((await measure()).log_bytes > 0);
    const watched = await startGame(t, [...SUMO, "--spectate"], { relay: `${address}/`, room: room.toLowerCase(), ticks: 120 }).ended;
    assert.deepEqual([watched.status, watched.state.tick, watched.state.hash], [0, 120, played.state.hash]);
  });

  for (const [signal, reason] of [["SIGKILL", /The link was lost to the relay at ws:\S+ nothing answers there/], ["SIGTERM", /the relay is shutting down/]]) {
    test(`is told when the relay ends by ${signal}, and keeps a replay that plays`, async (t) => {
      const relay = await relayFor(t);
      const game = startGame(t, SUMO, { relay: relay.address, room: "new", monkey: 1, ticks: FOREVER });
      await until(async () => {
        const { log_bytes, with_datagrams } = await relay.measure();
        return log_bytes > 30 && with_datagrams === 1;
      });
      await relay.stop(signal);
      const { status, stderr } = await game.ended;
      assert.match(stderr, reason);
      assert.equal(status, 1);
      const replay = path.join(game.folder, /The run so far is in (.*)/.exec(stderr)[1]);
      const replayed = await startGame(t, SUMO, { replay }).ended;
      assert.equal(replayed.status, 0, replayed.stderr);
      assert.ok(replayed.state.online && replayed.state.tick > 0);
    });
  }

  test("takes a wss:// relay only with a trusted certificate for its name", async (t) => {
    const relay = await relayFor(t);
    const [right, wrong] = [await startTlsProxy(t, relay, "localhost"), await startTlsProxy(t, relay, "relay.example")];
    const play = ({ address }, env) => startGame(t, SUMO, { relay: address, room: "new", ticks: 1 }, env).ended;
    assert.equal((await play(right, right.trusting)).status, 0);
    for (const { status, stderr } of [await play(right), await play(wrong, wrong.trusting)]) {
      assert.match(stderr, /certificate is not trusted/);
      assert.equal(status, 2);
    }
  });

  test("is told why it cannot join", async (t) => {
    const { address, stop } = await relayFor(t);
    async function assertRefused(flags, reason) {
      const { status, stderr } = await startGame(t, SUMO, { relay: address, ticks: 60, ...flags }).ended;
      assert.match(stderr, reason);
      assert.equal(status, 2);
    }
    const older = new Client(address);
    t.after(() => older.close());
    const room = await older.join("", { game: "sumo 0.0.1+older", seats: 16 });
    await assertRefused({ room }, /That room plays sumo 0\.0\.1\+older, and this is sumo \S+ Everyone needs the same build/);
    await assertRefused({ room: "A-0000-0000-0000" }, /There is no room A-0000-0000-0000/);
    await stop();
    await assertRefused({ room }, /There is no answer from the relay at ws:/);
  });
});
