// The Windows export, as far as it can be checked without running it. It needs `scripts/windows --kit`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { buildForWindows } from "../../command/desktop/windows.mjs";
import { installZig } from "../../command/desktop/zig.mjs";
import { BuildError, Refusal } from "../../command/errors.mjs";
import { readTree } from "../../command/files.mjs";

const root = path.resolve(import.meta.dirname, "../..");
const scratch = fs.mkdtempSync(path.join(tmpdir(), "jounce-"));
after(() => fs.rmSync(scratch, { recursive: true }));
const newFolder = () => fs.mkdtempSync(path.join(scratch, "игра $x "));

const failsWith = (kind, pattern) => (error) => {
  assert.ok(error instanceof kind, error);
  assert.match(error.message, pattern);
  return true;
};

describe("linking", () => {
  process.env.JOUNCE_ZIG = path.join(root, ".toolchain/windows/zig/ziglang/zig");
  const kitFolder = path.join(root, "build/windows-kit");
  const ball = fs.readFileSync(path.join(root, "examples/ball.c"), "utf8");
  const headers = [...readTree(path.join(root, "src"))].filter(([name]) => /^(ports\/|adapters\/files\/files\.h)/.test(name));
  const bundle = `#include "adapters/files/files.h"
static const unsigned char asset_0[] = {
#embed "asset_0"
};
static const jn_bundled_file files[] = {{"note.txt", asset_0, sizeof asset_0}, {0}};
const jn_bundle jn_game_bundle = {"test", files};
`;

  function build({ source = ball, physics = true, flags = [], asset = "", folder = newFolder(), ...rest } = {}) {
    fs.writeFileSync(path.join(folder, "-мяч.c"), source);
    return buildForWindows({
      game: { name: "ball", physics, sources: ["-мяч.c"], flags },
      folder,
      buildFolder: path.join(folder, "build/windows"),
      kitFolder,
      includeFolder: path.join(root, "include"),
      bundleFiles: new Map([...headers, ["bundle.c", strToU8(bundle)], ["asset_0", strToU8(asset)]]),
      ...rest,
    });
  }

  test("makes one program, which needs only Windows's own libraries", async () => {
    const files = await build({ asset: "the first asset" });
    const licences = ["gdtoa", "mingw-w64", "musl", "sdl3", "zig"].map((name) => `licences/${name}.txt`);
    assert.deepEqual([...files.keys()], ["ball.exe", ...licences]);
    for (const name of licences) assert.match(Buffer.from(files.get(name)).toString(), /copyright/i);
    const program = Buffer.from(files.get("ball.exe"));
    assert.ok(program.includes("the first asset"));
    assert.ok(program.includes("UTF-8</activeCodePage>"), "the manifest");

    const file = path.join(newFolder(), "ball.exe");
    fs.writeFileSync(file, program);
    const details = spawnSync(path.join(root, ".toolchain/bin/llvm-objdump"), ["-p", file], { encoding: "utf8" }).stdout;
    assert.match(details, /file format coff-x86-64/);
    const libraries = details.match(/(?<=DLL Name: ).*/g);
    const own = /^(api-ms-win-.*|advapi32|gdi32|imm32|kernel32|ntdll|ole32|oleaut32|setupapi|shell32|user32|version|winmm)\.dll$/i;
    assert.deepEqual(libraries.filter((name) => !own.test(name)), []);
  });

  test("takes up a changed asset, and leaves Rapier out of a game without physics", async () => {
    const folder = newFolder();
    const first = (await build({ folder, asset: "the first asset" })).get("ball.exe");
    const second = Buffer.from((await build({ folder, asset: "the other asset", physics: false })).get("ball.exe"));
    assert.ok(second.includes("the other asset") && !second.includes("the first asset"));
    assert.ok(second.length < first.length - 1e6);
  });

  test("compiles with the author's flags and the engine's", async () => {
    const source = `${ball}\n#if !defined(qsort) || LIVES != 3\n#error wrong flags\n#endif\n`;
    await build({ source, flags: ["-DLIVES=3"] });
    await assert.rejects(build({ source, flags: ["-DLIVES=2"] }), failsWith(BuildError, /мяч\.c:\d+:\d+: error: wrong flags/));
  });

  test("names a function that is missing", async () => {
    const source = ball.replace("jumper->jumps++;", "void lost(void); lost();");
    await assert.rejects(build({ source }), failsWith(BuildError, /undefined symbol: lost/));
  });

  test("says what to do without the kit, or with a wrong JOUNCE_ZIG", async (t) => {
    await assert.rejects(build({ kitFolder: newFolder() }), failsWith(Refusal, /flags\.txt is missing[^]*make package/));
    const zig = process.env.JOUNCE_ZIG;
    t.after(() => (process.env.JOUNCE_ZIG = zig));
    process.env.JOUNCE_ZIG = path.join(scratch, "no-zig");
    await assert.rejects(build(), failsWith(Refusal, /no-zig", which is no program/));
    process.env.JOUNCE_ZIG = process.execPath;
    await assert.rejects(build(), failsWith(Refusal, /has no lib folder/));
  });

  test("the kit is at most 4 MB gzipped", () => {
    const bytes = Buffer.concat([...readTree(kitFolder).values()]);
    assert.ok(gzipSync(bytes).length <= 4e6);
  });
});

describe("downloading zig", () => {
  const wheel = zipSync({
    "ziglang/zig": strToU8("#!/bin/sh\necho a stand-in\n"),
    "ziglang/lib/libc/include/any-windows-any/stdio.h": strToU8("needed"),
    "ziglang/lib/libc/include/any-linux-any/stdio.h": strToU8("not needed"),
  });
  const sha256 = createHash("sha256").update(wheel).digest("hex");
  const sendWheel = (response) => response.end(wheel);

  /** A stand-in for PyPI, whose answers the test may change. */
  async function serve(t, answer) {
    const index = { answer, requests: 0, sha256 };
    const server = createServer((_, response) => {
      index.requests++;
      index.answer(response);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close().closeAllConnections());
    return Object.assign(index, { url: `http://127.0.0.1:${server.address().port}/zig.whl` });
  }
  const assertRuns = (zig) => assert.equal(spawnSync(zig, { encoding: "utf8" }).stdout, "a stand-in\n");

  test("happens once, and keeps what Windows needs", async (t) => {
    const [index, cache] = [await serve(t, sendWheel), path.join(newFolder(), "new/jounce")];
    const zig = await installZig(index, cache);
    assertRuns(zig);
    assert.deepEqual(fs.readdirSync(path.join(zig, "../lib/libc/include")), ["any-windows-any"]);
    assert.equal(await installZig(index, cache), zig);
    assert.equal(index.requests, 1);

    fs.rmSync(zig); // As a virus scanner might.
    assertRuns(await installZig(index, cache));
  });

  const faults = [
    ["other bytes", (response) => response.end(wheel.slice(1)), new RegExp(`SHA-256 \\w{64}, not ${sha256}`)],
    ["a refusal", (response) => response.writeHead(503).end(), /answered 503/],
    ["a broken connection", (response) => response.write(wheel.slice(0, 99), () => response.destroy()), /closed/],
  ];
  for (const [name, answer, cause] of faults) {
    test(`explains ${name}, keeps nothing, and works the next time`, async (t) => {
      const [index, cache] = [await serve(t, answer), newFolder()];
      const message = new RegExp(`from ${index.url}: .*${cause.source}[^]*try again.*JOUNCE_ZIG`);
      await assert.rejects(installZig(index, cache), failsWith(Refusal, message));
      assert.deepEqual(fs.readdirSync(cache), []);
      index.answer = sendWheel;
      assertRuns(await installZig(index, cache));
    });
  }

  test("serves two commands at once", async (t) => {
    const waiting = [];
    const index = await serve(t, (response) => {
      if (waiting.push(response) === 2) waiting.forEach(sendWheel);
    });
    const cache = newFolder();
    (await Promise.all([installZig(index, cache), installZig(index, cache)])).forEach(assertRuns);
    assert.equal(fs.readdirSync(cache).length, 1);
  });

  test("clears away what a killed command left long ago, but not another's work", async (t) => {
    const cache = newFolder();
    for (const name of ["unpacking-old", "unpacking-new"]) fs.mkdirSync(path.join(cache, name));
    fs.utimesSync(path.join(cache, "unpacking-old"), 0, 0);
    await installZig(await serve(t, sendWheel), cache);
    assert.deepEqual(fs.readdirSync(cache).filter((name) => name.startsWith("unpacking")), ["unpacking-new"]);
  });

  test("explains a cache folder that cannot be made, before it downloads", async (t) => {
    const [index, file] = [await serve(t, sendWheel), path.join(newFolder(), "file")];
    fs.writeFileSync(file, "");
    await assert.rejects(installZig(index, path.join(file, "jounce")), failsWith(Refusal, /ENOTDIR[^]*XDG_CACHE_HOME/));
    assert.equal(index.requests, 0);
  });
});
