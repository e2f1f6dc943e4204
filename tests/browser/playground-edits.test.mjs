// The playground's editor, files, storage and links. None of these needs the compiler.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { useBrowser } from "./harness.mjs";
import {
  DESKTOP,
  PLAYGROUND,
  answer,
  button,
  drop,
  firstLine,
  hangCompiler,
  pick,
  prepend,
  readSource,
  setText,
  tab,
  waitForTitle,
  waitUntilSaved,
} from "./playground.mjs";

const browser = useBrowser();
const BALL_COMMENT = "// A ball that bounces, and jumps when you press Space.";
const BRICKS = readSource("examples/assets/materials/bricks.png");

async function open(t, fragment, options) {
  const settings = { viewport: DESKTOP, prepare: hangCompiler, ...options };
  const page = await browser.open(t, `${PLAYGROUND}#${fragment}`, settings);
  await page.locator("#editor").waitFor();
  return page;
}

async function openSecondTab(page) {
  const second = await page.context().newPage();
  await second.addInitScript(hangCompiler);
  await second.goto(page.url());
  await second.locator("#editor").waitFor();
  return second;
}

const fileNames = (page) => page.getByRole("tab").evaluateAll((tabs) => tabs.map((next) => next.title));
const notice = (page) => page.locator(".notice span").textContent();
const goTo = (page, fragment) => page.evaluate((hash) => (location.hash = hash), fragment);
const linkOf = (content) => `code=${gzipSync(JSON.stringify(content)).toString("base64url")}`;

async function share(page) {
  await button(page, "Share").click();
  await page.locator("#share-dialog").waitFor();
  return page.locator("#share-link").inputValue();
}

test("each tile of the gallery opens its own source, and the gallery links to the playground", async (t) => {
  const page = await browser.open(t, "web/index.html", {
    viewport: DESKTOP,
    prepare: hangCompiler,
  });
  const tiles = await page
    .locator("article")
    .evaluateAll((articles) =>
      articles.map((article) => [...article.querySelectorAll("a")].map((link) => link.getAttribute("href"))),
    );
  assert.ok(tiles.length >= 19);
  await page.getByText("Rooftop basketball. Point at where the hoop will be, and let go to throw.").waitFor();
  await page.getByRole("link", { name: "playground" }).click();
  await waitForTitle(page, "Gem Roller");

  for (const [game, source] of tiles) {
    const [name] = game.split("/");
    assert.equal(source, `playground/index.html#${name}`);
    await goTo(page, name);
    await page.locator("#file-path").getByText(`${name}.c`, { exact: true }).waitFor();
  }
});

test("edits survive a reload, a detour and the Back button, until they are reset", async (t) => {
  const page = await open(t, "ball");
  await prepend(page, "// mine\n");
  await drop(page, { "bricks.png": BRICKS });
  await tab(page, "assets/bricks.png").waitFor();
  await waitUntilSaved(page);

  await page.goto("about:blank");
  await page.goto(await browser.addressOf(PLAYGROUND));
  await waitForTitle(page, "Ball");
  assert.equal(await firstLine(page), "// mine");
  await tab(page, "assets/bricks.png").click();
  assert.match(await page.locator("#asset-about").textContent(), /An image of 853 bytes/);

  await tab(page, "ball.c").click();
  await prepend(page, "// and more\n");
  await pick(page, "Hoops");
  await page.goBack();
  await waitForTitle(page, "Ball");
  assert.equal(await firstLine(page), "// and more");

  await button(page, "Reset").click();
  await answer(page, "Cancel");
  assert.equal(await firstLine(page), "// and more");
  await button(page, "Reset").click();
  await answer(page, "Reset");
  await page.locator("#reset").waitFor({ state: "hidden" });
  await pick(page, "Hoops");
  await pick(page, "Ball");
  assert.equal(await firstLine(page), BALL_COMMENT);
  assert.deepEqual(await fileNames(page), ["ball.c", "CMakeLists.txt"]);
});

test("two tabs that edit one project both keep their edits", async (t) => {
  const first = await open(t, "ball");
  const second = await openSecondTab(first);
  await prepend(first, "// first\n");
  await waitUntilSaved(first);
  await prepend(second, "// second\n");
  await waitForTitle(second, "Ball (copy)");
  await waitUntilSaved(second);
  assert.match(await notice(second), /Another tab has changed this project/);

  await second.reload();
  assert.equal(await firstLine(second), "// second");
  await first.reload();
  assert.equal(await firstLine(first), "// first");
  await pick(first, "Ball (copy)");
  assert.equal(await firstLine(first), "// second");
});

test("a reset in a tab that is out of date leaves the other tab's edits", async (t) => {
  const first = await open(t, "ball");
  await prepend(first, "// first\n");
  await waitUntilSaved(first);
  const second = await openSecondTab(first);
  await prepend(second, "// second\n");
  await waitUntilSaved(second);

  await button(first, "Reset").click();
  await answer(first, "Reset");
  await pick(first, "Hoops");
  await pick(first, "Ball");
  assert.equal(await firstLine(first), "// second");
});

test("blocked storage is said, edits last while the page is open, and leaving asks first", async (t) => {
  const blockStorage = `(${hangCompiler})();
    IDBFactory.prototype.open = () => { throw new DOMException("denied", "SecurityError"); };`;
  const page = await open(t, "ball", { prepare: blockStorage });
  assert.match(await notice(page), /blocks storage.*Use Share or Download/);
  await prepend(page, "// mine\n");
  await page.getByText("Not saved").waitFor();
  await pick(page, "Hoops");
  await pick(page, "Ball");
  assert.equal(await firstLine(page), "// mine");

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  const dialog = await asked;
  await dialog.dismiss(); // Chromium can crash if its context closes while this is up.
  assert.equal(dialog.type(), "beforeunload");
  assert.equal(await firstLine(page), "// mine");
});

test("full storage is said, and the next edit saves all once there is room", async (t) => {
  const page = await open(t, "ball");
  await prepend(page, "// mine\n");
  await waitUntilSaved(page);
  await page.evaluate(() => {
    window.realPut = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("no room", "QuotaExceededError");
    };
  });
  await drop(page, { "bricks.png": BRICKS });
  assert.match(await notice(page), /storage is full/);

  await page.evaluate(() => void (IDBObjectStore.prototype.put = window.realPut));
  await tab(page, "ball.c").click();
  await prepend(page, "// again\n");
  await waitUntilSaved(page);
  await page.reload();
  assert.equal(await firstLine(page), "// again");
  assert.ok((await fileNames(page)).includes("assets/bricks.png"));
});

test("a link holds the code and the example's assets, and names the assets that it lacks", async (t) => {
  const sender = await open(t, "models");
  const text = '// "Größe" </script> ★';
  await prepend(sender, `${text}\n`);
  await drop(sender, { "mine.png": readSource("examples/assets/menu/badge.png") });
  await tab(sender, "assets/mine.png").waitFor();
  const link = await share(sender);
  assert.match(await sender.locator("#share-left-out").textContent(), /cannot hold.*assets\/mine\.png\./);

  const receiver = await open(t, "models");
  await prepend(receiver, "// the receiver's own\n");
  await receiver.goto(link);
  await waitForTitle(receiver, "Models (shared)");
  assert.equal(await firstLine(receiver), text);
  const assets = (await fileNames(receiver)).filter((name) => name.startsWith("assets/"));
  assert.deepEqual(assets, ["assets/arch.glb", "assets/bricks.png", "assets/robot.glb"]);
  assert.match(await notice(receiver), /ask its sender for assets\/mine\.png/);

  await prepend(receiver, "// a remix\n");
  await waitUntilSaved(receiver);
  await receiver.reload();
  assert.equal(await firstLine(receiver), "// a remix");
  await pick(receiver, "Models");
  assert.equal(await firstLine(receiver), "// the receiver's own");
  await pick(receiver, "Models (shared)");
  await button(receiver, "Reset").click();
  await answer(receiver, "Reset");
  await receiver.waitForURL(link);
  assert.equal(await firstLine(receiver), text);
});

test("a bad link is refused with its cause, and leaves the open project alone", async (t) => {
  const withTexts = (texts) => linkOf({ version: 1, texts: { "CMakeLists.txt": "", ...texts }, assets: {} });
  const whole = withTexts({ "a.c": "int a;" });
  const page = await open(t, whole.slice(0, -9));
  assert.match(await notice(page), /damaged, or was cut short/);
  await waitForTitle(page, "Gem Roller");
  await prepend(page, "// mine\n");

  const manyFiles = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`f${i}.c`, ""]));
  const refusals = [
    ["code=", /damaged/],
    ["code=%%%", /damaged/],
    [`${whole.slice(0, 30)}AAAA${whole.slice(34)}`, /damaged/],
    [linkOf(null), /damaged/],
    [linkOf({ version: 1 }), /damaged/],
    [linkOf({ version: 2 }), /another version/],
    [linkOf({ version: 1, texts: {}, assets: {} }), /no CMakeLists\.txt/],
    [withTexts({ "a.c": 7 }), /damaged/],
    [withTexts({ "../a.c": "" }), /"\.\.\/a\.c" cannot be a file's name/],
    [withTexts({ "<b>a</b>.c": "" }), /"<b>a<\/b>\.c" cannot be/],
    [withTexts(manyFiles), /more than 200 files/],
    [withTexts({ "a.c": " ".repeat(50e6) }), /more than 1 MB of text/],
    [`code=${"A".repeat(250_000)}`, /longer than 250,000 characters/],
    ["nonesuch", /no example called "nonesuch"/],
    ["draft=abc", /edits that this browser does not have/],
  ];
  for (const [fragment, cause] of refusals) {
    await button(page, "Dismiss").click();
    await goTo(page, fragment);
    assert.match(await notice(page), cause);
    assert.equal(await firstLine(page), "// mine");
    assert.match(page.url(), /#starter$/);
  }
  await goTo(page, whole);
  await waitForTitle(page, "Game (shared)");
  assert.equal(await firstLine(page), "int a;");
});

test("the largest game fits in a link, and a project that does not is told to download", async (t) => {
  const page = await open(t, "jelly");
  const names = await fileNames(page);
  await page.goto(await share(page));
  await waitForTitle(page, "Jelly Cube (shared)");
  assert.deepEqual(await fileNames(page), names);

  await page.keyboard.press("Escape");
  await drop(page, { "noise.txt": Buffer.from(randomBytes(150_000).toString("base64")) });
  await tab(page, "assets/noise.txt").waitFor();
  await button(page, "Share").click();
  assert.match(await notice(page), /too large for a link.*Download it instead/);
});

test("files are added, renamed and deleted, and a bad name changes nothing", async (t) => {
  const page = await open(t, "ball");
  await button(page, "New file").click();
  const refusals = [
    ["", /needs a name/],
    ["BALL.c", /already a file called ball\.c/],
    ["ball.c/inner.c", /both a file and a folder/],
    ["../up.c", /cannot be a file's name/],
    ["parts/aux.c", /Windows forbids/],
    ["picture.png", /Use Add asset/],
    [`${"a".repeat(200)}.c`, /longer than 120/],
  ];
  for (const [name, cause] of refusals) {
    await answer(page, "Create", name);
    assert.match(await page.locator("#question-error").textContent(), cause);
  }
  await answer(page, "Create", "spring.c");
  await page.keyboard.type("// spring");
  await page.keyboard.press("Enter");

  await button(page, "Rename file").click();
  await answer(page, "Rename", "ball.c");
  assert.match(await page.locator("#question-error").textContent(), /already a file/);
  await answer(page, "Rename", "parts/pad.c");
  assert.deepEqual(await fileNames(page), ["ball.c", "CMakeLists.txt", "parts/pad.c"]);
  assert.equal(await firstLine(page), "// spring");

  await button(page, "Delete file").click();
  await page.keyboard.press("Escape");
  assert.equal((await fileNames(page)).length, 3);
  await button(page, "Delete file").click();
  await answer(page, "Delete");
  assert.deepEqual(await fileNames(page), ["ball.c", "CMakeLists.txt"]);
});

test("each file has its own undo history", async (t) => {
  const page = await open(t, "starter");
  const original = await firstLine(page);
  await prepend(page, "// one\n");
  await tab(page, "rules/round.c").click();
  await prepend(page, "// two\n");
  await tab(page, "starter.c").click();
  await page.locator(".cm-content").press("Control+z");
  assert.equal(await firstLine(page), original);
  await tab(page, "rules/round.c").click();
  assert.equal(await firstLine(page), "// two");
});

test("a file that cannot be used is refused by name, and none is replaced without asking", async (t) => {
  const page = await open(t, "ball");
  await drop(page, { "song.mp3": [1], "latin.c": [0xe9], 'My "best" bricks.PNG': BRICKS });
  assert.match(await notice(page), /song\.mp3 is not a kind of file.*latin\.c is not UTF-8/);
  assert.match(await page.locator("#asset-code").textContent(), /jn_load\(scene, "My-best-bricks\.png"\)/);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(65e6)], "huge.glb"));
    window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await page.getByText("assets/huge.glb (65 MB) would take the project past 64 MB.").waitFor();

  await drop(page, { "ball.c": Buffer.from("// theirs") });
  await answer(page, "Cancel");
  await tab(page, "ball.c").click();
  assert.equal(await firstLine(page), BALL_COMMENT);
  await drop(page, { "ball.c": Buffer.from("// theirs") });
  await answer(page, "Replace");
  assert.equal(await firstLine(page), "// theirs");
});

test("the editor completes the engine's names and each call's options, and explains a name", async (t) => {
  const page = await open(t, "ball");
  await page.locator(".cm-content").getByText("jn_apply_impulse").hover();
  assert.match(await page.locator(".cm-api").textContent(), /jn_vec3 impulse\)Impulses change the velocity/);

  const offers = [
    ["jn_apply_t", "jn_apply_torque"],
    ["jn_add_box(scene, jn_spawn(scene), .size = {1, 1, 1}, .fr", "friction"],
    ["jn_add(scene, self, jn_light, .int", "intensity"],
    ["JN_COMPONENT(Thing, .on_c", "on_contact"],
  ];
  for (const [typed, offer] of offers) {
    await setText(page, typed.slice(0, -1));
    await page.keyboard.type(typed.at(-1));
    await page.locator('.cm-tooltip-autocomplete [aria-selected="true"]').getByText(offer).waitFor();
    await page.keyboard.press("Escape");
  }
});

test("the editor indents after a call with options, and a swatch changes its colour's digits", async (t) => {
  const page = await open(t, "ball");
  const lines = () => page.locator(".cm-line").allTextContents();
  await page.locator(".cm-swatch").last().fill("#123abc");
  await page.locator(".cm-swatch").last().fill("#456def");
  assert.deepEqual((await lines()).join().match(/JN_RGB\(\w+\)/g), ["JN_RGB(0x8fd18a)", "JN_RGB(0x456def)"]);

  await setText(page, "void f(void) {");
  for (const line of ["g(s, .a = {1, 2},", ".b = '(');", "h();"]) {
    await page.keyboard.press("Enter");
    await page.keyboard.insertText(line);
  }
  await page.keyboard.press("Enter");
  await page.keyboard.type("}");
  assert.deepEqual(await lines(), ["void f(void) {", "    g(s, .a = {1, 2},", "      .b = '(');", "    h();", "}"]);
});

test("the keyboard alone opens a project, changes file and leaves the editor", async (t) => {
  const page = await open(t, "ball");
  const focused = () => page.evaluate(() => document.activeElement.id);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.locator("#picker").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await waitForTitle(page, "Gem Roller");

  await tab(page, "starter.c").focus();
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.locator("#file-path").textContent(), "CMakeLists.txt");
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Tab");
  assert.match(await firstLine(page), /^ {4}file/);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await focused(), "splitter");
  const before = await page.locator("#stage").boundingBox();
  await page.keyboard.press("ArrowLeft");
  assert.ok((await page.locator("#stage").boundingBox()).width > before.width);
});

test("on an upright phone the game is above the code, and every control is on the screen", async (t) => {
  const viewport = { width: 360, height: 700 };
  const page = await open(t, "arena", { viewport, isMobile: true, hasTouch: true });
  await prepend(page, "// mine\n");
  const box = (id) => page.locator(`#${id}`).boundingBox();
  for (const id of ["pick", "reset", "share", "download", "stop", "status", "add-asset", "delete-file", "editor"]) {
    const { x, y, width, height } = await box(id);
    assert.ok(x >= 0 && x + width <= viewport.width && y + height <= viewport.height, `${id} is off the screen`);
  }
  const [stage, editor] = [await box("stage"), await box("editor")];
  assert.ok(stage.y + stage.height <= editor.y && editor.height > 200);
  await tab(page, "rules/tuning.h").tap();
  assert.equal(await page.locator("#file-path").textContent(), "rules/tuning.h");
});

test("a compiler that hangs is replaced after Stop and Run, or some time after an edit", async (t) => {
  const page = await open(t, "ball");
  const terminated = () => page.evaluate(() => window.workers.map((worker) => worker.terminated ?? false));
  await button(page, "Stop").dblclick();
  assert.equal(await page.locator("#status").textContent(), "Stopped");
  assert.deepEqual(await terminated(), [true]);
  await button(page, "Run").click();
  assert.deepEqual(await terminated(), [true, false]);

  await page.clock.install();
  await page.evaluate(() => window.workers[1].onmessage({ data: { loaded: true } }));
  await prepend(page, "// mended\n");
  await page.clock.runFor(10_000);
  assert.deepEqual(await terminated(), [true, true, false]);
});
