// Live reload: whatever the edit, the author is back at the same tick, pause and selection.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, frames, hud, useBrowser } from "./harness.mjs";
import { serveWorkshop } from "./workshop.mjs";

const browser = useBrowser();
const CRASHES = /unreachable|endless loop|out of bounds|call stack/;

/** Defines `outcome`, a promise for how the page's start ends, and has each clock reading take 0.1 s. */
function followStart() {
  window.outcome = new Promise((resolve) => {
    addEventListener("jounce-resumed", ({ detail }) => resolve({ tick: detail }));
    addEventListener("jounce-crashed", ({ detail }) => resolve(detail));
  });
  let now = 0;
  performance.now = () => (now += 100);
}

const state = (page) => page.evaluate(() => __jounce.state());
const jumps = async (page) =>
  (await state(page)).objects.find(({ name }) => name === "player").components.Counter.jumps;
const shownError = (page) => page.locator("#error-text:visible").innerText();

async function jump(page) {
  await page.keyboard.press("Space");
  return advance(page, 1);
}

/** Opens the workshop, and plays it to tick 180 with a jump in each second. */
async function startWorking(t, { query = "?paused=1", prepare, play = true } = {}) {
  const workshop = await serveWorkshop(t, { watching: true });
  const page = await browser.open(t, workshop.address + query, {
    prepare: `(${followStart})(); (${prepare ?? (() => {})})();`,
    expectedError: CRASHES,
  });
  assert.deepEqual(await page.evaluate(() => window.outcome), { tick: 0 });
  for (let second = 0; play && second < 3; second++) await jump(page);

  async function save(changes = {}) {
    const reloaded = page.waitForEvent("load");
    workshop.save(changes);
    await reloaded;
    return page.evaluate(() => window.outcome);
  }
  return { workshop, page, save };
}

test("a paused game comes back paused, at the same tick and hash", async (t) => {
  const { page, save } = await startWorking(t, { query: "?paused=1&seed=5" });
  const before = await state(page);
  assert.deepEqual(await save(), { tick: 180 });
  await frames(page, 3);
  assert.deepEqual(await state(page), before);
  assert.equal(await jumps(page), 3);

  await page.reload();
  assert.deepEqual(await page.evaluate(() => window.outcome), { tick: 0 }, "by hand, it starts afresh");
});

test("a running game runs on", async (t) => {
  const { page, save } = await startWorking(t);
  await page.evaluate(() => __jounce.resume());
  const { tick } = await save();
  assert.ok(tick >= 180);
  await page.waitForFunction((from) => __jounce.state().tick > from + 2, tick);
});

test("a rewound game keeps its place, its future, its overlay and its selection", async (t) => {
  const { page, save } = await startWorking(t);
  for (const key of ["F1", "F7", "F7", "F4"]) await page.keyboard.press(key);
  await page.mouse.click(20, 12); // The second row of the tree.
  assert.match((await hud(page)).text, /^name\n"?gem[^]*F4 1\/4[^]*tick 60\/180/m);

  assert.deepEqual(await save({ edit: "spawn" }), { tick: 60 });
  assert.match((await hud(page)).text, /newcomer[^]*^name\n"?gem[^]*F4 1\/4[^]*tick 60\/180/m);
  assert.equal(await jumps(page), 1);
  assert.deepEqual(await save(), { tick: 60 });
  await page.keyboard.press("F3");
  assert.equal(await jumps(page), 2, "a step goes into the future");
  assert.match((await hud(page)).text, /tick 61\/180/);
});

test("after a reload, the keys play on from a rewind, and the old input is forgotten", async (t) => {
  const { page, save } = await startWorking(t);
  await save();
  for (const key of ["F1", "F7", "F7", "F7"]) await page.keyboard.press(key);
  await advance(page, 1.5);
  assert.equal(await jumps(page), 0);
  await jump(page);
  assert.equal(await jumps(page), 1);
  assert.deepEqual(await save(), { tick: 150 });
  assert.equal(await jumps(page), 1);
});

test("edits that trap, overflow the stack or loop for ever cost nothing of the run", async (t) => {
  const { page, save } = await startWorking(t);
  const before = await state(page);
  for (const edit of ["trap", "overflow", "loop", "loop-in-setup", "loop-in-present"]) {
    const { message, stack } = await save({ edit });
    assert.match(message, edit.startsWith("loop") ? /seems to be in an endless loop/ : /crashed/, edit);
    assert.match(stack, /wasm-function/);
    assert.equal(await shownError(page), message);
  }
  assert.deepEqual(await save(), { tick: 180 });
  assert.deepEqual(await state(page), before);
});

test("a crash in play keeps the run up to the tick that crashed", async (t) => {
  const { page, save } = await startWorking(t, { play: false });
  await save({ edit: "overflow" });
  await page.keyboard.press("Space");
  await assert.rejects(advance(page, 1), CRASHES);
  assert.deepEqual(await save(), { tick: 9 });
  assert.equal(await jumps(page), 1);
});

test("a long run of slow ticks is no endless loop", async (t) => {
  const { save } = await startWorking(t);
  assert.deepEqual(await save({ edit: "slow" }), { tick: 180 });
});

test("input for an action that has gone is set aside, and comes back with the action", async (t) => {
  const { page, save } = await startWorking(t);
  assert.deepEqual(await save({ action: "leap" }), { tick: 180 });
  assert.match(await shownError(page), /^The run has been resumed without.*unknown action "jump"/);
  assert.equal(await jumps(page), 0);
  await advance(page, 1);
  assert.deepEqual(await save(), { tick: 240 });
  assert.equal(await jumps(page), 3);
  assert.ok(await page.isHidden("#error"));
});

test("a replay from the address plays on after a reload", async (t) => {
  const { workshop, page, save } = await startWorking(t, { play: false });
  const replay = "jounce-replay 1\ngame workshop\n90 input jump 1\n120 end\n";
  workshop.answers.set("late.replay", (response) => response.end(replay));
  await page.goto(`${workshop.address}?paused=1&replay=late.replay`);
  await page.evaluate(() => window.outcome);
  await advance(page, 1);
  assert.deepEqual(await save(), { tick: 60 });
  await advance(page, 1);
  assert.equal(await jumps(page), 1);
});

test("a resumed page leaves the real save alone", async (t) => {
  const { page, save } = await startWorking(t);
  const stored = () => page.evaluate(() => localStorage.getItem("jounce/workshop/save"));
  const before = await stored();
  assert.match(before, /visits 1\n/);
  await save();
  await save();
  await advance(page, 1);
  assert.equal(await stored(), before);
  assert.equal((await state(page)).saved.visits, 1);
});

test("reloads go on with storage blocked", async (t) => {
  const prepare = () => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  };
  const { page, save } = await startWorking(t, { prepare });
  assert.deepEqual(await save(), { tick: 180 });
  assert.equal(await jumps(page), 3);
});

test("the compiler's errors and a trap's place are shown, as text", async (t) => {
  const { workshop, page, save } = await startWorking(t);
  workshop.errors = "game.c:3:1: error: <b>expected</b>";
  assert.equal(await page.locator("#build-errors:visible").textContent(), workshop.errors);
  workshop.errors = "";
  await page.waitForSelector("#build-errors", { state: "hidden" });

  const place = "<b>misbehave</b> at game.c:9";
  workshop.answers.set("trace", (response) => response.end(place));
  const { stack } = await save({ edit: "trap" });
  assert.equal(await page.locator("#trace:visible").textContent(), place);
  assert.equal(workshop.requests.find(({ address }) => address === "/trace").body, stack);
});

test("a sandboxed frame with no origin resumes a moment, or starts afresh if it does not fit", async (t) => {
  const { workshop, page } = await startWorking(t);
  const moment = await page.evaluate(() => window.jnMoment.capture());
  const { hash } = await state(page);

  async function resumeInFrame(given) {
    workshop.answers.set("watch.js", (response) => response.end(`jnMoment.resume(${JSON.stringify(given)})`));
    workshop.answers.set("host.html", (response) =>
      response.end('<iframe sandbox="allow-scripts" src="/?paused=1"></iframe>'),
    );
    await page.goto(`${workshop.address}host.html`);
    const frame = page.frames()[1];
    return { frame, ...(await frame.evaluate(() => window.outcome)) };
  }
  assert.equal((await state((await resumeInFrame(moment)).frame)).hash, hash);
  assert.equal((await resumeInFrame("no moment")).tick, 0);
  const damaged = await resumeInFrame(moment.replace("seed 1", "seed 1\\nsave jounce-save 99"));
  assert.equal(damaged.tick, 180);
  assert.match(await shownError(damaged.frame), /resumed without its save/);
  for (const unfit of [moment.replace("scene home", "scene gone"), moment.replace("game workshop", "game other")]) {
    const { frame, tick } = await resumeInFrame(unfit);
    assert.equal(tick, 0);
    assert.match(await shownError(frame), /^The game has started afresh: .*"(gone|other)"/);
    assert.equal(await frame.evaluate(() => window.jnMoment.capture()), unfit);
  }
});
