// The reader of CMakeLists.txt, held against CMake itself where it can be.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { expandArguments, parseCommands } from "../../command/build/cmake-syntax.mjs";
import { describeGame } from "../../command/build/project.mjs";
import { BuildError } from "../../command/errors.mjs";

const PATHS = ["a.c", "b.c", "b.h", "._a.c", "rules/r.c", "rules/r.h", "deep/er/d.c", "assets/x.png", "assets/.hidden/y", "replays/p.replay"];
const describe = (list) => describeGame(list, PATHS);

test("arguments expand as they do in CMake", (t) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "jounce-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  const calls = ['a "b c" d', "${two} ${none} x${two}y", '"${two}" "\\${two} \\" \\\\ \\@"', "[=[${two}]]x]=] a#b\n c", '-DNAME="a b" #[[ ) ]] e', '"one\\\ntwo" 猫 ""'];
  for (const call of calls) {
    const script = `set(two 1 2)\nfunction(show)\nforeach(i RANGE 1 \${ARGC})\nmath(EXPR i "\${i} - 1")\nmessage("<\${ARGV\${i}}>")\nendforeach()\nendfunction()\nshow(${call})`;
    fs.writeFileSync(path.join(folder, "show.cmake"), script);
    const words = expandArguments(parseCommands(`show(${call})`)[0], new Map([["two", ["1", "2"]]]));
    assert.equal(words.map((word) => `<${word}>\n`).join(""), spawnSync("cmake", ["-P", path.join(folder, "show.cmake")], { encoding: "utf8" }).stderr);
  }
});

test("globs, lists, loops and options describe the game, however they are spaced or cased", () => {
  const list = `find_package(Jounce REQUIRED)
    file(GLOB sources CONFIGURE_DEPENDS *.c)  # A comment (with a parenthesis.
    FILE (GLOB rules rules/*.[ch])
    file(GLOB_RECURSE deep "\${CMAKE_CURRENT_SOURCE_DIR}/deep/*.c")
    list(APPEND sources \${deep})
    add_compile_definitions(SPEED=2)
    include_directories(./deep/er/..)
    jounce_add_game(g TITLE "A \\"B\\"" SOURCES \${sources} RULES \${rules} ASSETS assets/ REPLAYS replays NO_PHYSICS)
    add_test(NAME g.file COMMAND g --scene "\${CMAKE_CURRENT_SOURCE_DIR}/a.level")
    foreach(name a b)
      jounce_add_test(g.\${name} SOURCES \${name}.c LINK g_rules)
    endforeach()`;
  const game = describe(list);
  assert.deepEqual(game, {
    ...{ name: "g", title: 'A "B"', physics: false, audited: true, warnings: "", flags: ["-DSPEED=2"], includeFolders: ["deep"] },
    sources: ["a.c", "b.c", "deep/er/d.c", "rules/r.c", "rules/r.h"],
    rules: ["rules/r.c", "rules/r.h"],
    ...{ assetFolder: "assets", assets: ["assets/x.png"], replays: ["replays/p.replay"] },
    runs: [{ name: "g.file", flags: ["--scene", "../a.level"] }],
    tests: ["a", "b"].map((name) => ({ name: `g.${name}`, sources: [`${name}.c`], links: ["g_rules"] })),
  });
  assert.deepEqual(describe(list.replaceAll("\n", "\r\n").replaceAll("    ", "\t")), game);
});

test("what is not understood is left out with a warning", () => {
  const { warnings, flags } = describe("jounce_add_game(g SOURCES a.c)\nif(A AND (B))\nadd_compile_options(-DX)\nendif()\nadd_library(l b.c)");
  assert.match(warnings, /^CMakeLists\.txt:2:1: warning: all from if\(\) to endif\(\).*\nCMakeLists\.txt:5:1: warning: add_library\(\)/);
  assert.deepEqual(flags, []);
});

test("a mistake names its line and cause, and so does each limit", () => {
  const tenfold = (count) => "set(x a a a a a a a a a a)\n" + "set(x ${x} ${x} ${x} ${x} ${x} ${x} ${x} ${x} ${x} ${x})\n".repeat(count);
  const mistakes = [
    ["\njounce_add_game(g SOURCES c.c)", /:2:1: error: there is no file c\.c/],
    ["jounce_add_game(g SOURCES ../a.c)", /\.\.\/a\.c is outside the game's folder/],
    ["jounce_add_game(g SOURCES /etc/a.c)", /is outside/],
    ["jounce_add_game(g SOURCES b.h)", /no C file/],
    ["jounce_add_game(g TITLE Two words SOURCES a.c)", /has no option words/],
    ["jounce_add_game(../g SOURCES a.c)", /needs a plain name/],
    ["jounce_add_test()", /needs a name/],
    ["\n\njounce_add_game(g SOURCES a.c", /:3:1: error: jounce_add_game\( is never closed/],
    ['\nset(a "b)', /:2:1: error: a quotation mark is never closed/],
    ["foreach(a b)", /has no endforeach/],
    ["words alone", /\( must follow words/],
    ["", /there is no jounce_add_game/],
    [" ".repeat(300_000), /may have 256 KiB/],
    [tenfold(9), /may come to 1000000 words/],
    [`set(x aaaaaaaaaa)\n${'set(x "${x}${x}${x}${x}${x}${x}")\n'.repeat(12)}`, /too long/],
    [`${"foreach(a 1 2 3 4)\n".repeat(30)}${"endforeach()\n".repeat(30)}`, /may come to/],
    [`${"if(a)\n".repeat(40)}${"endif()\n".repeat(40)}`, /32 deep/],
  ];
  for (const [list, pattern] of mistakes) {
    assert.throws(() => describe(list), (error) => error instanceof BuildError && pattern.test(error.message), list.slice(0, 60));
  }
});
