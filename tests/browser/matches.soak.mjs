// Chromium, Firefox and a native build play a whole match of each game, through a real relay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { programOf, relayFor, startGame } from "../relay/games.mjs";
import { openBrowser } from "./browsers.mjs";
import { useBrowser } from "./harness.mjs";
import { press, roomWhen } from "./rooms.mjs";

const { addressOf, play } = useBrowser();
const MATCH_TICKS = 12_000;

/** In software, a frame of Rally takes so long to draw that nothing could steer by it. */
function skipDrawing() {
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    WebGL2RenderingContext.prototype[name] = () => {};
  }
}

// These run in Chromium's page, ten times a second, and return true once the match has a result.

function watchSumo() {
  return __jounce.state().objects.some((object) => object.components.Director?.phase === "CROWNED");
}

/** No monkey gets round the course, so this follows the tracks of the computer's kart. */
function driveRally() {
  const { objects } = __jounce.state();
  const kartOf = (seat) => objects.find((object) => object.components.Racer?.seat === seat);
  const travelled = (kart) => kart.components.Racer.progress.travelled;
  const [own, leader] = [kartOf(__jounce.stats().room.seat), kartOf(3)];
  window.tracks ??= [];
  window.tracks.push({ travelled: travelled(leader), position: leader.position });

  const aim = window.tracks.find((track) => track.travelled > travelled(own) + 12);
  const [, y, , w] = own.rotation;
  const bearing = aim ? Math.atan2(own.position[0] - aim.position[0], own.position[2] - aim.position[2]) : 0;
  const error = 2 * Math.atan2(y, w) - bearing;
  const turn = aim ? Math.atan2(Math.sin(error), Math.cos(error)) : 0;
  __jounce.input("steer", Math.max(-1, Math.min(2 * turn, 1)));
  __jounce.input("brake", Number(!aim || Math.abs(turn) > 0.6));
  return objects.some((object) => ["WON", "LOST"].includes(object.components.Director?.match.phase));
}

let rollbacks = 0;

for (const [game, playOn] of Object.entries({ sumo: watchSumo, rally: driveRally })) {
  test(`a whole match of ${game} ends on one hash`, async (t) => {
    const relay = await relayFor(t);
    const flags = { relay: relay.address, ticks: MATCH_TICKS };
    const chromium = await play(t, game, { query: { ...flags, room: "new", paused: 0 }, prepare: skipDrawing });
    const { code: room } = await roomWhen(chromium, ({ code }) => code);
    const firefox = await openBrowser("firefox", { width: 160, height: 90 });
    t.after(firefox.close);
    await firefox.goto(await addressOf(`web-dev/${game}/index.html?${new URLSearchParams({ ...flags, room, monkey: 2 })}`));
    const native = startGame(t, [programOf(game)], { ...flags, room, monkey: 1 });
    await roomWhen(chromium, ({ players }) => players === 3);
    await press(chromium, "Ready");
    await roomWhen(chromium, ({ confirmed }) => confirmed > 0);

    const result = chromium.waitForFunction(playOn, null, { polling: 100, timeout: 0 }).then(() => "the match has a result");
    assert.equal(await Promise.race([result, native.ended.then(() => "time is up")]), "the match has a result");

    const { status, state, stderr } = await native.ended;
    assert.equal(status, 0, stderr);
    assert.equal(state.seats.filter((seat) => seat.taken).length, 3);
    for (const page of [chromium, firefox]) {
      const ended = await roomWhen(page, ({ confirmed }) => confirmed === MATCH_TICKS);
      t.diagnostic(JSON.stringify(ended));
      assert.equal(await page.evaluate(() => __jounce.state().hash), state.hash);
      rollbacks += ended.rollbacks;
    }
  });
}

// A slow page may take so long an input delay that it never mispredicts.
test("some page rolled back in those matches", () => assert.ok(rollbacks > 0));
