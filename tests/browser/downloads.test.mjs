// A shipped page on a bad host, on a made-up clock.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { build, repository, useBrowser } from "./harness.mjs";
import { serveWorkshop } from "./workshop.mjs";

const browser = useBrowser();
const MODEL = "assets/robot.glb";
const IMAGE = "assets/checks.png";

/** Delays of a few seconds end at once, and longer ones only when a test calls `passSeconds`. */
function mockClock() {
  const { setTimeout: setRealTimeout, clearTimeout: clearRealTimeout } = window;
  const timers = new Set();
  let now = 0;
  performance.now = () => now;
  window.setTimeout = (callback, ms = 0) => {
    if (ms <= 2000) return setRealTimeout(callback);
    const timer = { callback, due: now + ms };
    timers.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => timers.delete(timer) || clearRealTimeout(timer);
  // Counts the bytes that a slow host has got through.
  const { read } = ReadableStreamDefaultReader.prototype;
  window.bytesRead = 0;
  ReadableStreamDefaultReader.prototype.read = async function () {
    const piece = await read.call(this);
    window.bytesRead += piece.value?.length ?? 0;
    return piece;
  };
  window.passSeconds = (seconds) => {
    now += 1000 * seconds;
    for (const timer of [...timers].filter(({ due }) => due <= now)) {
      timers.delete(timer);
      timer.callback();
    }
  };
}

const FAULTS = {
  missing: [(response) => response.writeHead(404).end(), /HTTP 404\. Reload.*upload it again/],
  busy: [(response) => response.writeHead(503).end(), /HTTP 503\. Check your connection/],
  cut: [(response, body) => response.end(body.subarray(0, body.length >> 1)), /it is damaged.*Reload/],
  dropped: [
    (response, body) => {
      response.writeHead(200, { "Content-Length": body.length });
      response.write(body.subarray(0, 99), () => response.destroy());
    },
    /the connection failed\. Check your connection/,
  ],
};

async function openOnHost(t, answers, query = "?scene=far") {
  const workshop = await serveWorkshop(t, { kind: "web" });
  for (const [name, answer] of Object.entries(answers)) workshop.answers.set(name, answer);
  const options = { prepare: mockClock, expectedError: /Unexpected|Invalid|Unterminated|missing/ };
  return { workshop, page: await browser.open(t, workshop.address + query, options) };
}

const readShipped = (name) => readFileSync(path.join(build, "web/workshop", name));
const shownError = (page) => page.locator("#error-text:visible").innerText();
const requestsFor = (workshop, name) => workshop.requests.filter(({ address }) => address.includes(name));

/** Resolves once the loading screen's dark top has given way to the sky. */
function waitForPlay(page) {
  return page.evaluate(async () => {
    const gl = document.querySelector("canvas").getContext("webgl2");
    const pixel = new Uint8Array(4);
    do {
      await new Promise(requestAnimationFrame);
      gl.readPixels(0, gl.drawingBufferHeight - 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    } while (pixel[2] < 128);
  });
}

for (const name of [MODEL, "game.wasm", "game.js"]) {
  test(`${name} is named on the page with its cause, and Reload then mends it`, async (t) => {
    const { workshop, page } = await openOnHost(t, {});
    for (const [answer, message] of Object.values(FAULTS)) {
      workshop.answers.set(name, answer);
      await page.reload();
      const shown = await shownError(page);
      assert.ok(shown.startsWith(`${name} could not be loaded: `), shown);
      assert.match(shown, message);
    }
    workshop.answers.clear();
    await Promise.all([page.waitForEvent("load"), page.click("#error-reload")]);
    await page.waitForSelector("body[data-state=running]");
    await waitForPlay(page);
    assert.ok(await page.isHidden("#error"));
  });
}

test("faults that pass are retried, and the player never learns of them", async (t) => {
  const failTwice = () => {
    const faults = [FAULTS.busy[0], FAULTS.cut[0]];
    return (response, body) => faults.length > 0 && faults.shift()(response, body);
  };
  const names = [MODEL, "game.wasm", "game.js"];
  const { workshop, page } = await openOnHost(t, Object.fromEntries(names.map((name) => [name, failTwice()])));
  await page.waitForSelector("body[data-state=running]");
  await waitForPlay(page);
  assert.ok(await page.isHidden("#error"));
  assert.deepEqual(names.map((name) => requestsFor(workshop, name).length), [3, 3, 3]);
});

test("a download waits its turn behind a slow one, and fails only when the server is silent", async (t) => {
  let onRequest;
  const nextRequest = () => new Promise((resolve) => (onRequest = resolve));
  const first = nextRequest();
  let takeTurn;
  const turn = new Promise((resolve) => (takeTurn = () => resolve(false)));
  const { workshop, page } = await openOnHost(t, { [MODEL]: (response) => onRequest(response), [IMAGE]: () => turn });
  const response = await first;
  for (let piece = 0; piece < 3; piece++) {
    const before = await page.evaluate(() => window.bytesRead);
    response.write(Buffer.alloc(1500));
    await page.waitForFunction((total) => window.bytesRead === total, before + 1500);
    await page.evaluate(() => window.passSeconds(10));
  }
  const bytesRead = await page.evaluate(() => window.bytesRead);
  takeTurn();
  await page.waitForFunction((total) => window.bytesRead === total, bytesRead + readShipped(IMAGE).length);
  assert.deepEqual([MODEL, IMAGE].map((name) => requestsFor(workshop, name).length), [1, 1]);

  for (let retry = 0; retry < 2; retry++) {
    await Promise.all([nextRequest(), page.evaluate(() => window.passSeconds(16))]);
  }
  await page.evaluate(() => window.passSeconds(16));
  assert.match(await shownError(page), /^assets\/robot\.glb .* the server stopped answering/);
});

test("a host that sends wasm as text still serves", async (t) => {
  const asText = (response, body) => response.setHeader("Content-Type", "text/plain").end(body);
  const { page } = await openOnHost(t, { "game.wasm": asText }, "");
  await page.waitForSelector("body[data-state=running]");
});

test("a missing page.js is named", async (t) => {
  const { page } = await openOnHost(t, { "page.js": FAULTS.missing[0] });
  assert.match(await page.locator("#cover").innerText(), /page\.js could not be loaded/);
});

test("embedded.js answers for the page's files, whatever build their addresses carry", async (t) => {
  const files = ["game.wasm", MODEL, IMAGE].map(
    (name) => `<script type="application/octet-stream" data-path="${name}">${readShipped(name).toString("base64")}</script>`,
  );
  const embedded = readFileSync(path.join(repository, "src/adapters/web/embedded.js"));
  const code = [embedded, "const { fetch, location } = jnEmbedded()", readShipped("game.js"), readShipped("page.js")];
  const html = String(readShipped("index.html")).replace(
    /<script[^]*<\/script>/,
    () => `${files.join("")}<script>{${code.join("\n;\n")}}</script>`,
  );
  const { workshop, page } = await openOnHost(t, { "index.html": (response) => response.end(html) });
  await page.waitForSelector("body[data-state=running]");
  await waitForPlay(page);
  assert.equal(workshop.requests.length, 1);
});

test("every address carries the build, which differs from page to page", async (t) => {
  const { workshop, page } = await openOnHost(t, {});
  await page.waitForSelector("body[data-state=running]");
  await waitForPlay(page);
  const buildOf = (kind) => /data-build="(\w+)"/.exec(readFileSync(path.join(build, kind, "workshop/index.html")))[1];
  const wanted = [IMAGE, MODEL, "game.js", "game.wasm", "page.js"].map((name) => `/${name}?v=${buildOf("web")}`);
  assert.deepEqual(workshop.requests.slice(1).map(({ address }) => address).sort(), wanted);
  assert.notEqual(buildOf("web"), buildOf("web-dev"));
});
