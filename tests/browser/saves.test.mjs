// How examples/saves.c fares with a browser's storage.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { frames, runNative, temporaryFile, useBrowser } from "./harness.mjs";

const { play } = useBrowser();

const KEY = "jounce/saves/save";

const saved = (page) => page.evaluate(() => __jounce.state().saved);
const stored = (page, key = KEY) => page.evaluate((name) => localStorage.getItem(name), key);
const notices = (page) => page.evaluate(() => window.notices);

/** Notes each notice as it comes, since it leaves after a while. */
function keepNotices() {
  window.notices = [];
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    window.notices.push(...added.filter(({ id }) => id === "notice").map((node) => node.textContent));
  }).observe(document, { childList: true, subtree: true });
}

async function reload(page) {
  await page.reload();
  await page.evaluate(() => __jounce.ready);
}

async function jump(page) {
  const record = (await saved(page)).record;
  await page.evaluate(() => __jounce.resume());
  await page.keyboard.press("Space");
  await page.waitForFunction((before) => __jounce.state().saved.record > before, record);
  await page.evaluate(() => __jounce.pause());
}

async function store(page, text) {
  await page.evaluate(([key, value]) => localStorage.setItem(key, value), [KEY, text]);
  await reload(page);
}

test("a save survives a reload, and its replay plays natively", async (t) => {
  const page = await play(t, "saves", { prepare: keepNotices });
  await jump(page);
  const before = await saved(page);
  await reload(page);
  assert.deepEqual(await saved(page), { ...before, visits: 2, record: 1 });
  assert.deepEqual(await notices(page), []);

  await page.evaluate(() => __jounce.advance(1));
  const replay = temporaryFile(t, "visit.replay");
  writeFileSync(replay, await page.evaluate(() => __jounce.recording()));
  const { status, state } = runNative("saves", "--replay", replay);
  assert.equal(status, 0);
  assert.equal(state.hash, await page.evaluate(() => __jounce.state().hash));
  assert.equal(state.saved.visits, 2);
});

test("a replay neither reads nor writes the player's save, even once it has ended", async (t) => {
  const page = await play(t, "saves");
  await store(page, 'jounce-save 1\ngame saves\nversion 1\nrecord 80\nname "Зоя"\nend\n');
  const before = await stored(page);
  assert.match(before, /version 2\nvisits 1\nrecord 40\nname "Зоя"\n/);
  await page.evaluate(() => __jounce.replay("jounce-replay 1\ngame saves\n5 end\n"));
  await jump(page);
  await frames(page);
  assert.equal((await saved(page)).record, 1);
  assert.equal(await stored(page), before);
});

test("a damaged save is backed up, the rest of it is used, and the player is told", async (t) => {
  const page = await play(t, "saves", { prepare: keepNotices });
  await store(page, "first");
  await store(page, "jounce-save 1\ngame saves\nversion 2\nrecord <b>\nvisits 7\nend\n");
  assert.match((await notices(page)).join(), /save:4: record: "<b>" is not a number.*damaged-2$/);
  assert.equal(await stored(page, `${KEY}.damaged-1`), "first");
  assert.match(await stored(page, `${KEY}.damaged-2`), /<b>/);
  assert.match(await stored(page), /visits 8\nrecord 0\n/);
});

test("the visits of two tabs add up, and the higher record stands", async (t) => {
  const first = await play(t, "saves");
  await frames(first);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await second.evaluate(() => __jounce.ready);
  await jump(second);
  await jump(second);
  await first.bringToFront();
  await first.waitForFunction((key) => localStorage.getItem(key).includes("record 2"), KEY);
  await jump(first);
  await reload(first);
  const { visits, record } = await saved(first);
  assert.deepEqual({ visits, record }, { visits: 3, record: 2 });
});

test("with storage blocked, the game plays, saves in memory, and says so", async (t) => {
  const blockStorage = `(${keepNotices})();
    Object.defineProperty(window, "indexedDB", { value: undefined });
    Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("Access is denied.", "SecurityError"); },
    });`;
  const page = await play(t, "saves", { prepare: blockStorage });
  await jump(page);
  await jump(page);
  assert.equal((await saved(page)).record, 2);
  assert.deepEqual(await notices(page), [
    `Saves will not last: ${KEY} cannot be read: the browser blocks storage here`,
  ]);
  assert.equal(await page.evaluate(() => __jounce.stats().errors), 0);
});

test("with storage full, the player is told and the last good save still opens", async (t) => {
  const page = await play(t, "saves", { prepare: keepNotices });
  await page.evaluate(() => {
    // Ever smaller items are added until not one more letter fits.
    const fill = (write) => {
      try {
        for (let count = 0; ; count++) write(count);
      } catch (error) {
        if (error.name !== "QuotaExceededError") throw error;
      }
    };
    localStorage.setItem("last", "");
    for (const size of [1 << 20, 1 << 15, 1 << 10, 1 << 6]) {
      fill((count) => localStorage.setItem(`${size} ${count}`, "x".repeat(size)));
    }
    fill((count) => localStorage.setItem("last", "x".repeat(count)));
  });
  await jump(page);
  assert.match((await notices(page)).join(), /cannot be written: the browser's storage is full$/);
  await reload(page);
  assert.equal((await saved(page)).visits, 2);
});

test("a save that there is no memory to read is not taken for none, and written over", async (t) => {
  const starve = `(${keepNotices})();
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pages) {
      return grow.call(this, pages > 512 ? 65536 : pages);
    };
    Storage.prototype.getItem = () => "x".repeat(1 << 26);`;
  const page = await play(t, "saves", { prepare: starve });
  await jump(page);
  assert.match((await notices(page)).join(), /cannot be read: there is not enough memory$/);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});
