// `jounce mcp` and `jounce context` with the SDK.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { testAssistant } from "./assistant.mjs";
import { jounce, newGame, run, scratch, sdk } from "./support.mjs";

const context = (...words) => run(scratch, [jounce, "context", ...words]);

test("the core of the context is within 30 kB, and names every topic", () => {
  const core = context();
  assert.ok(Buffer.byteLength(core) <= 30_000);
  const files = [...fs.readdirSync(path.join(sdk, "share/jounce/docs")).filter((name) => name.endsWith(".md")), "players.h", "ball.c", "sumo/"];
  const parts = ["## Conventions", "pointer X Y Z", "#define jn_spawn(", ".friction = 0.5f", "jn_pressed(", "JN_GAME(starter"];
  for (const part of [...parts, ...files.filter((name) => name !== "api.md")]) assert.ok(core.includes(part), part);
});

test("a topic is a name, a file, a section or any words", () => {
  assert.match(context("jn_add_box"), /typedef struct jn_solid_desc[^]*\.friction = 0\.5f/);
  assert.doesNotMatch(context("jn_mesh"), /jn_collider/);
  assert.match(context("jn_spwan"), /did you mean jn_spawn\?/);
  assert.match(context("jn_raycast"), /has no jn_raycast[^]*jn_cast_ray/);
  assert.match(context("surface", "functions"), /^From graphics\.md#Surface functions/);
  assert.match(context("Replays.md#the format"), /^## The format[^]*TICK pointer[^]*$/);
  assert.match(context("players.h"), /jn_seat_taken/);
  assert.match(context("search"), /^# Searching and shrinking/);
  assert.match(context("starter/rules/round.c"), /round_rule/);
  assert.match(context("../../../../include/jounce.h zzz"), /^From |^Nothing/);
  assert.ok(context("--template", "starter").includes(fs.readFileSync(path.join(sdk, "share/jounce/templates/starter/starter.c"), "utf8")));
});

test("the context has whatever headers and pages are installed", (t) => {
  const [header, page] = ["include/jounce/novelty.h", "share/jounce/docs/novelties.md"].map((name) => path.join(sdk, name));
  fs.writeFileSync(header, "/// New.\n\nvoid jn_novelty(void);\n");
  fs.writeFileSync(page, "# Novelties\r\n\r\n## Zeppelins\r\n\r\nThey float.\r\n");
  t.after(() => [header, page].forEach((file) => fs.rmSync(file)));
  assert.match(context(), /novelty\.h[^]*novelties\.md/);
  assert.match(context("jn_novelty"), /void jn_novelty\(void\);/);
  assert.match(context("zeppelin"), /They float/);
});

testAssistant({ jounce, newGame });
