// Pages play online, through `jounce relay` on real sockets.
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { test } from "node:test";
import { Client } from "../relay/client.mjs";
import { programOf, relayFor, startGame, until } from "../relay/games.mjs";
import { openBrowser } from "./browsers.mjs";
import { frames, hud, runNative, temporaryFile, useBrowser } from "./harness.mjs";
import { leaveMatch, press, roomWhen } from "./rooms.mjs";

const { addressOf, play } = useBrowser();
const MATCH_TICKS = 480;

const open = (t, game, query, options) => play(t, game, { query: { paused: 0, quality: "low", ...query }, ...options });

async function fill(page, label, text) {
  await press(page, label);
  await page.keyboard.insertText(text);
  await frames(page);
  await page.keyboard.press("Enter");
  await frames(page);
}

const shows = (page, text) => until(async () => (await hud(page)).text.includes(text));

/** Gives an action a value, and waits until the relay has confirmed that, for the page's seat. */
async function sendInput(page, action, value) {
  const linesOf = async () => (await page.evaluate(() => __jounce.recording())).split(`${action} ${value}\n`).length;
  const before = await linesOf();
  await page.evaluate((input) => __jounce.input(...input), [action, value]);
  await until(async () => (await linesOf()) > before);
}

test("Chromium, Firefox and a native build finish a match on the same hash", async (t) => {
  const firefox = await openBrowser("firefox", { width: 160, height: 90 });
  t.after(firefox.close);
  const games = {
    sumo: { action: "move_x", isInPlay: (state) => state.scene === "round" },
    rally: { action: "steer", isInPlay: (state) => state.objects.some((object) => object.name === "director") },
  };
  let rollbacks = 0;
  for (const [game, { action, isInPlay }] of Object.entries(games)) {
    await t.test(game, async (inner) => {
      const relay = await relayFor(inner);
      const flags = { relay: relay.address, ticks: MATCH_TICKS };
      const chromium = await open(inner, game, { ...flags, room: "new", name: "Chromium" });
      const { code: room } = await roomWhen(chromium, ({ code }) => code);
      const query = new URLSearchParams({ ...flags, room, monkey: 2, name: "Firefox", quality: "low" });
      await firefox.goto(await addressOf(`web-dev/${game}/index.html?${query}`));
      for (const page of [chromium, firefox]) await roomWhen(page, ({ datagrams }) => datagrams);
      const native = startGame(inner, [programOf(game)], { ...flags, room, monkey: 1, name: "Native" });
      await roomWhen(chromium, ({ players }) => players === 3);
      await until(async () => (await relay.measure()).with_datagrams === 3);
      await press(chromium, "Ready");
      await roomWhen(chromium, ({ state }) => state === "playing");
      await sendInput(chromium, action, 1);

      const { status, state, stderr } = await native.ended;
      assert.equal(status, 0, stderr);
      assert.equal(state.tick, MATCH_TICKS);
      assert.deepEqual(state.seats.filter((seat) => seat.taken).map((seat) => seat.name).sort(), ["Chromium", "Firefox", "Native"]);
      assert.ok(isInPlay(state));
      for (const page of [chromium, firefox]) {
        const ended = await roomWhen(page, ({ confirmed }) => confirmed === MATCH_TICKS);
        inner.diagnostic(JSON.stringify(ended));
        assert.equal(await page.evaluate(() => __jounce.state().hash), state.hash);
        assert.equal(ended.notice, "");
        rollbacks += ended.rollbacks;
      }
      await firefox.goto("about:blank");
    });
  }
  // A slow page may take so long an input delay that it never mispredicts.
  assert.ok(rollbacks > 0, "no page rolled back in either match");
});

test("two tabs meet through the lobby", async (t) => {
  const relay = await relayFor(t);
  const permissions = ["clipboard-read", "clipboard-write"];
  const host = await open(t, "sumo", { relay: relay.address, name: "Ann" }, { permissions });
  const guest = await open(t, "sumo", { relay: relay.address });
  const name = '<img src=x>"%s';

  await t.test("one makes a room, and the other joins by its link", async () => {
    await press(host, "Play online");
    await press(host, "Make a room");
    await press(host, "Copy the link");
    const link = await until(() => host.evaluate(() => navigator.clipboard.readText()));
    const { code } = await roomWhen(host, ({ state }) => state === "waiting");
    assert.equal(new URL(link).searchParams.get("room"), code);
    assert.equal(new URL(link).searchParams.get("name"), null);

    await press(guest, "Play online");
    await fill(guest, "Your name", name);
    await fill(guest, "Room code", link);
    await roomWhen(guest, ({ players }) => players === 2);
    await press(guest, "Ready");
  });

  await t.test("a name stays text, and the match waits for all to be ready", async () => {
    await shows(host, `${name}\nReady`);
    assert.equal(await host.locator("img").count(), 0);
    await roomWhen(host, ({ state }) => state === "waiting");
    await press(host, "Ready");
    await roomWhen(host, ({ confirmed }) => confirmed > 0);
    assert.equal(await host.evaluate(() => __jounce.state().seats[1].name), name);
  });

  await t.test("a reload takes back its own seat, and a second tab gets another", async () => {
    await guest.reload();
    const back = await roomWhen(guest, ({ confirmed }) => confirmed > 0);
    assert.deepEqual([back.seat, back.players], [1, 2]);
    await sendInput(guest, "move_x", 1);

    // Like a duplicated tab, this gets a copy of the first one's sessionStorage.
    const [second] = await Promise.all([guest.waitForEvent("popup"), guest.evaluate(() => void window.open(location.href))]);
    await second.waitForFunction(() => window.__jounce);
    assert.equal((await roomWhen(second, ({ confirmed, seat }) => confirmed > 0 && seat >= 0)).seat, 2);
    await leaveMatch(second);
    assert.doesNotMatch(second.url(), /room=/);
    await second.close();
    assert.equal((await roomWhen(guest, ({ players }) => players === 2)).seat, 1);
  });

  await t.test("when the relay is killed, both are told and keep a replay that plays", async (inner) => {
    await relay.stop("SIGKILL");
    for (const page of [host, guest]) {
      const { confirmed } = await roomWhen(page, ({ state }) => state === "disconnected");
      await shows(page, "The link was lost");
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save the replay")]);
      const replay = temporaryFile(inner, "match.replay");
      await download.saveAs(replay);
      const { status, state, stderr } = runNative("sumo", "--replay", replay);
      assert.deepEqual([status, state.tick, state.online], [0, confirmed, true], stderr);
    }
  });
});

/** Passes one client's datagrams to the relay and back, unless `isBlocked`. */
async function startFirewall(t, relayPort) {
  const socket = createSocket("udp4");
  await once(socket.bind(0, "127.0.0.1"), "listening");
  t.after(() => socket.close());
  const firewall = { port: socket.address().port, isBlocked: false, dropped: 0 };
  let client;
  socket.on("message", (bytes, from) => {
    if (firewall.isBlocked) return void firewall.dropped++;
    if (from.port === relayPort) return socket.send(bytes, client.port, client.address);
    client = from;
    socket.send(bytes, relayPort, "127.0.0.1");
  });
  return firewall;
}

test("with UDP blocked, in a match or from its start, play goes on over the WebSocket", async (t) => {
  const relay = await relayFor(t);
  const relayPort = Number(new URL(relay.address).port);
  const firewall = await startFirewall(t, relayPort);
  const prepare = `{
    const { setRemoteDescription } = RTCPeerConnection.prototype;
    RTCPeerConnection.prototype.setRemoteDescription = function ({ type, sdp }) {
      return setRemoteDescription.call(this, { type, sdp: sdp.replace(" ${relayPort} typ", " ${firewall.port} typ") });
    };
  }`;
  const page = await open(t, "sumo", { relay: relay.address, room: "new" }, { prepare });
  await press(page, "Ready");
  await roomWhen(page, ({ confirmed, datagrams }) => confirmed > 0 && datagrams);

  firewall.isBlocked = true;
  await sendInput(page, "move_x", 1);
  await roomWhen(page, ({ datagrams }) => !datagrams);

  await page.reload();
  firewall.dropped = 0;
  await roomWhen(page, ({ confirmed }) => confirmed > 0 && firewall.dropped > 0);
  await sendInput(page, "move_x", -1);
  const { datagrams, seat, notice } = await roomWhen(page, () => true);
  assert.deepEqual({ datagrams, seat, notice }, { datagrams: false, seat: 0, notice: "" });
});

test("a second build is refused with why, and can go back to playing alone", async (t) => {
  const relay = await relayFor(t);
  const older = new Client(relay.address);
  t.after(() => older.close());
  const room = await older.join("", { game: "sumo 0.0.1+older", seats: 16 });
  const page = await open(t, "sumo", { relay: relay.address, room });
  await shows(page, "That room plays sumo 0.0.1+older");
  await press(page, "Back");
  await until(() => page.evaluate(() => __jounce.state().tick > 0));
  assert.equal((await roomWhen(page, () => true)).state, "offline");
});
