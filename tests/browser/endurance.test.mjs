// Long runs leave the heap, wasm's memory and the GPU's objects flat. $JOUNCE_SWITCHES and
// $JOUNCE_MINUTES set how long they are.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness.mjs";

const browser = useBrowser();

/** The overlay's rewind would keep snapshots, which a shipped page does not. */
const options = {
  viewport: { width: 32, height: 32 },
  prepare: () =>
    window.addEventListener("jounce-started", ({ detail }) => detail.game._jn_hook_drop_overlay()),
};

test("scene switches leave nothing behind", async (t) => {
  const page = await browser.play(t, "shuttle", options);
  const switchScenes = (count) =>
    page.evaluate((times) => {
      for (let i = 0; i < times; i++) {
        __jounce.input("jump", 1);
        __jounce.input("jump", 0);
        __jounce.advance(0.1);
      }
      const { gl_objects, heap_bytes, memory_bytes, errors } = __jounce.stats();
      const { scene, objects } = __jounce.state();
      return { gl_objects, heap_bytes, memory_bytes, errors, scene, objects: objects.length };
    }, count);
  await switchScenes(2);
  const first = await switchScenes(1);
  const last = await switchScenes(Number(process.env.JOUNCE_SWITCHES ?? 300));
  t.diagnostic(JSON.stringify({ first, last }));
  // Blocks are padded as they happen to fit, by some hundreds of bytes in all. The smallest leak, of one
  // 16-byte block in one of the two scenes, would come to 2,400.
  assert.ok(Math.abs(last.heap_bytes - first.heap_bytes) < 1536);
  assert.deepEqual({ ...last, heap_bytes: first.heap_bytes }, first);
  assert.equal(last.scene, "arches");
});

test("so does a long game, whose recording still replays", async (t) => {
  const minutes = Number(process.env.JOUNCE_MINUTES ?? 12);
  const page = await browser.play(t, "jelly", { ...options, query: { scene: "level-1" } });
  const wander = (halfMinutes) =>
    page.evaluate((count) => {
      const peak = { heap_bytes: 0, memory_bytes: 0, gl_objects: 0, errors: 0 };
      for (let i = 0; i < count; i++) {
        __jounce.input("move_x", Math.sin(2 * i));
        __jounce.input("move_y", Math.cos(2 * i));
        __jounce.input("jump", i % 2);
        __jounce.advance(30);
        const stats = __jounce.stats();
        for (const name in peak) peak[name] = Math.max(peak[name], stats[name]);
      }
      return peak;
    }, halfMinutes);
  const first = await wander(minutes);
  const second = await wander(minutes);
  t.diagnostic(JSON.stringify({ first, second }));
  assert.ok(second.heap_bytes < first.heap_bytes * 1.02);
  assert.ok(second.gl_objects <= first.gl_objects);
  assert.deepEqual([second.memory_bytes, second.errors], [first.memory_bytes, 0]);

  const { ok, tick } = await page.evaluate(() => __jounce.replay(__jounce.recording()));
  assert.deepEqual({ ok, tick }, { ok: true, tick: minutes * 3600 });
});
