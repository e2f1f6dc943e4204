// `jounce mcp` through the protocol's own client. The SDK and the npm package must both pass these.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { PNG } from "pngjs";
import { edit, environment, run } from "./user.mjs";

// This only ends a test that would otherwise hang.
const TIMEOUT_MS = 900_000;
const MAX_ANSWER_BYTES = 8000;

/** Starts the server as the game's .mcp.json says. */
async function connect(game, env = {}) {
  const { command, args } = JSON.parse(fs.readFileSync(path.join(game, ".mcp.json"), "utf8")).mcpServers.jounce;
  const client = new Client({ name: "test", version: "1" });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(new StdioClientTransport({ command, args, cwd: game, env: { ...environment, ...env } }));

  async function ask(name, options, isError) {
    const result = await client.callTool({ name, arguments: options }, undefined, { timeout: TIMEOUT_MS });
    const [{ text }, image] = result.content;
    assert.equal(result.isError, isError, `${name} ${JSON.stringify(options)}\n${text}`);
    assert.deepEqual(faults, [], "something other than the protocol reached standard output");
    assert.ok(name === "docs" || Buffer.byteLength(text) <= MAX_ANSWER_BYTES, text);
    return { text, image };
  }
  return {
    client,
    call: async (name, options = {}) => (await ask(name, options, false)).text,
    fail: async (name, options = {}) => (await ask(name, options, true)).text,
    look: async (options) => PNG.sync.read(Buffer.from((await ask("look", options, false)).image.data, "base64")),
  };
}

/** The mean place of the pixels that have much of one channel and little of the others, as shares of a part of the picture. */
function findColour({ width, height, data }, channel, [left, right] = [0, 1]) {
  const found = [];
  for (let pixel = 0; pixel < width * height; pixel++) {
    const x = ((pixel % width) / width - left) / (right - left);
    const isIt = [0, 1, 2].every((other) => (other === channel ? data[4 * pixel + other] > 180 : data[4 * pixel + other] < 90));
    if (isIt && x >= 0 && x < 1) found.push([x, Math.floor(pixel / width) / height]);
  }
  return [0, 1].map((axis) => found.reduce((sum, place) => sum + place[axis], 0) / found.length);
}

const assertNear = (actual, expected) =>
  assert.ok(expected.every((value, axis) => Math.abs(actual[axis] - value) < 0.03), `${actual} is not near ${expected}`);

/** What lies beside the game's folder, with when it was last changed. */
const listAround = (game) =>
  fs.readdirSync(path.dirname(game)).filter((name) => name !== path.basename(game)).map((name) => [name, fs.statSync(path.join(game, "..", name)).mtimeMs]);

/** `newGame` and `jounce` are those of support.mjs. */
export function testAssistant({ jounce, newGame }) {
  const game = newGame("lab");
  const source = fs.readFileSync(new URL("assistant/lab.c", import.meta.url));
  fs.writeFileSync(path.join(game, "lab.c"), source);
  fs.writeFileSync(path.join(game, "CMakeLists.txt"), fs.readFileSync(path.join(game, "CMakeLists.txt"), "utf8").replace(/^jounce_add_test.*/gm, ""));
  fs.rmSync(path.join(game, "replays"), { recursive: true });
  const read = (name) => fs.readFileSync(path.join(game, name), "utf8");
  let client, call, fail, look;
  before(async () => ({ client, call, fail, look } = await connect(game)));
  after(() => client.close());

  test("the client lists the tools, each of which the command line has too", async () => {
    const names = (await client.listTools()).tools.map(({ name }) => name);
    assert.deepEqual(names, ["docs", "build", "start", "step", "click", "type", "rewind", "state", "look", "search", "shrink", "keep", "test"]);
    assert.deepEqual(run(game, [jounce, "mcp", "tools"]).match(/(?<=^jounce mcp )\w+/gm), names);
    assert.equal(`${await call("docs", { topic: "jn_spawn" })}\n`, run(game, [jounce, "context", "jn_spawn"]));
  });

  test("a build's error has its file and line, and is gone once it is mended", async () => {
    edit(game, "lab.c", "#define SPEED 6", "#define SPEED 6\nint mistake = nothing;");
    assert.match(await fail("step"), /^The build failed:\nlab\.c:10:\d+: error: .*nothing/);
    fs.writeFileSync(path.join(game, "lab.c"), source);
    assert.match(await call("build"), /^It builds\.\nTick 0,/);
  });

  test("it steps, holds, taps, waits for a goal and rewinds", async () => {
    assert.match(await call("start"), /Actions: move_x, jump.*Seats: 0 to 1[^]*102 objects[^]*tagged post.*99 more/);
    assert.match(await call("step", { hold: { move_x: 1 }, ticks: 10 }), /^Tick 10,.*move_x=1.*\nplayer #1 is at \(1, 0, 0\)/);
    assert.match(await call("step", { ticks: 10, show: "player position" }), /^Tick 20,[^]*position \(1, 0, 0\)/);
    await call("step", { tap: "jump" });
    assert.match(await call("step", { tap: "jump" }), /^Tick 23,[^]*Jumps 2/);
    assert.match(await call("step", { hold: { move_x: -1 }, until: ["rival gone", "player position.x<-0.45"] }), /After 15 ticks this holds: player/);
    assert.match(await fail("step", { until: "player position.x > 0", ticks: 5 }), /Not after 5 ticks: .*but it is -0\.5/);
    assert.match(await call("rewind", { tick: 21 }), /^Tick 21,.*goes on to tick 43[^]*\(1, 0, 0\)[^]*Jumps 1/);
    assert.match(await call("rewind", { tick: 38 }), /\(-0\.5, 0, 0\)[^]*Jumps 2/);
    await call("rewind", { by: 33 });
    await call("step", { script: "2 input jump 1\r\n\r\n# Let go.\r\n+3 INPUT jump 0" });
    assert.match(await fail("rewind", { tick: 38 }), /the run ends at tick 8/);
  });

  test("any seat can move, click and type", async () => {
    await call("start");
    assert.match(await fail("click", { label: "Ring", seat: 1 }), /nobody has seat 1/);
    await call("step", { seat: 1, hold: { move_x: -1 }, ticks: 10 });
    assert.match(await call("step", { hold: { move_x: 1 }, ticks: 10 }), /player #1 is at \(1, 0, 0\)\nrival #2 is at \(-2, 0, -3\)/);
    await call("click", { label: "Ring", seat: 1 });
    await call("type", { label: "Title", text: 'Ёж "x" \\ #1' });
    await call("click", { x: 0.9, y: 0.5 });
    await call("click", { x: 0.1, y: 0.5, seat: 1 });
    const fields = await call("state", { object: "Runner", fields: ["bells", "title", "mark_x"] });
    assert.match(fields, /player #1: Runner.bells 0; Runner.title "Ёж \\"x\\" \\\\ #1"; Runner.mark_x 0\.[1-9]/);
    assert.match(fields, /rival #2: Runner.bells 1; Runner.title ""; Runner.mark_x -0\.[1-9]/);
    assert.doesNotMatch(await call("step", { script: "1 seat 1 leave" }), /Seat 1/);
    // The recording has all that.
    await call("keep", { name: "seats", expect: ["rival Runner.bells == 1", "player Runner.mark_x > 0"], hashes: true });
    assert.match(read("replays/seats.replay"), /seat 1 join[^]*seat 0 text title[^]*pointer[^]*leave[^]*hash/);
  });

  test("answers stay small", async () => {
    assert.match(await call("state", { object: "post", fields: "RigidBody" }), /more lines; ask for fewer fields\]$/);
    assert.match(await call("state", { object: "post" }), /\[60 more objects\]$/);
    assert.match(await call("step", { script: "1 text fault chatter" }), /^The game printed:\n\[\.\.\.\][^]*line 19999 +of chatter\nTick/);
  });

  test("mistakes are explained, and leave the run as it was", async () => {
    await call("start");
    await call("step", { ticks: 7 });
    for (const [tool, options, message] of [
      ["step", { hold: { jmp: 1 } }, /no action "jmp"; did you mean jump\?/],
      ["step", { hold: { jump: 1e9 } }, /input "jump" 1000000000: .*beyond/],
      ["step", { until: "player Runner.bell > 0" }, /did you mean Runner\.bells\?/],
      ["step", { until: "player gone\n9 end" }, /one line/],
      ["step", { script: "1 input jump 1\n2 end" }, /script, line 2: expected/],
      ["step", { script: "99999999 input jump 1" }, /after the step's last/],
      ["step", { seat: 2 }, /no seat 2/],
      ["step", { tick: 2 }, /Unrecognized key/],
      ["click", { label: "Rnig" }, /the frame has: Title, Ring/],
      ["click", { x: 0.5 }, /either a label, or x and y/],
      ["type", { label: "Ring", text: "a" }, /no text field/],
      ["type", { label: "Title", text: "a\nb" }, /control character/],
      ["state", { object: "playr" }, /did you mean player\?/],
      ["state", { object: "player", fields: "jumsp" }, /did you mean jumps\?/],
      ["start", { scene: "nowhere" }, /no scene "nowhere"/],
      ["start", { replay: "lab.c" }, /lab\.c:1: this is not a replay/],
      ["keep", { name: "seats" }, /exists/],
      ["keep", { name: "wrong", expect: "player gone" }, /not kept[^]*still an object/],
    ]) {
      assert.match(await fail(tool, options), message);
    }
    assert.match(await call("state"), /^Tick 7,/);
    assert.deepEqual(fs.readdirSync(path.join(game, "replays")), ["seats.replay"]);
  });

  test("it keeps to the game's folder", async (t) => {
    const outside = path.join(game, "../outside");
    fs.mkdirSync(outside);
    fs.copyFileSync(path.join(game, "replays/seats.replay"), path.join(outside, "a.replay"));
    fs.symlinkSync(outside, path.join(game, "link"));
    fs.writeFileSync(path.join(game, "far.replay"), 'jounce-replay 2\ngame lab\nscene "../outside/a.level"\n1 end\n');
    t.after(() => ["link", "far.replay"].forEach((name) => fs.rmSync(path.join(game, name))));
    const untouched = listAround(game);
    for (const replay of ["../outside/a.replay", path.join(outside, "a.replay"), "link/a.replay", "far.replay"]) {
      for (const [tool, more] of [["start"], ["shrink"], ["keep", { name: "copy" }]]) {
        assert.match(await fail(tool, { replay, ...more }), /outside the game's folder/);
      }
    }
    assert.match(await fail("start", { scene: "../outside/a.level" }), /outside the game's folder/);
    assert.match(await fail("keep", { name: "../../outside/b" }), /a test's name/);
    fs.renameSync(path.join(game, "replays"), path.join(game, "build/replays"));
    fs.symlinkSync(outside, path.join(game, "replays"));
    assert.match(await fail("keep", { name: "b" }), /outside the game's folder/);
    fs.rmSync(path.join(game, "replays"));
    fs.renameSync(path.join(game, "build/replays"), path.join(game, "replays"));
    assert.deepEqual(listAround(game), untouched);
  });

  test("a picture shows the tick, from where it is asked for", async () => {
    await call("start");
    await call("step", { hold: { move_x: 1 }, ticks: 40 });
    const [RED, BLUE] = [0, 2];
    // Each frame is 9 m high and 16 m wide, and the player goes from x = 0 to 4.
    const strip = await look({ map: true, target: [0, 0, 0], distance: 9, frames: 2, every: 40, width: 640 });
    assert.deepEqual([strip.width, strip.height], [644, 180]);
    assertNear(findColour(strip, RED, [0, 0.5]), [0.5, 0.5]);
    assertNear(findColour(strip, RED, [0.5, 1]), [0.75, 0.5]);
    assertNear(findColour(strip, BLUE, [0.5, 1]), [0.5, 0.5 - 3 / 9]);
    // A fixed collider is outlined in blue.
    const post = { target: [0, -2, -6], distance: 3, width: 320 };
    const [plain, outlined] = [await look(post), await look({ ...post, colliders: true })];
    const blueness = ({ data }, pixel) => data[4 * pixel + BLUE] - data[4 * pixel + RED];
    const changes = Array.from({ length: 320 * 180 }, (_, pixel) => blueness(outlined, pixel) - blueness(plain, pixel));
    assert.ok(changes.filter((change) => change > 40).length > 200);
  });

  test("after an edit it is back at the same tick, even by way of a crash", async () => {
    await call("start");
    await call("step", { hold: { move_x: 1 }, ticks: 50 });
    await call("rewind", { tick: 40 });
    const crash = "if (jn_tick(scene) == 25) abort();";
    edit(game, "lab.c", "int seat = runner->seat;", `int seat = runner->seat; ${crash}`);
    assert.match(await fail("step"), /crashed \(SIGABRT\) in tick 25\.[^]*player #1[^]*restarted at tick 24/);
    assert.match(await call("state"), /^Tick 24,/);
    edit(game, "lab.c", crash, "");
    edit(game, "lab.c", "for (int seat = 0;", "abort(); for (int seat = 0;");
    assert.match(await fail("build"), /crashed \(SIGABRT\) while it was starting/);
    edit(game, "lab.c", "abort(); for", "for");
    edit(game, "lab.c", "SPEED 6", "SPEED 12");
    assert.match(await call("state", { object: "player", fields: "position" }), /^Rebuilt, and back at tick 40[^]*\(8, 0, 0\)/);
    assert.match(await call("rewind", { tick: 50 }), /\(10, 0, 0\)/);
  });

  test("the command line plays the same live game", async () => {
    await call("start");
    await call("step", { hold: { move_x: 1 }, ticks: 5 });
    const twin = (status, ...words) => run(game, [jounce, "mcp", ...words], { status });
    assert.match(twin(0, "step", "5", "--hold", "move_x=-1", "--tap", "jump", "--tap", "bell"), /^Tick 10,[^]*\(0, 0, 0\)/);
    assert.equal(twin(0, "state", "player", "--fields", "Runner"), `${await call("state", { object: "player", fields: "Runner" })}\n`);
    assert.match(await call("state"), /^Tick 10,[^]*Jumps 1/);
    assert.match(twin(1, "step", "--until", "player gone", "--ticks=2"), /Not after 2 ticks/);
    assert.match(twin(2, "step", "--tick", "2"), /did you mean --ticks\?/);
    assert.match(twin(2, "step", "many"), /--ticks: .*number/);
    assert.match(twin(2, "setp"), /did you mean step\?/);
    assert.match(run(path.dirname(game), [jounce, "mcp", "--game", game, "rewind", "3"]), /^Tick 3,/);
  });

  test("an error or a crash stops a step, shrinks, and is kept as a failing test", async () => {
    await call("start");
    const script = "3 input move_x 1\n9 input jump 1\n30 text fault";
    assert.match(await fail("step", { script: `${script} misuse`, ticks: 60 }), /tick 30: JN_ERR_STALE_OBJECT[^]*Tick 30,/);
    await call("rewind", { tick: 0 });
    assert.match(await fail("step", { script: `${script} crash`, ticks: 60 }), /crashed \(SIGABRT\) in tick 30\.[^]*restarted at tick 29/);
    assert.match(await call("step"), /^Tick 30,/);
    assert.match(await call("shrink"), /\n0 seat 0 join .*\n1 seat 0 text fault crash\n1 end$/);
    assert.match(await call("keep", { name: "crash", replay: "build/assistant/shrunk.replay", failing: true }), /^Kept replays\/crash\.replay.*fails/);
    await call("keep", { name: "seats", replace: true });
    const report = await fail("test");
    assert.match(report, /lab\.replay\.crash \(/);
    assert.doesNotMatch(report, /lab\.replay\.seats/);
    fs.rmSync(path.join(game, "replays/crash.replay"));
  });

  test("a search goes on from the present tick, and its run is kept", async () => {
    await call("start");
    await call("step", { tap: "bell", ticks: 5 });
    assert.match(await fail("search", { goal: "player position.y > 1", budget: 500 }), /Not found[^]*still at tick 5/);
    const goal = "player position.x < -3";
    assert.match(await call("search", { goal, budget: 5000 }), /^Found[^]*now at the goal/);
    assert.match(await call("keep", { name: "left", expect: goal }), /passes/);
    assert.match(read("replays/left.replay"), /\n1 seat 0 input bell 1\n[^]*expect player position.x < -3\n\d+ end\n$/);
    assert.match(await call("shrink", { expect: "player position.x >= -3" }), / join .*\n1 seat 0 input move_x -1\n\d+ expect /);
  });

  test("a hung game is stopped and restarted, and so is one whose call is cancelled", async (t) => {
    await call("start");
    const hang = { script: "20 text fault hang", ticks: 30 };
    const impatient = await connect(game, { JOUNCE_PATIENCE: "3" });
    t.after(() => impatient.client.close());
    assert.match(await impatient.fail("step", hang), /hung for \d+ s in tick 20\.[^]*player #1[^]*restarted at tick 19/);
    assert.match(await impatient.call("step", { ticks: 5 }), /^Tick 24,/);

    // The first word of progress shows that the search is under way.
    const cancelling = new AbortController();
    const endless = { name: "search", arguments: { goal: "player position.y > 1", budget: 2e9 } };
    await assert.rejects(client.callTool(endless, undefined, { signal: cancelling.signal, onprogress: () => cancelling.abort() }));
    assert.match(await call("state"), /^Tick 24,/);
  });
}
