// Serves the build, opens its pages in Chromium, and runs its native programs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { launchChromium, TIMEOUT_MS } from "./browsers.mjs";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const build = path.resolve(repository, process.env.JOUNCE_BUILD ?? "build");

// Pages are served from a subfolder, where an absolute address in them would break.
const SUBFOLDER = "/some/subfolder/";
export const CONTENT_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};
// Small, because the pixels are drawn in software.
const VIEWPORT = { width: 320, height: 180 };

async function findContent(address, extraFiles) {
  const { pathname } = new URL(address, "http://127.0.0.1");
  if (!pathname.startsWith(SUBFOLDER)) return undefined;
  const name = pathname.slice(SUBFOLDER.length);
  const body = extraFiles.get(name) ?? (await readFile(path.join(build, name)).catch(() => null));
  if (body === null) return undefined;
  return { body, type: CONTENT_TYPES[path.extname(name)] ?? "text/plain" };
}

async function startServer(extraFiles) {
  const server = createServer(async (request, response) => {
    const content = await findContent(request.url, extraFiles);
    response.writeHead(content ? 200 : 404, { "Content-Type": content?.type ?? "text/plain" });
    response.end(content?.body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

async function throttle(page) {
  const rate = Number(process.env.JOUNCE_CPU_THROTTLE ?? 1);
  if (rate === 1) return;
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate });
}

/** Gives the tests of one file a server and a browser, which start when first needed. */
export function useBrowser() {
  const extraFiles = new Map();
  let server;
  let browser;

  after(async () => {
    await browser?.close();
    server?.close();
  });

  /** Serves text as if it were a file of the build, and returns its absolute path. */
  function serve(name, text) {
    extraFiles.set(name, text);
    return SUBFOLDER + name;
  }

  /** The absolute address of a file of the build. */
  async function addressOf(name) {
    server ??= await startServer(extraFiles);
    return new URL(name, `http://127.0.0.1:${server.address().port}${SUBFOLDER}`).href;
  }

  /**
   * Opens a page for the length of a test, which then fails on any uncaught error or GL warning.
   * `prepare` runs in the page before its scripts; other options are those of a browser context.
   */
  async function open(test, address, { prepare, expectedError, ...options } = {}) {
    browser ??= await launchChromium();
    const context = await browser.newContext({ viewport: VIEWPORT, ...options });
    context.setDefaultTimeout(TIMEOUT_MS);
    const faults = [];
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });

    const page = await context.newPage();
    page.on("pageerror", (error) => expectedError?.test(error.message) || faults.push(error.stack));
    page.on("console", (message) => {
      if (/INVALID_(ENUM|VALUE|\w*OPERATION)/.test(message.text())) faults.push(message.text());
    });
    await throttle(page);
    if (prepare) await page.addInitScript(prepare);
    await page.goto(await addressOf(address));
    return page;
  }

  /** Opens a development build, paused before its first tick unless the query says otherwise. */
  async function play(test, game, { query, ...options } = {}) {
    const search = new URLSearchParams({ paused: 1, ...query });
    const page = await open(test, `web-dev/${game}/index.html?${search}`, options);
    await page.evaluate(() => __jounce.ready);
    return page;
  }

  return { serve, addressOf, open, play };
}

/** Runs whole ticks, and returns the state after them. */
export function advance(page, seconds) {
  return page.evaluate((time) => {
    __jounce.advance(time);
    return __jounce.state();
  }, seconds);
}

/** Gives the input of a replay to the game that is running, from the scene's first tick. */
export function playAsReplayed(page, replay) {
  return page.evaluate((text) => {
    let tick = 0;
    for (const line of text.split("\n")) {
      const [when, kind, action, value] = line.split(" ");
      if (kind !== "input" && kind !== "end") continue;
      const wait = Number(when) - 1 - tick;
      if (wait > 0) __jounce.advance(wait / 60);
      tick += Math.max(wait, 0);
      if (kind === "input") __jounce.input(action, Number(value));
    }
  }, replay);
}

/** Resolves once the page has had that many whole frames. */
export function frames(page, count = 1) {
  return page.evaluate(async (wanted) => {
    for (let frame = 0; frame <= wanted; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** A gamepad for `setPads`. `pressed` lists buttons by their index in the standard mapping. */
export function pad({ mapping = "standard", axes = [0, 0, 0, 0], pressed = [] } = {}) {
  const buttons = Array.from({ length: 17 }, (_, i) => ({ value: Number(pressed.includes(i)) }));
  return { mapping, axes, buttons };
}

/** Makes these the page's gamepads, with no connection event. A null leaves a gap, as an unplugged pad does. */
export async function setPads(page, ...pads) {
  await page.evaluate((mocks) => {
    navigator.getGamepads = () => [null, ...mocks];
  }, pads);
  await frames(page);
}

/** Runs a tick, and returns the actions that are not zero in it. Only a game of several needs `seat`. */
export async function nextActions(page, seat) {
  await advance(page, 1 / 60);
  const recording = await page.evaluate(() => __jounce.recording());
  const whose = seat === undefined ? "" : `seat ${seat} `;
  const changes = [...recording.matchAll(new RegExp(`^\\d+ ${whose}(?:input|cancel) (\\S+)(?: (\\S+))?$`, "gm"))];
  const latest = new Map(changes.map(([, action, value = 0]) => [action, Number(value)]));
  return Object.fromEntries([...latest].filter(([, value]) => value !== 0));
}

/** The HUD of the next frame. */
export async function hud(page) {
  await frames(page);
  return page.evaluate(() => __jounce.hud());
}

/** The centre of the widget or on-screen control with that label, in CSS pixels. */
export async function target(page, label) {
  const { targets } = await hud(page);
  const found = targets.find((next) => next.label === label);
  assert.ok(found, `no "${label}" among ${JSON.stringify(targets)}`);
  return { x: found.x, y: found.y };
}

/** A click or tap this long after the last is not the second of a double one. */
export const BETWEEN_CLICKS = 0.5;

/** Clicks a widget, and runs the ticks that take its action. Returns the state after them. */
export async function click(page, label) {
  const { x, y } = await target(page, label);
  await page.mouse.click(x, y);
  await frames(page);
  return advance(page, BETWEEN_CLICKS);
}

export function playerPosition(state) {
  const player = state.objects.find((object) => object.name === "player");
  assert.ok(player, "the scene has no object named player");
  const [x, y, z] = player.position;
  return { x, y, z };
}

/** Runs a native game headless, and returns its exit status, last state and messages. */
export function runNative(game, ...flags) {
  const program = path.join(build, "bin", game);
  const options = { encoding: "utf8", maxBuffer: 1 << 26 };
  const run = spawnSync(program, ["--headless", "--state", ...flags.map(String)], options);
  assert.ifError(run.error);
  return { status: run.status, state: JSON.parse(run.stdout || "null"), stderr: run.stderr };
}

/** A path in a folder that lasts as long as the test. */
export function temporaryFile(test, name) {
  const folder = mkdtempSync(path.join(tmpdir(), "jounce-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return path.join(folder, name);
}
