// What the npm package says of a game that is wrong.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { edit, follow, install, lineOf, read, run, write } from "./support.mjs";

const { jounce, newGame } = install();
const game = newGame("faulty");
const original = read(game, "faulty.c");
const headless = [jounce, "run", "--", "--headless", "--ticks", "20"];

/** Puts code in an `update`, and what it needs above. Returns where it is. */
function plant(code, above = "") {
  write(game, "faulty.c", original);
  edit(game, "faulty.c", "(void)director;", `(void)director; ${code}`);
  edit(game, "faulty.c", "#include <jounce.h>", `#include <jounce.h>\n#include <assert.h>\n#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n${above}`);
  return `faulty.c:${lineOf(game, "faulty.c", "(void)director;")}`;
}

test("each kind of trap names its file and line, and leaves a replay", () => {
  const traps = [
    ["__builtin_trap();", "a trap was reached"],
    ["abort();", "abort was called"],
    ["assert(jn_tick(scene) < 9);", "the assertion jn_tick(scene) < 9 failed"],
    ["*(int *)jn_get(scene, self, jn_light) = 1;", "a NULL pointer is used"],
    ["((volatile char *)scene)[1 << 30] = 1;", "memory was accessed out of bounds"],
    ["((void (*volatile)(void))(size_t)(jn_tick(scene) - 9))();", "a function pointer is NULL"],
    ["printf(\"%u\", 1 / (jn_tick(scene) - 9));", "divide by zero"],
  ];
  for (const [code, cause] of traps) {
    const place = plant(`if (jn_tick(scene) == 9) ${code}`);
    const report = run(game, [...headless, "--record", "crash.replay"], { status: 134 });
    assert.ok(report.includes(`${place}: error: ${cause}`), report);
    assert.match(report, /crashed in or after tick 9/);
    assert.match(read(game, "crash.replay"), /\n\d+ end\n$/);
    fs.rmSync(path.join(game, "crash.replay"));
  }
  plant("deeper(0);", "static int deeper(int depth) { return depth < 0 ? 0 : deeper(depth + 1) + 1; }");
  assert.match(run(game, headless, { status: 134 }), /faulty\.c:\d+: error: .*stack overflowed[^]*in deeper at/);
});

test("a trap fails the tests, by its line", () => {
  const place = plant("if (jn_tick(scene) == 9) __builtin_trap();");
  assert.ok(run(game, [jounce, "test"], { status: 1 }).includes(`${place}: error: a trap was reached`));
});

test("a crash that only the monkey finds is shrunk, and a search finds it too", () => {
  const place = plant('if (jn_tick(scene) > 600 && jn_pressed(scene, "fire")) __builtin_trap();');
  assert.match(run(game, [jounce, "test"], { status: 1 }), /shrunk from \d\d+ input lines and \d+ ticks to 1 and/);
  const shrunk = fs.readdirSync(path.join(game, "build/monkey")).find((name) => name.endsWith("-shrunk.replay"));
  const replaying = [jounce, "run", "--", "--headless", "--replay"];
  assert.ok(run(game, [...replaying, `build/monkey/${shrunk}`], { status: 134 }).includes(place));

  plant('if (jn_pressed(scene, "fire")) __builtin_trap();');
  const searching = ["--search", "director Director.round.gems >= 2", "--budget", "30000", "--record", "build/gems.replay"];
  assert.match(run(game, [jounce, "run", "--", ...searching]), /^build\/gems-crash-1\.replay: .*a trap/m);
  run(game, [...replaying, "build/gems.replay"]);
});

test("a failed replay, C test and audit, and C that is not portable, are each named", () => {
  const place = plant(`static int count; count += rand() % 1 + (int)sinf(count) + (int)((uint32_t)floorf(-21.5f - count) % 1);`);
  edit(game, "replays/fall.replay", "gems == 1", "gems == 2");
  edit(game, "tests/rules_test.c", "    assert_", "    assert_uint_equal(2 + 2, 5);\n    assert_");
  edit(game, "rules/round.h", "#include", "#include <time.h>\n#include");
  const report = run(path.join(game, "rules"), [jounce, "test"], { status: 1 });
  const expected = [
    "faulty.replay.fall (Failed)",
    `${place}: count is a variable outside the scene`,
    `${place}: uses rand, which game code may not. Use jn_random`,
    `${place}: calls sinf, which differs between platforms. Use jn_sin`,
    `${place}: a float does not fit`,
    `rules/round.h:${lineOf(game, "rules/round.h", "time.h")}: rules code may not have #include <time.h>`,
    `tests/rules_test.c:${lineOf(game, "tests/rules_test.c", "2 + 2")}: error`,
  ];
  for (const part of expected) assert.ok(report.replace(/(\.[ch]:\d+):\d+/g, "$1").includes(part), `${part}\n${report}`);
  assert.match(report, /faulty\.replay\.win .* Passed/);
});

test("the linker's errors name a line too", () => {
  const failure = () => run(game, headless, { status: 1 }).replace(/(\.c:\d+):\d+/g, "$1");
  const place = plant("elsewhere(1);", "void elsewhere(int);");
  assert.ok(failure().includes(`${place}: error: elsewhere is defined nowhere`));
  write(game, "other.c", "void elsewhere(double amount) { (void)amount; }\n");
  assert.ok(failure().includes(`${place}: error: elsewhere has other parameters or another result in other.c`));
  plant("", "void elsewhere(double amount) { (void)amount; }");
  assert.match(failure(), /other\.c:1: error: elsewhere is defined in faulty\.c too/);
  fs.rmSync(path.join(game, "other.c"));

  plant("script();", '__attribute__((import_name("script"))) void script(void);');
  assert.match(failure(), /script is JavaScript of the game's own/);
  write(game, "faulty.c", "int nothing;\n");
  assert.match(failure(), /no file of the game has JN_GAME/);
});

test("an edit to any included file is noticed, by whatever path, and a damaged cache is made again", () => {
  write(game, "deep/er/number.h", '\uFEFF#include "../value.inc"\r\n');
  plant('if (jn_tick(scene) == 1) printf("number %d\\n", NUMBER);', '#include "deep/er/number.h"');
  for (const number of [1, 2]) {
    write(game, "deep/value.inc", `#define NUMBER ${number}\n`);
    assert.match(run(game, headless), new RegExp(`number ${number}`));
  }
  const cache = path.join(game, "build/cache");
  for (const entry of fs.readdirSync(cache)) fs.truncateSync(path.join(cache, entry), 100);
  assert.match(run(game, headless), /number 2/);
});

test("Ctrl+C on a game that hangs leaves its recording", async (t) => {
  plant('if (jn_tick(scene) == 9) { puts("hanging"); for (;;) {} }');
  const hung = follow(t, game, [...headless, "--record", "hung.replay"]);
  await hung.next(/hanging/);
  assert.equal(await hung.stop("SIGINT"), 130);
  assert.match(read(game, "hung.replay"), /\n\d+ end\n$/);
});

test("what needs the SDK says so", () => {
  assert.match(run(game, [jounce, "export", "--desktop", "--target", "linux"], { status: 2 }), /needs the native SDK/);
  assert.match(run(game, [jounce, "export", "--desktop", "--target", "macos"], { status: 2 }), /linux or windows/);
  assert.match(run(game, [jounce, "run", "--", "--state"], { status: 2 }), /add --headless/);
  assert.match(run(game, [jounce, "run", "--", "--replay", "none.replay"], { status: 2 }), /no such file.*none\.replay/);
});
