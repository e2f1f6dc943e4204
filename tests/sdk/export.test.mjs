// From an empty folder to a game that plays. `JOUNCE_ALL_TEMPLATES=1` does it for every template.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, repository } from "../browser/harness.mjs";
import { addAsset, assertPlays, showsAsset, TITLE, unzip } from "./exports.mjs";
import { assertHasNoNetwork } from "./online.mjs";
import { environment, host, jounce, newGame, run, scratch, sdk } from "./support.mjs";

const templates = process.env.JOUNCE_ALL_TEMPLATES
  ? fs.readdirSync(path.join(sdk, "share/jounce/templates"))
  : ["starter"];

// The other tests have the newest CMake, so these have the oldest that the SDK accepts.
const oldest = path.join(scratch, "oldest");
fs.mkdirSync(oldest);
for (const name of ["cmake", "ctest"]) fs.symlinkSync(path.join(repository, ".toolchain/oldest/bin", name), path.join(oldest, name));
environment.PATH = oldest + path.delimiter + environment.PATH;

for (const template of templates) {
  test(`the ${template} template`, async (t) => {
    const game = newGame(`новая игра, ${template}`, "--template", template, "--title", TITLE);
    const report = run(game, [jounce, "test", "--web"]);
    const [name] = fs.readdirSync(path.join(game, "build/bin"));
    const exported = (ending) => path.join(game, "export", name + ending);
    const replays = fs.readdirSync(path.join(game, "replays")).filter((file) => file.endsWith(".replay"));

    await t.test("passes its tests, and each replay both natively and as wasm", () => {
      assert.doesNotMatch(report, /warning/);
      assert.match(fs.readFileSync(path.join(game, "build/cmake-native/CMakeCache.txt"), "utf8"), /CMAKE_CACHE_MINOR_VERSION:INTERNAL=25/);
      assert.ok(replays.length > 0 && fs.existsSync(path.join(game, "AGENTS.md")));
      assert.equal(report.match(/\.replay\..* Passed/g).length, 2 * replays.length);
    });

    await t.test("has the same hashes under its new name", () => {
      const hash = (program, folder) =>
        run(folder, [program, "--headless", "--state", "--replay", `replays/${replays[0]}`]).match(/"hash": .*/)[0];
      assert.equal(
        hash(`build/bin/${name}`, game),
        hash(path.join(build, "bin", template), path.join(sdk, "share/jounce/templates", template)),
      );
    });

    const hasAsset = template === "starter";
    if (hasAsset) {
      addAsset(game, name);
      await t.test("names an asset that this CMake cannot take", () => {
        for (const awkward of ['a "b".txt', "a${b}.txt"]) {
          const file = path.join(game, "assets", awkward);
          fs.writeFileSync(file, "");
          const refusal = run(game, [jounce, "run", "--", "--headless", "--ticks", "1"], { status: 1 });
          assert.ok(refusal.includes(`${awkward}: CMake cannot build`), refusal);
          fs.rmSync(file);
        }
      });
    }

    await t.test("exports a zip that plays from a subfolder", async (inner) => {
      run(game, [jounce, "export"]);
      assert.ok(fs.existsSync(exported("-web/NOTICES.txt")));
      const site = await host(inner, unzip(exported("-web.zip"), `site of ${template}`));
      await assertPlays(inner, `${site}index.html`, hasAsset);
    });

    await t.test("keeps the last export when the disk is full, and its permissions when it is not", () => {
      const listing = () => fs.readdirSync(path.join(game, "export"), { recursive: true }).sort();
      const [names, zip] = [listing(), fs.readFileSync(exported("-web.zip"))];
      const onFullDisk = ["bash", "-c", 'ulimit -f 256; trap "" XFSZ; "$0" export', jounce];
      assert.match(run(game, onFullDisk, { status: 2 }), /export\/.*file too large/i);
      assert.deepEqual(listing(), names);
      assert.ok(zip.equals(fs.readFileSync(exported("-web.zip"))));

      fs.chmodSync(exported("-web"), 0o750);
      fs.chmodSync(exported("-web.zip"), 0o640);
      run(game, [jounce, "export"]);
      assert.deepEqual(listing(), names);
      assert.equal(fs.statSync(exported("-web")).mode & 0o777, 0o750);
      assert.equal(fs.statSync(exported("-web.zip")).mode & 0o777, 0o640);
    });

    await t.test("exports one file that plays from file://", async (inner) => {
      run(game, [jounce, "export", "--single-file"]);
      const alone = path.join(scratch, `один ${template}.html`);
      fs.renameSync(exported(".html"), alone);
      const address = pathToFileURL(alone).href;
      assert.deepEqual(await assertPlays(inner, address, hasAsset), [address]);
    });

    await t.test("exports a desktop folder that needs nothing of the SDK", () => {
      run(game, [jounce, "export", "--desktop"]);
      const folder = path.join(scratch, `настольная ${template}`);
      fs.renameSync(exported("-linux"), folder);
      if (template === "starter") [folder, exported("-web")].forEach(assertHasNoNetwork);
      const program = path.join(folder, name);
      for (const [, library] of run(scratch, ["ldd", program]).matchAll(/=> (.*?)( \(0x|$)/gm)) {
        assert.ok(library.startsWith(folder) || /^(\/usr)?\/lib/.test(library), library);
      }
      assert.match(run(scratch, [program, "--remote"], { status: 2 }), /only in development builds/);
      const searching = [program, "--search", "tick > 1", "--record", "none.replay"];
      assert.match(run(scratch, searching, { status: 2 }), /only in development builds/);
      assert.doesNotMatch(fs.readFileSync(program, "latin1"), /fell out of the world|to shrink it to|there is no request|describe a picture/);
      run(scratch, [program, "--ticks", "9", "--size", "160x90", "--screenshot", "desktop.png"]);
      assert.equal(showsAsset(fs.readFileSync(path.join(scratch, "desktop.png"))), hasAsset);
    });
  });
}
