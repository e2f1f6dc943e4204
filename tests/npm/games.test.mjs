// Whole games by the npm package: their tests, their hashes, their pictures and their exports.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { build, repository } from "../browser/harness.mjs";
import { addAsset, assertPlays, showsAsset, TITLE, unzip } from "../sdk/exports.mjs";
import { assertHasNoNetwork } from "../sdk/online.mjs";
import { host, install, read, run, tarball, write } from "./support.mjs";

/** Gzipped. `make test` packs no kit for Windows, and `make soak` checks the package that has one. */
const WINDOWS_KIT_BYTES = 4e6;

const { games, jounce, newGame } = install();
const hashIn = (state) => /"hash": .*/.exec(state)[0];
const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name)).filter((file) => fs.statSync(file).isFile());
const sum = (numbers) => numbers.reduce((a, b) => a + b);

/** One of the engine's own, as a folder that stands alone. */
function copyGame(name, source, list) {
  const folder = path.join(games, name);
  fs.cpSync(path.join(repository, source), folder, { recursive: true });
  write(folder, "CMakeLists.txt", `find_package(Jounce REQUIRED)\n${list ?? read(folder, "CMakeLists.txt")}`);
  return folder;
}

test("the package is small, and runs nothing as it installs", (t) => {
  const modules = path.join(games, "node_modules");
  const installed = sum(filesIn(modules).map((file) => fs.statSync(file).size));
  t.diagnostic(`installed: ${(installed / 1e6).toFixed(1)} MB; the package itself: ${(fs.statSync(tarball).size / 1e6).toFixed(1)} MB`);
  assert.ok(installed < 200e6);
  const leftOut = fs.existsSync(path.join(modules, "jounce/windows")) ? 0 : WINDOWS_KIT_BYTES;
  assert.ok(fs.statSync(tarball).size + leftOut < 12e6, "with the compiler's 27.5 MB, the download must stay under 40 MB");
  assert.doesNotMatch(read(games, "package-lock.json"), /hasInstallScript/);
});

test("the package has every picture that its manual shows", () => {
  const pages = filesIn(path.join(games, "node_modules/jounce/docs")).filter((file) => file.endsWith(".md"));
  const pictures = pages.flatMap((page) =>
    [...fs.readFileSync(page, "utf8").matchAll(/!\[.*?\]\((.*?)\)/g)].map(([, link]) => path.join(path.dirname(page), link)),
  );
  assert.ok(pictures.length > 0);
  assert.deepEqual(pictures.filter((file) => !fs.existsSync(file)), []);
});

for (const template of fs.readdirSync(path.join(games, "node_modules/jounce/templates"))) {
  test(`the ${template} template passes its tests, and has the native hash`, () => {
    const game = newGame(`my ${template}`, "--template", template);
    const report = run(game, ["npm", "test"]);
    const replays = fs.readdirSync(path.join(game, "replays"));
    assert.doesNotMatch(report, /warning/);
    assert.equal(report.match(/\.replay\..* Passed/g).length, replays.length);
    for (const kind of [/^audit\.\w+ /m, /^audit\.\w+\.rules /m, /^\w+\.rules /m, /^\w+\.portable /m]) assert.match(report, kind);

    const flags = ["--headless", "--state", "--monkey", "3", "--ticks", "300"];
    const hash = hashIn(run(game, [jounce, "run", "--", ...flags]));
    assert.equal(hash, hashIn(run(game, [path.join(build, "bin", template), ...flags])));
    assert.notEqual(hash, hashIn(run(game, [jounce, "run", ...flags, "--ticks", "299"])));
  });
}

test("Jelly Cube has the native build's name and hashes", () => {
  const game = copyGame("jelly", "games/jelly");
  const flags = ["--headless", "--replay", "replays/level-5.replay", "--record"];
  assert.match(run(game, [jounce, "run", "--", ...flags, "wasm.replay"]), /CMakeLists\.txt:\d+:1: warning: all from if\(\)/);
  run(game, [path.join(build, "bin/jelly"), ...flags, "native.replay"]);
  assert.match(read(game, "wasm.replay"), /^build .*\+[^]* hash /m);
  assert.equal(read(game, "wasm.replay"), read(game, "native.replay"));
  const builds = [path.join(build, "bin/jelly"), "build/jelly.wasm"];
  write(game, "short.replay", "jounce-replay 1\ngame jelly\n30 end\n");
  assert.match(run(game, [jounce, "compare", "short.replay", ...builds]), /agree on every tick, from 0 to 30/);
});

test("a game with Draco, meshopt, WebP, KTX 2, OTF, WOFF2 and MP3 files has the native build's name and hashes", () => {
  const game = copyGame("formats", "tests/formats", "jounce_add_game(formats SOURCES formats.c ASSETS assets NO_PHYSICS)");
  const flags = ["--headless", "--ticks", "60", "--record"];
  run(game, [jounce, "run", "--", ...flags, "wasm.replay"]);
  run(game, [path.join(build, "bin/formats"), ...flags, "native.replay"]);
  assert.equal(read(game, "wasm.replay"), read(game, "native.replay"));
  assert.match(run(game, [jounce, "inspect", "assets/draco.gltf"]), /^Triangles +2$/m);
});

test("an export is at most 5% larger than Emscripten's", (t) => {
  const download = (folder) =>
    sum(filesIn(folder).filter((file) => !file.endsWith("NOTICES.txt")).map((file) => gzipSync(fs.readFileSync(file), { level: 9 }).length));
  const folders = {
    shapes: copyGame("shapes", "examples", "jounce_add_game(shapes SOURCES shapes.c NO_PHYSICS)"),
    ball: copyGame("ball", "examples", "jounce_add_game(ball SOURCES ball.c)"),
    jelly: copyGame("jelly", "games/jelly"),
  };
  for (const [name, game] of Object.entries(folders)) {
    run(game, [jounce, "export"]);
    const [ours, theirs] = [path.join(game, `export/${name}-web`), path.join(build, "web", name)].map(download);
    t.diagnostic(`${name}: ${ours} bytes gzipped, against ${theirs}`);
    assert.ok(ours <= 1.05 * theirs, `${name}: ${ours} against ${theirs}`);
  }
});

test("a game with an awkward title and asset", async (t) => {
  const game = newGame("новая игра", "--title", TITLE);
  const [, name] = /jounce_add_game\((\w+)/.exec(read(game, "CMakeLists.txt"));
  const exported = (ending) => path.join(game, "export", name + ending);
  addAsset(game, name);
  const strays = [".#game.c", "._game.c", "rules/._round.c", "game.c~", "assets/.notes.txt", "assets/Thumbs.db", "replays/._win.replay"];
  for (const stray of strays) write(game, stray, "PRIVATE NOTES");
  fs.symlinkSync("someone@somewhere.1234", path.join(game, ".#locked.c"));
  write(game, "assets/a;b [1.txt", "AWKWARD NAME");

  await t.test("exports a zip that plays from a subfolder, without strays", async (inner) => {
    run(game, ["npm", "run", "build"]);
    assert.match(read(exported("-web"), "NOTICES.txt"), /Apache License/);
    assertHasNoNetwork(exported("-web"));
    const wasm = read(exported("-web"), "game.wasm");
    assert.ok(wasm.includes("AWKWARD NAME") && !wasm.includes("PRIVATE NOTES"));
    assert.ok(!wasm.includes("fell out of the world") && !wasm.includes("to shrink it to"), "it has the search or the shrinker");
    await assertPlays(inner, `${await host(inner, unzip(exported("-web.zip"), "site"))}index.html`, true);
  });

  await t.test("exports one file that plays from file://", async (inner) => {
    run(game, [jounce, "export", "--single-file"]);
    const address = pathToFileURL(exported(".html")).href;
    assert.deepEqual(await assertPlays(inner, address, true), [address]);
  });

  await t.test("keeps the last export when the build fails", () => {
    const before = fs.readFileSync(exported("-web.zip"));
    write(game, "broken.c", "int broken = ;\n");
    assert.match(run(game, [jounce, "export"], { status: 1 }), /^broken\.c:1:14: error/m);
    assert.ok(before.equals(fs.readFileSync(exported("-web.zip"))));
    fs.rmSync(path.join(game, "broken.c"));
  });

  await t.test("draws a screenshot in an installed browser, or says that there is none", () => {
    const command = [jounce, "run", "--", "--ticks", "9", "--size", "160x90", "--screenshot", "look.png", "--state"];
    assert.match(run(game, command, { status: 2, env: { JOUNCE_BROWSER: "nothing" } }), /JOUNCE_BROWSER is nothing/);
    assert.match(run(game, command), /"tick": 9/);
    const picture = fs.readFileSync(path.join(game, "look.png"));
    assert.deepEqual([PNG.sync.read(picture).width, PNG.sync.read(picture).height], [160, 90]);
    assert.ok(showsAsset(picture));
  });

  await t.test("says which of itch.io's limits it passes", () => {
    const long = `${"folder".repeat(20)}/${"picture".repeat(20)}.png`;
    for (const file of [long, ...Array.from({ length: 1000 }, (_, index) => `${index}.png`)]) write(game, `assets/${file}`, "");
    const report = run(game, [jounce, "export"]);
    assert.match(report, /itch\.io will refuse .*picture\.png has 272 characters, and a path may have 240/);
    assert.match(report, /itch\.io will refuse .*it has 10\d\d files, and may have 1000/);
  });
});

test("inspect and view agree with the native ones", () => {
  const model = path.join(repository, "tests/fixtures/studio/robot.glb"); // A link to another folder.
  const both = (words, status = 0) => [jounce, path.join(build, "bin/jounce")].map((program, index) => run(games, [program, ...words(index)], { status }));
  const [posed, posedNatively] = both(() => ["inspect", model, "--json", "--animation", "1", "--time", "0.2"]);
  assert.match(posed, /"triangles": 2432/);
  assert.equal(posed, posedNatively);
  for (const refusal of both(() => ["view", model, "--animation", "Fly"], 2)) assert.match(refusal, /no animation "Fly"/);

  const view = ["view", model, "--animation", "Wave", "--time", "0.6", "--size", "96x96", "--quality", "low", "--screenshot"];
  both((index) => [...view, `${index}.png`]);
  run(games, [jounce, ...view, "behind.png", "--yaw", "200"]);
  const [ours, native, behind] = ["0", "1", "behind"].map((name) => PNG.sync.read(fs.readFileSync(path.join(games, `${name}.png`))).data);
  const distance = (picture) => sum(Array.from(picture, (value, index) => Math.abs(value - native[index]))) / native.length;
  assert.ok(distance(ours) < 1 && distance(behind) > 1, `${distance(ours)}, and from behind ${distance(behind)}`);
});

test("context and compile_commands.json name what is installed", () => {
  assert.match(run(games, [jounce, "context"]), /## Conventions[^]*jn_spawn[^]*JN_GAME\(starter/);
  const game = newGame("edited");
  const commands = JSON.parse(read(game, "compile_commands.json"));
  assert.deepEqual(commands.map(({ file }) => path.basename(file)).sort(), ["edited.c", "play_test.c", "round.c", "rules_test.c"]);
  const clang = path.join(repository, ".toolchain/bin/clang");
  for (const { directory, arguments: words } of commands) run(directory, [clang, ...words.slice(1), "-o", "checked.o", "-Werror"]);
});
