// What the `jounce` command says and refuses, and the SDK's other ways in.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { edit, jounce, newGame, run, scratch, sdk } from "./support.mjs";

const refusal = (folder, words, env) => run(folder, [jounce, ...words], { status: 2, env });

test("help, the version, and mistakes in usage", () => {
  assert.match(run(scratch, [jounce, "--version"]), /^jounce \d+\.\d+\.\d+\n$/);
  assert.match(run(scratch, [jounce, "--help"]), /new[^]*run[^]*test[^]*export[^]*context/);
  assert.match(run(scratch, [jounce, "export", "--help"]), /^usage: jounce export/);
  assert.match(refusal(scratch, ["exprot"]), /did you mean export/);
  assert.match(refusal(scratch, ["run", "--wach"]), /did you mean --watch/);
  assert.match(refusal(scratch, ["run", "--web", "--port", "70000"]), /0 to 65535/);
  assert.match(refusal(scratch, ["new"]), /needs a name/);
  assert.match(refusal(scratch, ["new", "a;b"]), /--title/);
  assert.match(refusal(scratch, ["new", "unmade", "--template", "none"]), /there are: .*starter/);
  assert.ok(!fs.existsSync(path.join(scratch, "unmade")));
  assert.match(refusal(scratch, ["test"]), /no game here/);
});

test("new never overwrites", () => {
  const game = newGame("precious");
  fs.writeFileSync(path.join(game, "precious.c"), "mine");
  assert.match(refusal(scratch, ["new", "precious"]), /already exists/);
  assert.match(refusal(game, ["new", "precious.c"]), /already exists/);
  assert.equal(fs.readFileSync(path.join(game, "precious.c"), "utf8"), "mine");
});

test("a name that C, CMake or the template has a use for is changed", () => {
  const names = { int: "my_int", read: "my_read", test: "my_test", setup: "my_setup", "3-D": "game_3_d" };
  for (const [wish, name] of Object.entries(names)) {
    assert.ok(fs.existsSync(path.join(newGame(wish), `${name}.c`)), wish);
  }
});

test("a failed replay, audit or build fails the tests, in a game that has been moved too", () => {
  const first = newGame("faulty");
  assert.match(run(first, [jounce, "run", "--", "--headless", "--ticks", "7", "--state"]), /"tick": 7/);
  const game = `${first} moved`;
  fs.renameSync(first, game);
  edit(game, "replays/fall.replay", "gems == 1", "gems == 2");
  edit(game, "faulty.c", "(void)director;", "static int count;\n(void)director;\nif (++count < 0) return;");
  const report = run(path.join(game, "rules"), [jounce, "test"], { status: 1 });
  assert.match(report, /faulty\.replay\.fall \(Failed\)/);
  assert.match(report, /audit\.faulty \(Failed\)/);
  edit(game, "faulty.c", "static int count;", "");
  assert.match(run(game, [jounce, "test"], { status: 1 }), /faulty\.c:\d+:\d+: error/);
});

test("a crash that only the monkey finds is shrunk", () => {
  const game = newGame("crashing");
  edit(game, "crashing.c", "(void)director;", '(void)director;\nif (jn_tick(scene) > 600 && jn_pressed(scene, "fire")) __builtin_trap();');
  assert.match(run(game, [jounce, "test"], { status: 1 }), /-shrunk\.replay: shrunk from \d\d+ input lines and \d+ ticks to 1 and/);
});

test("C that differs between targets is named by its line, and harmless C passes", () => {
  const game = newGame("unportable");
  const harmless = `(void)director;
    char text[40], minus_one = (char)(255 * jn_alive(scene, self));
    int order[] = {12, 21, 11, 22};
    qsort(order, 4, sizeof *order, by_tens);
    unsigned long whole = (unsigned long)lroundf(jn_time(scene));
    snprintf(text, sizeof text, "%lu", whole);
    if (minus_one != -1 || order[0] != 12 || order[1] != 11 || !text[0]) abort();
    // planted`;
  edit(game, "unportable.c", "(void)director;", harmless);
  edit(game, "unportable.c", "#include <jounce.h>", `#include <jounce.h>
    #include <math.h>
    #include <stdio.h>
    #include <stdlib.h>
    static int by_tens(const void *a, const void *b) { return *(const int *)a / 10 - *(const int *)b / 10; }`);
  // As on ARM, where a plain char has no sign.
  assert.match(run(game, [jounce, "test"], { env: { CFLAGS: "-funsigned-char" } }), /unportable\.portable \.+ +Passed/);

  const line = fs.readFileSync(path.join(game, "unportable.c"), "utf8").split("\n").indexOf("    // planted") + 1;
  const cast = "jn_set_position(scene, self, (jn_vec3){(uint32_t)floorf(-21.5f) % 7, 0, 0});";
  edit(game, "unportable.c", "// planted", cast);
  assert.ok(run(game, [jounce, "test"], { status: 1 }).includes(`unportable.c:${line}: a float does not fit`));
  edit(game, "unportable.c", "(uint32_t)floorf(-21.5f)", "((unsigned long)jn_tick(scene) - 100000)");
  const report = run(game, [jounce, "test"], { status: 1 });
  assert.match(report, new RegExp(`plays differently[^]*unportable\\.c:${line}\\n`));
});

test("a missing tool is asked of conda-forge once, or else explained", () => {
  const game = newGame("toolless");
  const tools = path.join(scratch, "tools");
  fs.mkdirSync(tools);
  const env = { PATH: tools, XDG_CACHE_HOME: path.join(scratch, "empty cache") };
  assert.match(refusal(game, ["test"], env), /needs Node.*micromamba/);
  fs.symlinkSync(process.execPath, path.join(tools, "node"));
  assert.match(refusal(game, ["test"], env), /needs Ninja.*micromamba/);

  const calls = path.join(tools, "calls");
  const pretendConda = (script) =>
    fs.writeFileSync(path.join(tools, "micromamba"), `#!/bin/sh\necho "$*" >>'${calls}'\n${script}\n`, { mode: 0o755 });
  pretendConda("exit 1");
  assert.match(refusal(game, ["test"], env), /ninja=[\d.]+ could not be fetched/);
  pretendConda("exit 0");
  assert.match(refusal(game, ["test"], env), /Fetching ninja[^]*Fetching cmake[^]*C compiler/);
  assert.doesNotMatch(refusal(game, ["test"], env), /Fetching/);
  const asked = /^(create .*empty cache\/jounce\/.* --override-channels --channel conda-forge \w+=[\d.]+\n){3}$/;
  assert.match(fs.readFileSync(calls, "utf8"), asked);

  fs.rmSync(path.join(tools, "node"));
  pretendConda(`/bin/mkdir -p "$4/bin" && /bin/ln -s '${process.execPath}' "$4/bin/node"`);
  assert.match(run(game, [jounce, "--version"], { env }), /^jounce [\d.]+\nFetching nodejs=/);
  assert.doesNotMatch(run(game, [jounce, "--version"], { env }), /Fetching/);
});

test("a game builds with plain CMake, and with pkg-config", () => {
  const game = newGame("plain");
  run(game, ["cmake", "-S", ".", "-B", "out", `-DCMAKE_PREFIX_PATH=${sdk}`]);
  run(game, ["cmake", "--build", "out", "--target", "plain"]);
  run(game, ["out/bin/plain", "--headless", "--replay", "replays/win.replay"]);

  // pkg-config's output is split at spaces, so the SDK is reached by a path that has none.
  const link = path.join(scratch, "link");
  fs.symlinkSync(sdk, link);
  const env = { PKG_CONFIG_PATH: `${link}/lib/pkgconfig` };
  const flags = run(game, ["pkg-config", "--cflags", "--libs", "jounce"], { env }).trim().split(/\s+/);
  run(game, ["cc", "plain.c", "rules/round.c", ...flags, "-o", "by-hand"]);
  run(game, ["./by-hand", "--headless", "--replay", "replays/win.replay"]);
});
