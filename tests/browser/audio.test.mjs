// What examples/sound.c plays in Chromium, and how it gets past what browsers do to audio.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { build, useBrowser } from "./harness.mjs";
import { levelAt, mockSpeakers, peak, record, roughness } from "./speakers.mjs";

const { open, play, serve } = useBrowser();

// In hertz: the music's first bass note, the bee's hum, and the coin's long note.
const BASS = 130.81;
const HUM = 110;
const COIN = 1318.5;
const TINY = { width: 64, height: 48 };

async function start(t, game = "sound", options = {}) {
  const page = await play(t, game, { prepare: mockSpeakers, viewport: TINY, ...options });
  await page.evaluate(async () => {
    await window.speakers.takeOver();
    __jounce.resume();
  });
  return page;
}

const pass = (page, seconds) => page.evaluate((time) => window.speakers.pass(time), seconds);
const states = (page) => page.evaluate(() => window.speakers.contexts.map(({ state }) => state));
const pressSpareKey = (page) => page.keyboard.press("KeyQ");

test("the first key, click or tap starts the music, and stale effects never play", async (t) => {
  const gestures = {
    key: pressSpareKey,
    click: (page) => page.mouse.click(30, 20, { button: "middle" }),
    tap: (page) => page.touchscreen.tap(30, 20),
  };
  for (const [name, gesture] of Object.entries(gestures)) {
    await t.test(name, async (subtest) => {
      const page = await start(subtest, "sound", { hasTouch: name === "tap" });
      await page.evaluate(() => {
        for (let effect = 0; effect < 20; effect++) {
          __jounce.input("jump", 1);
          __jounce.input("jump", 0);
          window.speakers.pass(0.05);
        }
      });
      assert.deepEqual(await states(page), ["suspended"]);
      await gesture(page);
      await pass(page, 0.8);
      await page.keyboard.press("Space");
      await pass(page, 0.5);

      const heard = await record(page);
      // The coin's pitch varies by up to 5%.
      const pitches = Array.from({ length: 30 }, (_, step) => COIN * (0.95 + step / 300));
      const coinIn = (sound) => Math.max(...pitches.map((hertz) => levelAt(sound, hertz)));
      assert.ok(levelAt(heard(0.3, 0.7), BASS) > 0.01);
      assert.ok(coinIn(heard(1, 1.2)) > 0.05, "a fresh effect plays");
      assert.ok(coinIn(heard(0.05, 0.25)) < 0.015, "no stale one does");
    });
  }
});

test("the buffers join without a click, and the bee is heard on its side", async (t) => {
  const page = await start(t);
  await page.evaluate(() => {
    __jounce.input("move_y", -1);
    __jounce.advance(1.2); // The music is off, and the bee is to the right.
    __jounce.resume();
  });
  await pressSpareKey(page);
  await pass(page, 0.7);
  await page.evaluate(() => {
    __jounce.advance(2.5); // Now it is to the left.
    __jounce.resume();
  });
  await pass(page, 0.7);
  const heard = await record(page);
  assert.ok(levelAt(heard(0.3, 0.7, 1), HUM) > 1.4 * levelAt(heard(0.3, 0.7, 0), HUM));
  assert.ok(levelAt(heard(1, 1.4, 0), HUM) > 1.4 * levelAt(heard(1, 1.4, 1), HUM));
  assert.ok(levelAt(heard(0.3, 0.7), BASS) < 0.0005);

  // Between its jumps a saw is a straight line, on which any fault of a join would stand out.
  const { rate, samples } = heard(0.2, 1.4);
  let jumps = 0;
  for (let i = 0; i + 3 <= samples.length; i++) {
    if (roughness({ samples: samples.subarray(i, i + 3) }) < 0.0005) continue;
    jumps++;
    i += 6;
  }
  assert.ok(Math.abs(jumps - (HUM * samples.length) / rate) <= 1, `${jumps} jumps`);
});

test("a hidden tab falls silent, and sound returns with it", async (t) => {
  const page = await start(t);
  await pressSpareKey(page);
  const hiddenAt = await pass(page, 0.5);
  await page.evaluate(() => window.speakers.hide(true));
  assert.deepEqual(await states(page), ["suspended"]);

  // Even in a browser that played on, the queue would fade out and nothing would follow it.
  await page.evaluate(() => (window.speakers.contexts[0].mockState = "running"));
  const shownAt = await pass(page, 1);
  await page.evaluate(() => {
    window.speakers.contexts[0].mockState = "suspended";
    window.speakers.hide(false);
  });
  await pass(page, 0.5);
  const heard = await record(page);
  assert.ok(peak(heard(hiddenAt - 0.1, hiddenAt)) > 0.02);
  assert.equal(peak(heard(hiddenAt + 0.15, shownAt)), 0);
  assert.ok(peak(heard(shownAt + 0.2, shownAt + 0.5)) > 0.02);

  const { samples } = heard(hiddenAt, shownAt);
  const end = samples.findLastIndex((sample) => sample !== 0);
  assert.ok(peak({ samples: samples.subarray(end - 40) }) < 0.002, "it ends in a fade");
});

test("after an iOS interruption, sound is back within a second of a tap", async (t) => {
  const faults = [
    { name: "interrupted", change: { mockState: "interrupted" }, wait: 1 },
    { name: "running with a frozen clock", change: { stuck: true }, wait: 1 },
    { name: "frozen just before the tap", change: { stuck: true }, wait: 0.1, lenient: true },
  ];
  for (const fault of faults) {
    await t.test(fault.name, async (subtest) => {
      const page = await start(subtest, "sound", { hasTouch: true });
      await page.touchscreen.tap(30, 20);
      await pass(page, 0.3);
      await page.evaluate(({ change, lenient }) => {
        Object.assign(window.speakers.contexts[0], change);
        window.speakers.allowsAutoplay = lenient;
      }, fault);
      await pass(page, fault.wait);
      await page.touchscreen.tap(30, 20);
      const end = await pass(page, 1);

      const all = await states(page);
      assert.equal(all.pop(), "running");
      assert.deepEqual([...new Set(all)], ["closed"]);
      const heard = await record(page);
      assert.ok(levelAt(heard(end - 0.2, end), HUM) > 0.005);
    });
  }
});

/** Taps what real contexts play. */
function tapRealSpeakers() {
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      window.analyser = connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 }));
    }
    return connect.call(this, target);
  };
}

test("it has sound in an iframe, on a host that sends no isolation headers", async (t) => {
  const game = '<iframe src="web/sound/index.html" width="64" height="48" style="border: 0">';
  serve("host.html", `<body style="margin: 0">${game}</iframe>`);
  const page = await open(t, "host.html", { prepare: tapRealSpeakers });
  const frame = page.frames()[1];
  await frame.waitForSelector('body[data-state="running"]', { state: "attached" });
  const isolation = await frame.evaluate(() => [crossOriginIsolated, typeof SharedArrayBuffer]);
  assert.deepEqual(isolation, [false, "undefined"]);
  await page.mouse.click(30, 20);
  await frame.waitForFunction(() => {
    const samples = new Float32Array(window.analyser.fftSize);
    window.analyser.getFloatTimeDomainData(samples);
    return samples.some((sample) => Math.abs(sample) > 0.05);
  });
});

test("without Web Audio the game runs silent", async (t) => {
  const page = await play(t, "sound", { prepare: () => delete window.AudioContext });
  await page.evaluate(() => __jounce.resume());
  await page.keyboard.press("Space");
  await page.waitForFunction(() => __jounce.state().tick > 5);
  assert.equal(await page.evaluate(() => __jounce.stats().errors), 0);
});

test("a game that makes no sound opens no device, and ships no code for it", async (t) => {
  const page = await start(t, "shapes");
  await pressSpareKey(page);
  await pass(page, 0.1);
  assert.deepEqual(await states(page), []);
  const usedBy = (game) => {
    const script = readFileSync(path.join(build, "web", game, "game.js"), "utf8");
    return ["AudioContext", "localStorage"].filter((name) => script.includes(name));
  };
  assert.deepEqual(usedBy("sound"), ["AudioContext"]);
  assert.deepEqual(usedBy("saves"), ["localStorage"]);
  assert.deepEqual(usedBy("shapes"), []);
});

test("a game with sound, and no other, asks to be heard through iOS's silent switch", async (t) => {
  const prepare = () => (navigator.audioSession = { type: "auto" });
  const sessionOf = async (game) => {
    const page = await play(t, game, { prepare, viewport: TINY });
    return page.evaluate(() => navigator.audioSession.type);
  };
  assert.equal(await sessionOf("sound"), "playback");
  assert.equal(await sessionOf("shapes"), "auto");
});
