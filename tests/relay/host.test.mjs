// `jounce relay` on real sockets: its options, its datagrams and its own limits. The rooms have tests in C.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { connect } from "node:net";
import { after, test } from "node:test";
import { cleanup } from "node-datachannel";
import { WebSocketServer } from "ws";
import { Link, PING_EVERY_MS } from "../../command/relay/link.mjs";
import { clientAddress, DEFAULTS, subscriberOf } from "../../command/relay/relay.mjs";
import { serveRelay } from "../../command/relay/server.mjs";
import { Client, COMMAND, Kind, number, startRelay } from "./client.mjs";

after(cleanup);

async function relayFor(t, ...words) {
  const relay = await startRelay(words);
  t.after(() => relay.stop());
  return { ...relay, port: Number(new URL(relay.address).port), client: (options) => clientFor(t, relay.address, options) };
}

function clientFor(t, address, options) {
  const client = new Client(address, options);
  t.after(() => client.close());
  return client;
}

async function joined(client) {
  await client.join();
  return client;
}

async function udpSocket(t) {
  const socket = createSocket("udp4");
  await once(socket.bind(0, "127.0.0.1"), "listening");
  t.after(() => socket.close());
  return socket;
}

function assertRefused(words, message) {
  const { status, stderr } = spawnSync(COMMAND[0], [COMMAND[1], "relay", ...words], { encoding: "utf8" });
  assert.match(stderr, message);
  assert.equal(status, 2);
}

const FINGERPRINT = `a=fingerprint:sha-256 ${Array(32).fill("AB").join(":")}`;
const OFFER = `offer\na=mid:0\r\na=ice-ufrag:abcd\r\na=ice-pwd:${"p".repeat(22)}\r\n${FINGERPRINT}\r\n`;

test("it prints its address first, names its rooms, and tells players as it stops", async (t) => {
  const relay = await relayFor(t, "--name", "eu1", "--max-rooms", "1");
  assert.match(relay.address, /^ws:\/\/127\.0\.0\.1:\d+$/);
  const [first, second] = [relay.client(), relay.client()];
  const code = await first.join();
  assert.match(code, /^EU1-/);
  assert.equal(await second.join(code), code);
  assert.deepEqual(await relay.measure(), { relay: "eu1", rooms: 1, connections: 2, log_bytes: 0, with_datagrams: 0 });
  await assert.rejects(relay.client().join(), /relay is full/);
  assert.equal(await relay.stop("SIGTERM"), 0);
  assert.equal(await first.closed, "the relay is shutting down");
});

test("bad options and taken ports are refused", async (t) => {
  assertRefused(["--name", "New"], /--name takes 1 to 8 letters and digits, other than "new"/);
  assertRefused(["--max-rooms", "0"], /--max-rooms takes 1 to 100000, not "0"/);
  assertRefused(["--public-address", "relay"], /--public-address takes IP addresses/);
  assertRefused(["--port", String((await relayFor(t)).port)], /choose another --port/);
  assertRefused(["--port", "0", "--udp-port", String((await udpSocket(t)).address().port)], /choose another --udp-port/);
});

test("datagrams go both ways, for every client on one UDP port", async (t) => {
  const relay = await relayFor(t);
  for (const client of [relay.client(), relay.client()]) {
    await client.join();
    assert.deepEqual((await client.openChannel()).match(/\S+ \d+ typ \w+/g), [`127.0.0.1 ${relay.port} typ host`]);
    const sendInput = (asDatagram) => client.send([Kind.INPUT, 1, ...number(777), 0, 0, 0], asDatagram);
    sendInput(false);
    const heard = new Promise((resolve) => {
      client.on(Kind.TICKS, (message, wasDatagram) => (wasDatagram ? resolve(message.number()) : sendInput(true)));
    });
    assert.equal(await heard, 777);
  }
});

test("--public-address is all that a client is told, and --no-udp answers no offer", async (t) => {
  const client = await joined((await relayFor(t, "--public-address", "127.0.0.7")).client());
  client.socket.send(OFFER);
  assert.deepEqual((await client.next("answer")).match(/^c=.*|\S+(?= \d+ typ )/gm), ["c=IN IP4 0.0.0.0", "127.0.0.7"]);

  const other = (await relayFor(t, "--no-udp")).client().on("answer", () => assert.fail("it has answered"));
  await other.opened;
  other.socket.send(OFFER);
  await other.join();
});

test("past --max-channels a client gets only its WebSocket, until a channel has closed", async (t) => {
  const relay = await relayFor(t, "--max-channels", "1");
  const first = await joined(relay.client());
  await first.openChannel();
  const second = relay.client().on("answer", () => assert.fail("it has answered"));
  await second.opened;
  second.socket.send(OFFER);
  await second.join();
  first.close();
  while ((await relay.measure()).connections > 1);
  await (await joined(relay.client())).openChannel();
});

test("it sends nothing to an address that a client names", async (t) => {
  const relay = await relayFor(t);
  const bystander = await udpSocket(t);
  const { port } = bystander.address();
  const client = await joined(relay.client());
  client.socket.send(`${OFFER}m=application ${port} UDP/DTLS/SCTP x\r\nc=IN IP4 127.0.0.1\r\na=candidate:1 1 UDP 9 127.0.0.1 ${port} typ host\r\n`);
  const first = once(bystander, "message");
  await client.next("answer");
  // By the end of a later client's handshake, the library has long sent any checks for this one.
  await (await joined(relay.client())).openChannel();
  bystander.send("nothing came before this", port, "127.0.0.1");
  assert.equal(String((await first)[0]), "nothing came before this");
});

test("a bad offer costs only the datagrams, and stray UDP costs nothing", async (t) => {
  const relay = await relayFor(t);
  const offers = ["offer\n", "offer\n\0", OFFER.replace("abcd", "a b\r\nm=video"), OFFER.replace("AB:", ""), OFFER.replace("abcd", "_".repeat(256))];
  for (const offer of offers) {
    const client = relay.client();
    await client.opened;
    client.socket.send(offer);
    await client.join();
  }
  const stray = await udpSocket(t);
  const stunHeader = [0, 1, 0xff, 0xfc, 0x21, 0x12, 0xa4, 0x42];
  for (const size of [0, 1, 20, 1400]) stray.send(Buffer.concat([Buffer.from(stunHeader)], size), relay.port, "127.0.0.1");
  await (await joined(relay.client())).openChannel();
});

test("whoever passes a limit is told which, and the others play on", async (t) => {
  const relay = await relayFor(t);
  const bystander = await joined(relay.client());
  const MESSAGE_TOO_BIG = 1009;
  const cases = [
    [MESSAGE_TOO_BIG, ({ socket }) => socket.send(Buffer.alloc(20481))],
    ["a text may have 4096 bytes", ({ socket }) => socket.send(OFFER.padEnd(4097))],
    ["the only text that a client may send is one offer", ({ socket }) => socket.send("hello")],
    ["the only text that a client may send is one offer", ({ socket }) => [OFFER, OFFER].forEach((offer) => socket.send(offer))],
    ["this connection has sent too many messages", ({ socket }) => Array.from({ length: 30_000 }, () => socket.send(Buffer.alloc(0)))],
    ["a connection may have one data channel", (client) => client.openChannel().then(() => (client.extra = client.connection.createDataChannel("more")))],
    ["a datagram was text", (client) => client.openChannel().then(() => client.channel.sendMessage("hello"))],
  ];
  for (const [reason, misbehave] of cases) {
    const client = await joined(relay.client());
    await misbehave(client);
    assert.equal(await Promise.race([client.closed, once(client, "closing").then(([said]) => said)]), reason);
  }
  bystander.takeSeatAndGetReady();
  await bystander.next(Kind.START);
});

test("connections are limited in all and by address, and a closed one makes room", async (t) => {
  const relay = await relayFor(t, "--max-connections", "4", "--max-per-address", "2");
  const from = (address) => relay.client({ headers: { "X-Forwarded-For": address } });
  const first = await joined(from("192.0.2.1"));
  await from("192.0.2.1").join();
  await assert.rejects(from("198.51.100.9, 192.0.2.1").join(), /takes 2 connections from one address/);
  await from("192.0.2.2").join();
  await relay.client().join();
  await assert.rejects(from("192.0.2.3").join(), /the relay is full/);
  first.socket.close();
  while ((await relay.measure()).connections > 3);
  await from("192.0.2.1").join();
});

test("only a proxy may say whose a connection is, and an IPv6 /64 is one address", () => {
  const request = (remoteAddress, claim) => ({ socket: { remoteAddress }, headers: { "x-forwarded-for": claim } });
  assert.equal(clientAddress(request("::ffff:192.0.2.1", "192.0.2.9"), []), "192.0.2.1");
  assert.equal(clientAddress(request("::ffff:192.0.2.1", "192.0.2.9"), ["192.0.2.1"]), "192.0.2.9");
  assert.equal(clientAddress(request("::1", "nonsense"), []), "::1");
  assert.equal(subscriberOf("2001:db8::1"), subscriberOf("2001:0DB8:0:0:5:6:7:8"));
  assert.notEqual(subscriberOf("2001:db8::1"), subscriberOf("2001:db8:0:1::1"));
  assert.equal(subscriberOf("1:2:3:4:5:6:7:8%a::b:c"), "1:2:3:4");
});

test("a handshake that never ends, and a client that has died, are dropped", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const relay = await serveRelay(DEFAULTS, { listen: "127.0.0.1", port: 0 });
  t.after(relay.close);
  const slow = connect(new URL(relay.address).port, "127.0.0.1").on("error", () => {});
  slow.resume().write("GET / HTTP/1.1\r\n");
  const alive = await joined(clientFor(t, relay.address));
  const dead = await joined(clientFor(t, relay.address, { autoPong: false }));
  t.mock.timers.tick(5000);
  await once(slow, "close");
  for (let period = 0; period < 3; period++) {
    t.mock.timers.tick(PING_EVERY_MS);
    await once(alive.socket, "ping");
    alive.socket.ping(); // It follows the pong, so its answer shows that the relay has had that.
    await once(alive.socket, "pong");
  }
  await dead.closed;
  assert.equal(alive.socket.readyState, alive.socket.OPEN);
});

test("an address that connects again and again has to wait", async (t) => {
  t.mock.timers.enable({ apis: ["setInterval"] });
  const relay = await serveRelay({ ...DEFAULTS, maxPerAddress: 2 }, { listen: "127.0.0.1", port: 0 });
  t.after(relay.close);
  async function visit() {
    const client = await joined(clientFor(t, relay.address));
    client.socket.close();
    await client.closed;
  }
  for (let visits = 0; visits < 8; visits++) await visit();
  await assert.rejects(visit(), /connects too often/);
  t.mock.timers.tick(PING_EVERY_MS);
  await visit();
});

test("a client that does not read is dropped before much has piled up", async (t) => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  t.after(() => server.close());
  await once(server, "listening");
  const client = clientFor(t, `ws://127.0.0.1:${server.address().port}`);
  const [[socket]] = await Promise.all([once(server, "connection"), client.opened]);
  client.socket.pause();
  let outlet;
  new Link(socket, "127.0.0.1", { connect: (given) => ((outlet = given), { disconnect() {} }) });
  while (socket.readyState === socket.OPEN) {
    assert.ok(socket.bufferedAmount < (1 << 20) + 30_000);
    outlet.send(new Uint8Array(20_000), false);
  }
});
