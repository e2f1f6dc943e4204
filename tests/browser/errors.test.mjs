// Whatever stops a game, the page says so.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { advance, frames, useBrowser } from "./harness.mjs";
import { serveWorkshop } from "./workshop.mjs";

const browser = useBrowser();

async function shownError(page) {
  await page.waitForSelector("body[data-state=failed]");
  return page.locator("#error-text:visible").innerText();
}

function openShipped(t, query, options) {
  return browser.open(t, `web/ball/index.html?${new URLSearchParams(query)}`, options);
}

test("an unknown scene is named, as text", async (t) => {
  const page = await openShipped(t, { scene: "<b>nowhere</b>" });
  assert.match(await shownError(page), /<b>nowhere<\/b>/);
  assert.equal(await page.locator("b").count(), 0);
});

test("a failure rejects the hook's promise", async (t) => {
  await assert.rejects(browser.play(t, "ball", { query: { quality: "ultra" } }), /ultra/);
});

test("a browser without WebGL 2 is told so", async (t) => {
  const prepare = () => (HTMLCanvasElement.prototype.getContext = () => null);
  assert.match(await shownError(await openShipped(t, {}, { prepare })), /needs WebGL 2/);
});

test("a browser without SIMD is told so", async (t) => {
  const prepare = () => (WebAssembly.validate = () => false);
  assert.match(await shownError(await openShipped(t, {}, { prepare })), /needs WebAssembly with SIMD/);
});

test("a replay that is missing, malformed or from another origin is refused", async (t) => {
  const missing = await openShipped(t, { replay: "missing.replay" });
  assert.match(await shownError(missing), /missing\.replay.*404/);

  const replay = browser.serve("bad.replay", "jounce-replay 1\ngame ball\n\n1 input fly 1\n");
  assert.match(await shownError(await openShipped(t, { replay })), /replay:4:.*fly/);

  // The same server, under another name.
  const elsewhere = `http://localhost:${new URL(missing.url()).port}${replay}`;
  assert.match(await shownError(await openShipped(t, { replay: elsewhere })), /same site/);
});

test("a trap is shown, with a button for the replay that led to it", async (t) => {
  const page = await browser.play(t, "ball", { expectedError: /planted/ });
  const { hash } = await advance(page, 1);
  const downloading = page.waitForEvent("download");
  await page.evaluate(() => {
    WebGL2RenderingContext.prototype.drawArrays = () => {
      throw new WebAssembly.RuntimeError("planted");
    };
  });
  assert.match(await shownError(page), /crashed: planted/);
  await page.click("#error-replay");
  const replay = readFileSync(await (await downloading).path(), "utf8");
  assert.ok(replay.includes(`60 hash ${hash}`), replay);
});

test("a context that is lost while a shader is built is no error of the game's", async (t) => {
  const page = await browser.play(t, "shuttle");
  const { errors, lost } = await page.evaluate(() => {
    let lostIt = false;
    const link = WebGL2RenderingContext.prototype.linkProgram;
    WebGL2RenderingContext.prototype.linkProgram = function (program) {
      this.getExtension("WEBGL_lose_context")?.loseContext();
      lostIt = true;
      link.call(this, program);
    };
    __jounce.input("jump", 1);
    __jounce.advance(0.1);
    return { errors: __jounce.stats().errors, lost: lostIt };
  });
  assert.deepEqual({ errors, lost }, { errors: 0, lost: true });
});

test("a development page shows engine errors, shader errors and a divergence", async (t) => {
  const workshop = await serveWorkshop(t, { changes: { edit: "misuse" } });
  const page = await browser.open(t, `${workshop.address}?paused=1`);
  const shown = () => page.locator("#error-text:visible").innerText();
  await page.evaluate(() => __jounce.ready);
  assert.ok(await page.isHidden("#error"));
  await advance(page, 1);
  assert.match(await shown(), /^JN_ERR_\w+: jn_destroy: [^\n]*$/);

  await page.click("#error-close");
  await page.evaluate(() => __jounce.replay("jounce-replay 1\ngame workshop\n1 hash 0123456789abcdef\n1 end\n"));
  assert.match(await shown(), /^replay:3: diverged by tick 1/);

  await page.goto(`${workshop.address}?scene=smudged`);
  assert.match(await shown(), /slip\.glsl:\d+/);
});

test("a player gets no download unasked, and no word of an error that the game survives", async (t) => {
  const workshop = await serveWorkshop(t, { kind: "web", changes: { edit: "misuse" } });
  const prepare = () => {
    window.downloads = [];
    HTMLAnchorElement.prototype.click = function () {
      window.downloads.push(this.download);
    };
    window.firstError = new Promise((resolve) => addEventListener("jounce-error", ({ detail }) => resolve(detail)));
  };
  const page = await browser.open(t, workshop.address, { prepare, expectedError: /unreachable/ });
  const downloads = () => page.evaluate(() => window.downloads);
  assert.match(await page.evaluate(() => window.firstError), /jn_destroy/);
  await frames(page);
  assert.deepEqual(await downloads(), []);
  assert.ok(await page.isHidden("#error"));

  workshop.save({ edit: "trap" });
  await page.reload();
  assert.match(await shownError(page), /crashed/);
  assert.deepEqual(await downloads(), []);
  await page.click("#error-replay");
  assert.deepEqual(await downloads(), ["workshop-failure.replay"]);
});
