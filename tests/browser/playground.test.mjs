// The playground with its real compiler. Loading that takes seconds, so the tests share a page.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { build, frames, runNative, useBrowser } from "./harness.mjs";
import {
  BALL,
  DESKTOP,
  PLAYGROUND,
  answer,
  button,
  changed,
  drop,
  gameFrame,
  pause,
  pick,
  prepend,
  readClock,
  readSource,
  setText,
  settle,
  tab,
} from "./playground.mjs";

const browser = useBrowser();
const SITE = path.join(build, "web/playground");
const JUMP = "jumper->jumps++;";
const JUMP_LINE = BALL.split("\n").findIndex((line) => line.includes(JUMP)) + 1;
const SETUP = "static void setup(jn_scene *scene) {";

const problems = (page) => page.locator("#problems li").allTextContents();
const inGame = async (page, callback, argument) => (await gameFrame(page)).evaluate(callback, argument);

async function edit(page, text) {
  await setText(page, text);
  return settle(page);
}

/** Restarts the paused game, and runs it for a second. Space is down for the tick after. */
async function runUpToJump(page) {
  await button(page, "Restart").click();
  assert.equal(await settle(page), "Paused");
  await inGame(page, () => {
    __jounce.advance(1);
    __jounce.input("jump", 1);
  });
}

async function download(page, label) {
  await button(page, "Download").click();
  const arriving = page.waitForEvent("download");
  await page.getByRole("button", { name: label }).dblclick();
  const file = await arriving;
  await page.keyboard.press("Escape");
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Returns what the game printed as it started. */
async function playExport(page, address) {
  const exported = await page.context().newPage();
  await exported.setViewportSize({ width: 160, height: 90 });
  const printed = [];
  exported.on("console", (message) => printed.push(message.text()));
  await exported.goto(await browser.addressOf(address));
  const state = await exported.locator('body:not([data-state="loading"])').getAttribute("data-state");
  await exported.close();
  assert.equal(state, "running");
  return printed;
}

test("the site has no file too large for a host, and has the licences of what it bundles", () => {
  const sizes = readdirSync(SITE).map((name) => statSync(path.join(SITE, name)).size);
  assert.ok(Math.max(...sizes) < 25e6);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 32e6);
  const licences = readFileSync(path.join(SITE, "licences.txt"), "utf8");
  for (const part of ["@codemirror/view", "fflate", "idb-keyval", "YoWASP", "LLVM Exceptions", "Rapier"]) {
    assert.ok(licences.includes(part), part);
  }
});

test("the playground builds and runs games", async (t) => {
  const expectedError = /unreachable|endless loop/;
  const page = await browser.open(t, "web/playground/licences.txt", {
    viewport: DESKTOP,
    expectedError,
  });
  const context = page.context();
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  const piecesRequested = () => requests.splice(0).filter((url) => url.endsWith(".bin"));

  await t.test("a download shows progress, says why it failed, and is tried again from there", async () => {
    const held = Promise.withResolvers();
    const piece = /llvm\.core-1-/;
    await context.route(piece, held.resolve, { times: 1 });
    await page.goto(await browser.addressOf(`${PLAYGROUND}#ball`));
    const route = await held.promise;
    await page.getByText("Downloading the compiler").waitFor();
    const share = await page.getByRole("progressbar").evaluate((bar) => bar.position);
    assert.ok(share > 0.1 && share < 0.5, `progress is ${share}`);
    await context.route(piece, (retry) => retry.abort(), { times: 1 });
    await route.abort();
    await page.getByText(/llvm\.core-1-\w+\.bin: the connection failed/).waitFor();

    piecesRequested();
    await context.route(piece, (next) => next.fulfill({ body: "<h1>Sign in to use this network</h1>" }), { times: 2 });
    await button(page, "Try again").click();
    await page.getByText(/llvm\.core-1-\w+\.bin: it arrived damaged/).waitFor();
    assert.ok(!piecesRequested().some((url) => url.includes("llvm.core-0-")));

    // One failure alone is retried without asking.
    await context.route(piece, (next) => next.fulfill({ status: 503 }), { times: 1 });
    await button(page, "Try again").click();
    assert.equal(await settle(page), "Running");
    const site = await browser.addressOf("web/playground/");
    assert.deepEqual(
      requests.filter((url) => !url.startsWith(site)),
      [],
    );
  });

  await t.test("the next visit downloads no compiler, and drops another version's", async () => {
    const useCache = (method, ...values) =>
      page.evaluate(
        async ([name, parameters]) => {
          const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
          const database = await result(indexedDB.open("jounce-playground-compiler"));
          const store = database.transaction("pieces", "readwrite").objectStore("pieces");
          return result(store[name](...parameters));
        },
        [method, values],
      );
    await useCache("put", "old", "llvm.core-0-000000000000.bin");
    piecesRequested();
    await page.reload();
    assert.equal(await settle(page), "Running");
    assert.deepEqual(piecesRequested(), []);
    assert.deepEqual(
      await useCache("getAllKeys"),
      readdirSync(SITE)
        .filter((name) => name.endsWith(".bin"))
        .sort(),
    );
  });

  await t.test("the game gives the native hash, and steps by one tick", async () => {
    await page
      .locator("#clock")
      .getByText(/tick \d\d/)
      .waitFor();
    const { tick, hash } = await pause(page);
    assert.equal(hash, runNative("ball", "--ticks", tick).state.hash);
    await button(page, "Step one tick").click();
    const next = runNative("ball", "--ticks", tick + 1).state.hash;
    await page.getByText(`tick ${tick + 1} · hash ${next}`).waitFor();
  });

  await t.test("an edit comes back at the same tick with the same input, and typing keeps the focus", async () => {
    await runUpToJump(page);
    const before = await inGame(page, () => (__jounce.advance(0.5), __jounce.state()));
    assert.equal(await edit(page, changed(BALL, ".kick = 6", ".kick = 20")), "Paused");
    const after = await inGame(page, () => __jounce.state());
    const ball = (state) => state.objects.find((object) => object.name === "ball");
    assert.equal(after.tick, 90);
    assert.deepEqual(ball(after).components.Jumper, { kick: 20, jumps: 1 });
    assert.ok(ball(after).position[1] > ball(before).position[1] + 5);
    assert.deepEqual(await readClock(page), { tick: 90, hash: after.hash });

    await page.keyboard.type("// wasd");
    assert.equal(await page.locator(".cm-line").last().textContent(), "// wasd");
    assert.equal(await page.locator("#frames iframe").count(), 1);
  });

  await t.test("a running game runs on after an edit, and Control+Enter gives it the keys", async () => {
    await button(page, "Play").click();
    await prepend(page, "// again\n");
    await page.keyboard.press("Control+Enter");
    assert.equal(await settle(page), "Running");
    const frame = await gameFrame(page);
    await frame.waitForFunction(() => document.hasFocus() && __jounce.state().tick > 90);
    await page.keyboard.down("d");
    await frame.waitForFunction(() => __jounce.recording().includes("input move_x 1"));
    await page.keyboard.up("d");
    await page.keyboard.press("Shift+Tab");
    await frame.waitForFunction(() => !document.hasFocus());
    await pause(page);
  });

  await t.test("errors and warnings are on their lines, while the last good build stays", async () => {
    const frame = await gameFrame(page);
    assert.equal(await edit(page, changed(BALL, JUMP, 'int unused; (void)"é★"; jumper->jmups++;')), "Does not build");
    assert.match((await problems(page))[0], new RegExp(`^ball.c:${JUMP_LINE} no member named 'jmups'`));
    assert.equal(await page.locator(".cm-lintRange-error").textContent(), "jmups");
    assert.equal(await gameFrame(page), frame);
    await frames(frame); // An edit holds them back, until it turns out not to build.

    await tab(page, "CMakeLists.txt").click();
    await page.locator("#problems button").first().click();
    await page.keyboard.press("Control+Delete");
    await page.keyboard.insertText("jumps");
    assert.equal(await settle(page), "Paused");
    assert.match((await problems(page)).join(), new RegExp(`^ball.c:${JUMP_LINE} unused variable`));
    assert.equal(await page.locator(".cm-lintRange-warning").textContent(), "unused");
  });

  await t.test("a new file is part of the game, and what it prints is shown as text", async () => {
    const calling = changed(BALL, SETUP, `void greet(void);\n${SETUP} greet();`);
    assert.equal(await edit(page, calling), "Does not build");
    assert.match((await problems(page))[0], /^ball.c:\d+ greet is defined nowhere/);
    await button(page, "New file").click();
    await answer(page, "Create", "greet.c");
    assert.equal(await edit(page, '#include <stdio.h>\nvoid greet(void) { puts("<b>hello</b>"); }'), "Paused");
    await page.locator("#log").getByText("<b>hello</b>").waitFor();
    await tab(page, "ball.c").click();
  });

  await t.test("a trap is on its line, and mending it goes back to that moment", async () => {
    await runUpToJump(page);
    await inGame(page, () => __jounce.advance(0.5));
    assert.equal(await edit(page, changed(BALL, JUMP, "__builtin_trap();")), "Crashed");
    const place = new RegExp(`^ball.c:${JUMP_LINE} The game has crashed`);
    assert.match(await page.locator("#problems button").textContent(), place);
    assert.equal((await page.locator(".cm-lintRange-error").allTextContents()).join(""), "__builtin_trap();");

    assert.equal(await edit(page, BALL), "Paused");
    assert.equal((await readClock(page)).tick, 90);
    assert.deepEqual(await problems(page), []);
  });

  await t.test("a trap in play offers its replay, which the frame itself may not download", async () => {
    await runUpToJump(page);
    assert.equal(await edit(page, changed(BALL, JUMP, "__builtin_trap();")), "Paused");
    await assert.rejects(
      inGame(page, () => (__jounce.input("jump", 1), __jounce.advance(1))),
      /unreachable/,
    );

    await button(await gameFrame(page), "Save a replay").click();
    const arriving = page.waitForEvent("download");
    await page.getByRole("link", { name: "run.replay" }).click();
    assert.match(readFileSync(await (await arriving).path(), "utf8"), /^61 input jump 1$/m);
    await button(page, "Dismiss").click();
  });

  await t.test("an endless loop is ended, and its line is named", async () => {
    assert.equal(await edit(page, changed(BALL, JUMP, "for (;;) jumper->jumps = 1;")), "Crashed");
    const place = new RegExp(`^ball.c:${JUMP_LINE} .*endless loop`);
    assert.match(await page.locator("#problems button").textContent(), place);
  });

  await t.test("Stop ends a game and a compiler that would both run for ever", async () => {
    const unguarded = '__attribute__((no_sanitize("coverage"))) static void jumper_update';
    const looping = changed(BALL, JUMP, "for (;;) jumper->jumps = 1;");
    await edit(page, BALL);
    await runUpToJump(page);
    assert.equal(await edit(page, changed(looping, "static void jumper_update", unguarded)), "Paused");
    const entered = page.waitForEvent("console", (message) => message.text() === "entering");
    await inGame(page, () => {
      setTimeout(() => {
        console.info("entering");
        __jounce.input("jump", 1);
        __jounce.advance(1);
      });
    });
    await entered;

    const doubling = Array.from({ length: 60 }, (_, i) => `#define M${i + 1} M${i} M${i}\n`);
    await setText(page, `#define M0\n${doubling.join("")}M60\n`);
    await page.keyboard.press("Control+s");
    const workerEnded = page.workers()[0].waitForEvent("close");
    await button(page, "Stop").click();
    await workerEnded;
    assert.equal(await page.locator("#frames iframe").count(), 0);
    assert.equal(await edit(page, BALL), "Stopped");
    await button(page, "Run").click();
    assert.equal(await settle(page), "Running");
    await pause(page);
  });

  await t.test("the game's frame can reach neither the page, its storage nor the server", async () => {
    const reached = await inGame(
      page,
      async (address) => {
        const attempt = (use) =>
          Promise.try(use).then(
            () => "allowed",
            (error) => error.name,
          );
        const blocked = new Promise((resolve) => document.addEventListener("securitypolicyviolation", resolve));
        navigator.sendBeacon(address);
        return {
          origin: window.origin,
          page: await attempt(() => parent.document),
          storage: await attempt(() => indexedDB.open("jounce-playground")),
          network: (await blocked).effectiveDirective,
        };
      },
      await browser.addressOf("web/playground/licences.txt"),
    );
    assert.deepEqual(reached, {
      origin: "null",
      page: "SecurityError",
      storage: "SecurityError",
      network: "connect-src",
    });

    await page.evaluate(() => {
      window.blocked = new Promise((resolve) => (document.onsecuritypolicyviolation = resolve));
    });
    await inGame(page, (address) => void (location.href = address), page.url());
    assert.equal(await page.evaluate(async () => (await window.blocked).effectiveDirective), "frame-src");
    await button(page, "Restart").click();
    assert.equal(await settle(page), "Paused");
  });

  await t.test("a model, an image and a sound load with the code that the page suggests", async () => {
    const hints = [];
    const readHint = async (name) => {
      await page.locator("#asset-code").getByText(name).waitFor();
      hints.push(await page.locator("#asset-code").textContent());
    };
    const stats = async () => (await frames(await gameFrame(page)), inGame(page, () => __jounce.stats()));
    const before = await stats();
    await drop(page, { "robot.glb": readSource("examples/assets/models/robot.glb") });
    await readHint("robot.glb");
    await drop(page, { "Größe 1.png": readSource("examples/assets/materials/bricks.png") });
    await readHint("Größe-1.png");
    const choosing = page.waitForEvent("filechooser");
    await button(page, "Add asset").click();
    const buffer = readSource("examples/assets/sound/music.ogg");
    await (await choosing).setFiles({ name: "music.ogg", mimeType: "audio/ogg", buffer });
    await readHint("music.ogg");

    await tab(page, "ball.c").click();
    const source = changed(BALL, SETUP, `void greet(void);\n${SETUP}\ngreet();\n${hints.join("\n")}`);
    assert.equal(await edit(page, changed(source, "robot.glb", "nonesuch.glb")), "Paused");
    await page
      .locator("#log")
      .getByText(/JN_ERR_BAD_ASSET.*nonesuch\.glb/)
      .waitFor();
    assert.equal(await edit(page, source), "Paused");
    const after = await stats();
    assert.equal(after.errors, 0);
    assert.ok(after.triangles > before.triangles + 500);
  });

  await t.test("the project downloads as a folder, and both exports play", async () => {
    let downloads = 0;
    page.on("download", () => downloads++);
    const project = await download(page, "Project");
    const files = unzipSync(project.bytes);
    assert.equal(project.name, "ball.zip");
    assert.match(Buffer.from(files["ball/CMakeLists.txt"]).toString(), /find_package\(Jounce.*jounce_add_game\(ball/s);
    assert.match(Buffer.from(files["ball/ball.c"]).toString(), /robot\.glb/);
    assert.ok(readSource("examples/assets/models/robot.glb").equals(files["ball/assets/robot.glb"]));
    assert.ok(files["ball/package.json"] && files["ball/greet.c"]);

    const web = unzipSync((await download(page, "Web export")).bytes);
    assert.ok(web["NOTICES.txt"] && web["assets/robot.glb"] && !web["hook.js"]);
    for (const [name, bytes] of Object.entries(web)) browser.serve(`export/${encodeURI(name)}`, bytes);
    assert.ok((await playExport(page, "export/index.html")).includes("<b>hello</b>"));

    browser.serve("single/ball.html", (await download(page, "Single file")).bytes);
    assert.ok((await playExport(page, "single/ball.html")).includes("<b>hello</b>"));
    assert.equal(downloads, 3);
  });

  await t.test("a game of several files and assets plays its replay as it does natively", async () => {
    await pick(page, "Hoops");
    assert.equal(await settle(page), "Running");
    assert.deepEqual(await problems(page), []);
    await pause(page);
    const replay = "games/hoops/replays/win.replay";
    const played = await inGame(page, (text) => __jounce.replay(text), readSource(replay).toString());
    assert.equal(played.ok, true);
    assert.equal(played.hash, runNative("hoops", "--replay", path.join(build, "..", replay)).state.hash);
  });

  await t.test("a game's save outlasts a restart", async () => {
    await pick(page, "Saves");
    assert.equal(await settle(page), "Running");
    const waitForHud = async (text) =>
      (await gameFrame(page)).waitForFunction((wanted) => __jounce.hud().text.includes(wanted), text);
    await waitForHud("Visit 1.");
    await (await gameFrame(page)).waitForFunction(() => localStorage.getItem("jounce/saves/save"));
    await button(page, "Restart").click();
    assert.equal(await settle(page), "Running");
    await waitForHud("Visit 2.");
  });
});
