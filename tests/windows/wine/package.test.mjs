// An author's route: the npm package on Windows's Node, and Windows exports from there and from Linux.
// These really download the compiler from npm, and zig from PyPI.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, describe, test } from "node:test";
import { unzipSync } from "fflate";
import { native, newFolder, root, run, start, stateOf, toWindowsPath, windows } from "./support.mjs";

const [npmPackage] = fs.globSync(path.join(root, "build/package/*.tgz"));
const [sdkArchive] = fs.globSync(path.join(root, "build/package/*.tar.gz"));
assert.ok(npmPackage && sdkArchive, "Run `make package` first.");

const MONKEY = ["--headless", "--monkey", "1", "--ticks", "600"];
const nativeHash = (game) => stateOf(root, [...native(game), ...MONKEY]).hash;

/** Unzips the export of a game that was made from a template, as a player would, and plays it. */
function assertExportPlays(folder, template) {
  const player = newFolder();
  for (const [name, bytes] of Object.entries(unzipSync(fs.readFileSync(path.join(folder, "export/hello-windows.zip"))))) {
    if (!name.includes("/")) fs.writeFileSync(path.join(player, name), bytes);
  }
  const game = ["wine", "hello.exe"];
  assert.equal(stateOf(player, [...game, ...MONKEY]).hash, nativeHash(template));
  run(player, [...game, "--headless", "--replay", toWindowsPath(path.join(folder, "replays/win.replay"))]);
  assert.equal(stateOf(player, [...game, "--size", "160x90", "--quality", "low", "--ticks", "3"]).tick, 3);
}

test("the Linux SDK exports a game that plays", () => {
  const folder = newFolder();
  run(folder, ["tar", "--extract", "--strip-components=1", "--file", sdkArchive]);
  const jounce = path.join(folder, "bin/jounce");
  run(folder, [jounce, "new", "hello", "--template", "arena"]);
  const env = { XDG_CACHE_HOME: path.join(folder, "cache") };
  run(path.join(folder, "hello"), [jounce, "export", "--desktop", "--target", "windows"], { env });
  assertExportPlays(path.join(folder, "hello"), "arena");
});

describe("the npm package, on Windows's Node", () => {
  const nodeFolder = process.env.JOUNCE_WINDOWS_NODE;
  const node = ["wine", path.join(nodeFolder, "node.exe")];
  const certificates = process.env.NODE_EXTRA_CA_CERTS;
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(toWindowsPath(path.join(import.meta.dirname, "no-keep-alive.cjs")))}`,
    NODE_EXTRA_CA_CERTS: certificates && toWindowsPath(certificates),
    XDG_CACHE_HOME: undefined,
  };
  const home = path.join(process.env.WINEPREFIX, "drive_c/мои игры é");
  const folder = path.join(home, "hello");
  // Wine's cmd cannot run the jounce.cmd that npm writes, and so neither can npx.
  const command = [...node, "C:\\мои игры é\\node_modules\\jounce\\command\\jounce.mjs"];
  const jounce = (words, status = 0) => run(folder, [...command, ...words], { env, status });
  const inTerminal = [...windows("launch"), "terminal", toWindowsPath(node[1]), command[2]];

  before(() => {
    fs.mkdirSync(home);
    fs.writeFileSync(path.join(home, "package.json"), "{}");
    const npm = toWindowsPath(path.join(nodeFolder, "node_modules/npm/bin/npm-cli.js"));
    run(home, [...node, npm, "install", "--no-audit", toWindowsPath(npmPackage)], { env });
    run(home, [...command, "new", "hello", "--template", "hoops"], { env });
  });

  test("passes a new game's tests", () => assert.match(jounce(["test"]).stdout, /\b(\d+) of \1 tests passed/));

  test("runs headless to the native hash, and records to a Windows path", () => {
    const { stdout } = jounce(["run", "--", ...MONKEY, "--state", "--record", "C:\\мои игры é\\запись.replay"]);
    assert.equal(JSON.parse(stdout).hash, nativeHash("hoops"));
    const again = jounce(["run", "--", "--headless", "--state", "--replay", "..\\запись.replay"]);
    assert.equal(JSON.parse(again.stdout).hash, nativeHash("hoops"));
  });

  test("exports a page, over the last one too", () => {
    for (let i = 0; i < 2; i++) jounce(["export"]);
    const files = unzipSync(fs.readFileSync(path.join(folder, "export/hello-web.zip")));
    assert.ok(files["index.html"] && WebAssembly.validate(files["game.wasm"]));
    assert.deepEqual(Object.keys(files).filter((name) => name.includes("\\")), []);
  });

  test("inspects a model that has an image beside it", () => {
    fs.cpSync(path.join(root, "examples/assets/models"), path.join(home, "модели"), { recursive: true });
    const { stdout, stderr } = jounce(["inspect", "C:\\мои игры é\\модели\\arch.glb"]);
    assert.match(stdout, /^Triangles +84$/m);
    assert.equal(stderr, "");
  });

  test("exports a Windows program that plays", () => {
    jounce(["export", "--desktop"]);
    assertExportPlays(folder, "hoops");
  });

  test("keeps a headless run's recording after Ctrl-C", async (t) => {
    const planted = newFolder();
    fs.copyFileSync(path.join(root, "tests/fixtures/planted.c"), path.join(planted, "planted.c"));
    const list = "find_package(Jounce)\njounce_add_game(planted SOURCES planted.c NO_PHYSICS NO_AUDIT)\n";
    fs.writeFileSync(path.join(planted, "CMakeLists.txt"), list);
    const game = start(t, planted, [...inTerminal, "run", "--", ...MONKEY, "--scene", "hang", "--record", "a.replay"]);
    await game.until(() => game.output().includes("ready"));
    game.pressCtrlC();
    assert.equal(parseInt(await game.status(), 16), 130);
    assert.match(fs.readFileSync(path.join(planted, "a.replay"), "utf8"), /input jump 1\n[^]*^\d+ end$/m);
  });

  test("serves the game, and notices a saved file", async (t) => {
    const server = start(t, folder, [...inTerminal, "run", "--watch", "--port", "0"]);
    const findAddress = () => /http:\/\/127\.0\.0\.1:\d+\//.exec(server.output())?.[0];
    await server.until(findAddress);
    assert.ok(WebAssembly.validate(await (await fetch(`${findAddress()}game.wasm`)).arrayBuffer()));
    const file = path.join(folder, "hello.c");
    const text = fs.readFileSync(file, "utf8");
    t.after(() => fs.writeFileSync(file, text));
    fs.writeFileSync(file, `#error noticed\n${text}`);
    await server.until(() => server.output().includes("hello.c:1:2: error: noticed"));
  });

  test("names the line of a mistake, in a file with Windows's line endings", () => {
    const file = path.join(folder, "hello.c");
    fs.writeFileSync(file, `\nint wrong = ;\n${fs.readFileSync(file, "utf8")}`.replaceAll("\n", "\r\n"));
    for (const words of [["export"], ["export", "--desktop"]]) assert.match(jounce(words, 1).stderr, /hello\.c:2:13: error/);
  });
});
