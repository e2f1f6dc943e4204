// Keys, the mouse and gamepads, as far as the actions that a recording shows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, frames, hud, nextActions, pad, playerPosition, setPads, useBrowser } from "./harness.mjs";

const browser = useBrowser();

/** False if the page kept the key from the browser. */
function dispatchKey(page, settings) {
  return page.evaluate(
    (init) => dispatchEvent(new KeyboardEvent("keydown", { cancelable: true, ...init })),
    settings,
  );
}

test("keys go by their place, whatever the layout", async (t) => {
  const page = await browser.play(t, "ball");
  await dispatchKey(page, { code: "KeyW", key: "z" });
  assert.deepEqual(await nextActions(page), { move_y: 1 });
});

test("a prompt shows the layout's letter, once the browser or a press has told it", async (t) => {
  const promptOf = async (page) => {
    await page.evaluate(() => __jounce.input("page", 3));
    await advance(page, 0.1);
    return (await hud(page)).text;
  };
  const tells = () => (navigator.keyboard.getLayoutMap = async () => new Map([["KeyA", "q"]]));
  assert.match(await promptOf(await browser.play(t, "menu", { prepare: tells })), /Q\/D to move/);

  const refuses = () => (navigator.keyboard.getLayoutMap = () => Promise.reject(new Error("no")));
  const page = await browser.play(t, "menu", { prepare: refuses });
  assert.match(await promptOf(page), /A\/D to move/);
  await dispatchKey(page, { code: "KeyA", key: "q" });
  assert.match(await promptOf(page), /Q\/D to move/);
});

test("a press between two ticks is seen once", async (t) => {
  const page = await browser.play(t, "ball");
  await page.keyboard.press("Space");
  assert.deepEqual(await nextActions(page), { jump: 1 });
  assert.deepEqual(await nextActions(page), {});
});

test("losing focus lets go of keys", async (t) => {
  const page = await browser.play(t, "ball");
  await page.keyboard.down("KeyD");
  assert.deepEqual(await nextActions(page), { move_x: 1 });
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.deepEqual(await nextActions(page), {});
});

test("a game can pause itself when focus is lost, and its replay does too", async (t) => {
  const page = await browser.play(t, "menu");
  await page.keyboard.press("Enter");
  await frames(page);
  await advance(page, 0.1);
  assert.match((await hud(page)).text, /to hop/);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  const { hash } = await advance(page, 0.1);
  assert.match((await hud(page)).text, /Play/);
  const replayed = await page.evaluate(() => __jounce.replay(__jounce.recording()));
  assert.deepEqual([replayed.ok, replayed.hash], [true, hash]);
});

test("the game takes its keys, and leaves the browser its shortcuts", async (t) => {
  const page = await browser.play(t, "ball");
  for (const code of ["Space", "ArrowDown", "PageDown", "F1", "F3", "F7", "F8"]) {
    assert.equal(await dispatchKey(page, { code }), false, code);
  }
  const shortcuts = [
    { code: "F5" },
    { code: "F12" },
    { code: "KeyR", ctrlKey: true },
    { code: "KeyL", metaKey: true },
    { code: "ArrowLeft", altKey: true },
    { code: "Tab", shiftKey: true },
  ];
  for (const shortcut of shortcuts) {
    assert.equal(await dispatchKey(page, shortcut), true, shortcut.code);
  }
});

test("a drag is measured in tens of CSS pixels, upwards", async (t) => {
  const page = await browser.play(t, "ball", { deviceScaleFactor: 2 });
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(130, 80);
  await frames(page);
  assert.deepEqual(await nextActions(page), { fire: 1, look_x: 3, look_y: 2 });
  await page.mouse.up();
  assert.deepEqual(await nextActions(page), {});
});

test("a gamepad moves the cube, and unplugging it lets go", async (t) => {
  const page = await browser.play(t, "jelly", { query: { scene: "level-1" } });
  const start = playerPosition(await advance(page, 1));
  await setPads(page, pad({ axes: [0, -1, 0, 0], pressed: [0] }));
  assert.deepEqual(await nextActions(page), { move_y: 1, jump: 1 });
  const end = playerPosition(await advance(page, 0.25));
  assert.ok(end.z < start.z - 0.2 && end.y > start.y + 0.5, JSON.stringify({ start, end }));
  await setPads(page);
  assert.deepEqual(await nextActions(page), {});
});

test("a pad of unknown layout moves nothing at rest, and hides no other", async (t) => {
  const page = await browser.play(t, "ball");
  const odd = pad({ mapping: "", axes: [-1, -1, -1, -1] });
  await setPads(page, odd);
  assert.deepEqual(await nextActions(page), {});
  await setPads(page, odd, pad({ axes: [1, 0, 0, 0] }), pad());
  assert.deepEqual(await nextActions(page), { move_x: 1 });
});

test("the hook sets actions, and names an unknown one", async (t) => {
  const page = await browser.play(t, "ball");
  await page.evaluate(() => __jounce.input("move_x", -0.5));
  assert.deepEqual(await nextActions(page), { move_x: -0.5 });
  await assert.rejects(
    page.evaluate(() => __jounce.input("fly", 1)),
    /no action "fly"/,
  );
});
