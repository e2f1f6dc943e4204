// What must work in every browser: replays, real keys, saves, sound, a picture and live reload.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { PNG } from "pngjs";
import { BROWSERS, openBrowser, retryLostPage } from "./browsers.mjs";
import { playerPosition, repository, runNative, temporaryFile, useBrowser } from "./harness.mjs";
import { levelAt } from "./speakers.mjs";
import { serveWorkshop } from "./workshop.mjs";

const { addressOf } = useBrowser();
const games = path.join(repository, "games");

const nativeResults = new Map();

function playNatively(game, file) {
  if (!nativeResults.has(file)) {
    const { status, state, stderr } = runNative(game, "--replay", file);
    assert.equal(status, 0, stderr);
    nativeResults.set(file, { ok: true, tick: state.tick, hash: state.hash, message: "" });
  }
  return nativeResults.get(file);
}

/** Runs in the page. Resolves to the samples of the left channel once something is heard. */
async function listen() {
  const { connect } = AudioNode.prototype;
  const output = await new Promise((resolve) => {
    AudioNode.prototype.connect = function (destination) {
      if (destination instanceof GainNode) resolve(destination);
      return connect.call(this, destination);
    };
  });
  AudioNode.prototype.connect = connect;
  const analyser = new AnalyserNode(output.context, { fftSize: 8192 });
  output.connect(analyser);
  const samples = new Float32Array(analyser.fftSize);
  // A busy machine leaves gaps in the sound, so this waits for a stretch that is mostly filled.
  while (samples.filter((sample) => Math.abs(sample) > 0.002).length < 0.7 * samples.length) {
    await new Promise(requestAnimationFrame);
    analyser.getFloatTimeDomainData(samples);
  }
  return { rate: output.context.sampleRate, samples: Array.from(samples) };
}

function shareOfPixels(png, isWanted) {
  const { data } = PNG.sync.read(png);
  let count = 0;
  for (let offset = 0; offset < data.length; offset += 4) count += isWanted(data.subarray(offset, offset + 3));
  return count / (data.length / 4);
}

for (const name of BROWSERS) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await openBrowser(name)));
    after(() => browser?.close());

    async function restart() {
      await browser.close();
      browser = await openBrowser(name);
    }
    const testInBrowser = (title, scenario) => test(title, (t) => retryLostPage(t, scenario, restart));

    async function play(game, query = "") {
      await browser.goto(await addressOf(`web-dev/${game}/index.html?paused=1${query}`));
      await browser.evaluate(() => __jounce.ready);
    }
    const advance = (seconds) =>
      browser.evaluate((time) => {
        __jounce.advance(time);
        return __jounce.state();
      }, seconds);
    const shownErrors = () => browser.evaluate(() => document.getElementById("error-text").textContent);

    for (const game of readdirSync(games)) {
      testInBrowser(`each replay of ${game} gives the native hash`, async () => {
        const folder = path.join(games, game, "replays");
        const files = readdirSync(folder).filter((file) => file.endsWith(".replay"));
        assert.ok(files.length > 0);
        await play(game);
        for (const file of files.map((next) => path.join(folder, next))) {
          const result = await browser.evaluate((text) => __jounce.replay(text), readFileSync(file, "utf8"));
          assert.deepEqual(result, playNatively(game, file), file);
        }
        assert.equal(await shownErrors(), "");
      });
    }

    testInBrowser("real keys move the cube, and that run replays natively", async (t) => {
      async function hold(key) {
        await browser.keyDown(key);
        const state = await advance(0.25);
        await browser.keyUp(key);
        return playerPosition(state);
      }
      await play("jelly", "&scene=level-1");
      const rested = playerPosition(await advance(1));
      assert.ok((await hold("w")).z < rested.z - 0.3);
      const stopped = playerPosition(await advance(0.5));
      assert.ok((await hold("ArrowRight")).x > stopped.x + 0.3);
      assert.ok((await hold(" ")).y > stopped.y + 0.5);

      const { hash } = await advance(1);
      const file = temporaryFile(t, "keys.replay");
      writeFileSync(file, await browser.evaluate(() => __jounce.recording()));
      assert.equal(playNatively("jelly", file).hash, hash);
    });

    testInBrowser("a save survives a reload", async () => {
      await play("saves");
      for (let jump = 0; jump < 2; jump++) await browser.press(" ");
      assert.equal((await advance(0.5)).saved.record, 2);
      await play("saves");
      const { visits, record } = (await advance(0)).saved;
      assert.deepEqual({ visits, record }, { visits: 2, record: 2 });
    });

    testInBrowser("a key starts the sound, which has the pitch that the game asked for", async () => {
      await play("workshop", "&scene=humming");
      await browser.evaluate(() => __jounce.resume());
      await browser.press("q");
      const sound = await browser.evaluate(listen);
      sound.samples = Float32Array.from(sound.samples);
      assert.ok(levelAt(sound, 440) > 10 * levelAt(sound, 700));
    });

    for (const quality of ["low", "high"]) {
      testInBrowser(`the picture at ${quality} quality has sky, grass and the cube`, async () => {
        await play("jelly", `&scene=level-1&quality=${quality}`);
        await advance(2);
        const picture = await browser.screenshot();
        const sky = shareOfPixels(picture, ([r, g, b]) => b > 180 && b > r + 20 && b > g);
        const grass = shareOfPixels(picture, ([r, g, b]) => g > r + 40 && g > b + 40);
        const jelly = shareOfPixels(picture, ([r, g, b]) => g > r + 100 && b > r + 100);
        assert.ok(sky > 0.2 && grass > 0.2 && jelly > 0.002, JSON.stringify({ sky, grass, jelly }));
        assert.equal(await shownErrors(), "");
      });
    }

    testInBrowser("a live reload outlasts a trap and an endless loop", async (t) => {
      const workshop = await serveWorkshop(t, { watching: true });
      // Each page reports how its start ended, on a clock where each reading takes 0.1 s.
      const report = `let now = 0; performance.now = () => (now += 100);
        for (const type of ["jounce-resumed", "jounce-crashed"]) addEventListener(type, ({ detail }) =>
          fetch("outcome", { method: "POST", body: detail.message ?? "tick " + detail }));`;
      workshop.answers.set("moment.js", (response, body) => response.end(report + body));
      async function outcomeOf(act) {
        const reported = new Promise((resolve) => {
          workshop.answers.set("outcome", (response) => resolve(response.end()));
        });
        await Promise.all([act(), reported]);
        return workshop.requests.findLast(({ address }) => address === "/outcome").body;
      }
      assert.equal(await outcomeOf(() => browser.goto(`${workshop.address}?paused=1`)), "tick 0");
      await browser.press(" ");
      const { hash } = await advance(1);
      assert.match(await outcomeOf(() => workshop.save({ edit: "trap" })), /crashed: unreachable/i);
      assert.match(await outcomeOf(() => workshop.save({ edit: "loop" })), /endless loop/);
      assert.equal(await outcomeOf(() => workshop.save({})), "tick 60");
      assert.equal((await advance(0)).hash, hash);
    });
  });
}
