// Pointer lock, and a game in a frame of another site, which grants it nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, BETWEEN_CLICKS, frames, hud, nextActions, target, useBrowser } from "./harness.mjs";

const browser = useBrowser();

/** The test's own server is another site under the name localhost. */
async function embed(t, name, options) {
  const host = `<body style="height: 5000px; margin: 0">
    <iframe sandbox="allow-scripts allow-same-origin" allow="gamepad 'none'; fullscreen 'none'"
      style="border: 0" width="240" height="130"></iframe>
    <script>
      const address = new URL("web-dev/${name}/index.html?paused=1", location);
      address.hostname = "localhost";
      document.querySelector("iframe").src = address;
    </script>`;
  browser.serve("host.html", host);
  const page = await browser.open(t, "host.html", options);
  const game = await (await page.$("iframe")).contentFrame();
  await game.waitForFunction(() => window.__jounce);
  await game.evaluate(() => __jounce.ready);
  return { page, game };
}

test("in a frame on a tall page, keys reach the game and scroll nothing", async (t) => {
  const { page, game } = await embed(t, "ball");
  await page.mouse.click(280, 150);
  await game.waitForFunction(() => !document.hasFocus());
  await page.mouse.click(100, 50);
  await game.waitForFunction(() => document.hasFocus());
  await page.keyboard.down("Space");
  await page.keyboard.down("ArrowDown");
  assert.deepEqual(await nextActions(game), { fire: 1, jump: 1, move_y: -1 });
  await page.mouse.wheel(0, 300);
  await frames(page, 10);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("where fullscreen is denied, its switch is off and the menu goes on", async (t) => {
  const { page, game } = await embed(t, "menu");
  for (const label of ["Settings", "Fullscreen", "Back"]) {
    const { x, y } = await target(game, label);
    await page.mouse.click(x, y);
    await frames(game);
    await advance(game, BETWEEN_CLICKS);
  }
  assert.match((await hud(game)).text, /Play/);
  assert.equal(await game.evaluate(() => document.fullscreenElement), null);
});

test("where pointer lock is denied, dragging still looks around", async (t) => {
  const { page, game } = await embed(t, "gallery");
  await page.mouse.move(100, 50);
  await page.mouse.down();
  await page.mouse.move(130, 50);
  assert.match((await hud(game)).text, /Click or drag/);
  assert.deepEqual(await nextActions(game), { fire: 1, look_x: 3 });
});

test("a click locks the pointer, which then looks around with no button", async (t) => {
  const page = await browser.play(t, "gallery");
  await page.mouse.click(100, 50);
  await page.waitForFunction(() => document.pointerLockElement);
  assert.doesNotMatch((await hud(page)).text, /Click or drag/);
  await advance(page, 0.1);
  await page.keyboard.down("KeyW");
  await page.evaluate(() => {
    const move = new PointerEvent("pointermove", { pointerType: "mouse", movementX: 40 });
    document.querySelector("canvas").dispatchEvent(move);
  });
  assert.deepEqual(await nextActions(page), { look_x: 4, move_y: 1 });

  // As Escape does.
  await page.evaluate(async () => {
    const ended = new Promise((resolve) => (document.onpointerlockchange = resolve));
    document.exitPointerLock();
    await ended;
  });
  assert.match((await hud(page)).text, /Click or drag/);
  assert.deepEqual(await nextActions(page), {});
});

test("WebKit in another site's frame, and only there, warns that saves may not last", async (t) => {
  // Chromium's private windows deny such a frame storage. With no timers, a notice never leaves.
  const allowStorage = `window.setTimeout = () => 0;
    const items = new Map();
    const value = { getItem: (key) => items.get(key) ?? null, setItem: (key, text) => items.set(key, text) };
    Object.defineProperty(window, "localStorage", { value });`;
  const asWebKit = `${allowStorage} Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });`;
  const noticeIn = async (game) => {
    await frames(game);
    return game.evaluate(() => document.getElementById("notice")?.textContent ?? "");
  };
  const { game } = await embed(t, "saves", { prepare: asWebKit });
  assert.match(await noticeIn(game), /^Saves may not last: .* a tab of its own/);
  assert.match(await game.evaluate(() => localStorage.getItem("jounce/saves/save")), /visits 1/);
  assert.equal(await noticeIn(await browser.play(t, "saves", { prepare: asWebKit })), "");
  assert.equal(await noticeIn((await embed(t, "saves", { prepare: allowStorage })).game), "");
});
