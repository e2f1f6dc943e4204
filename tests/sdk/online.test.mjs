// Online play from the SDK. `JOUNCE_ALL_TEMPLATES=1` adds the development page, which is slow.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertExportMakesRoom, assertTwoTabsMeet, startInstalledRelay } from "./online.mjs";
import { jounce, newGame, run, scratch } from "./support.mjs";

const game = newGame("party", "--template", "sumo");
const skip = !process.env.JOUNCE_ALL_TEMPLATES;

test("a desktop export carries its network, and plays with the author's build", async (t) => {
  const relay = await startInstalledRelay(t, jounce, game);
  run(game, [jounce, "export", "--desktop"]);
  const folder = path.join(scratch, "moved");
  fs.renameSync(path.join(game, "export/party-linux"), folder);
  assert.ok(run(scratch, ["ldd", `${folder}/party`]).includes(`${folder}/lib/libdatachannel.so`));
  assert.match(fs.readFileSync(`${folder}/lib/libdatachannel.txt`, "utf8"), /Mozilla Public License/);

  const flags = ["--headless", "--state", "--ticks", "60", "--relay", relay];
  const made = run(game, [jounce, "run", "--", ...flags, "--room", "new", "--monkey", "1"]);
  const joined = run(scratch, [`${folder}/party`, ...flags, "--room", /^room (.*)/m.exec(made)[1]]);
  assert.equal(/"hash": .*/.exec(joined)[0], /"hash": .*/.exec(made)[0]);
});

test("two tabs of `jounce run --web` play together", { skip }, (t) => assertTwoTabsMeet(t, jounce, game));

test("an exported page reaches the SDK's relay", async (t) => {
  await assertExportMakesRoom(t, jounce, game, await startInstalledRelay(t, jounce, game));
});
