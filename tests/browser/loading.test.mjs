// The page while a download is under way: its title, and the overlay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { frames, useBrowser } from "./harness.mjs";
import { serveWorkshop } from "./workshop.mjs";

const browser = useBrowser();

/** Opens a scene that waits for its model until `letThrough` is called. */
async function openHeldUp(t, changes) {
  const workshop = await serveWorkshop(t, { changes });
  let letThrough;
  const allowed = new Promise((resolve) => (letThrough = () => resolve(false)));
  workshop.answers.set("assets/robot.glb", () => allowed);
  const prepare = () => addEventListener("jounce-started", ({ detail }) => (window.game = detail.game));
  const page = await browser.open(t, `${workshop.address}?scene=far`, { prepare });
  await page.waitForSelector("body[data-state=running]");
  return { page, letThrough };
}

/** The hook is not ready until all assets are, so this asks the program itself. */
async function drawnText(page) {
  await frames(page);
  return page.evaluate(() => JSON.parse(window.game.UTF8ToString(window.game._jn_hook_hud())).text);
}

test("Step waits for a download, and does not freeze the tab", async (t) => {
  const { page, letThrough } = await openHeldUp(t);
  for (const key of ["F1", "F3", "F7", "F3"]) await page.keyboard.press(key);
  assert.match(await drawnText(page), /tick 0\/0/);
  letThrough();
  await page.evaluate(() => __jounce.ready);
  await page.keyboard.press("F3");
  assert.match(await drawnText(page), /tick 1\/1/);
});

test("the page writes a title that the game's font lacks, until the game begins", async (t) => {
  const latin = await openHeldUp(t, { title: "Crème brûlée" });
  assert.equal(await drawnText(latin.page), "Crème brûlée\n");
  assert.ok(await latin.page.isHidden("#title"));

  const title = "大 <b>冒険</b>";
  const { page, letThrough } = await openHeldUp(t, { title });
  assert.equal(await drawnText(page), "");
  assert.equal(await page.locator("#title:visible").innerText(), title);
  letThrough();
  await page.waitForSelector("#title", { state: "hidden" });
});

test("a long title stays clear of the bar, and on the screen of a phone", async (t) => {
  const workshop = await serveWorkshop(t);
  const title = "The Remarkably Long and Winding Adventures of a Cube ".repeat(4) + "W".repeat(60);
  workshop.answers.set("index.html", (response, body) => response.end(String(body).replaceAll("workshop", title)));
  workshop.answers.set("game.wasm", () => {});
  for (const viewport of [{ width: 320, height: 568 }, { width: 568, height: 320 }]) {
    const page = await browser.open(t, workshop.address, { viewport });
    const bar = await page.locator("#loading").boundingBox();
    const words = await page.locator("#title").boundingBox();
    assert.ok(words.y >= bar.y + bar.height, JSON.stringify({ bar, words }));
    assert.ok(words.x + words.width <= viewport.width && words.y + words.height <= viewport.height);
  }
});
