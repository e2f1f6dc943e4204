// From an empty folder to a game that plays. `JOUNCE_ALL_TEMPLATES=1` does it for every template.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { build, frames } from "../browser/harness.mjs";
import { edit, host, jounce, newGame, openPage, run, scratch, sdk } from "./support.mjs";

const TITLE = `Tom & "Jerry's" <b>\${x};[ \\ ??/ </title><script> 猫`;
const MAGENTA = 0xff00ffff;
// This only ends a test that would otherwise hang.
const MOST_LOOKS = 200;

const templates = process.env.JOUNCE_ALL_TEMPLATES
  ? fs.readdirSync(path.join(sdk, "share/jounce/templates"))
  : ["starter"];

/** Gives the starter an asset that no picture can hide: a magenta block in the middle. */
function addAsset(game, name) {
  const image = new PNG({ width: 1, height: 1 });
  image.data.writeUInt32BE(MAGENTA);
  fs.writeFileSync(path.join(game, "assets/ёж #1%.png"), PNG.sync.write(image));
  const block = `jn_add(scene, jn_spawn(scene), jn_mesh, .size = {4, 4, 4}, .unlit = true,
                        .texture = jn_load(scene, "ёж #1%.png"));`;
  edit(game, `${name}.c`, "spawn_ball(scene);", `spawn_ball(scene);\n${block}`);
}

function showsAsset(picture) {
  const { data, width, height } = PNG.sync.read(picture);
  const [red, green, blue] = data.subarray(4 * (width * (height / 2) + width / 2));
  return red > green + 100 && blue > green + 100;
}

async function assertPlays(t, address, hasAsset) {
  const { page, errors, requests } = await openPage(t, address);
  await page.waitForSelector('body:not([data-state="loading"])', { state: "attached" });
  assert.equal(await page.textContent("#error-text"), "");
  assert.equal(await page.title(), TITLE);
  assert.equal(await page.textContent("h1"), TITLE);

  const first = await page.screenshot();
  await page.keyboard.press("Space");
  for (let looks = 0; ; looks++) {
    await frames(page, 2);
    const picture = await page.screenshot();
    if (!picture.equals(first) && (!hasAsset || showsAsset(picture))) break;
    assert.ok(looks < MOST_LOOKS, `the picture is still, or lacks its asset: ${errors}`);
  }
  assert.deepEqual(errors, []);
  assert.equal(await page.evaluate("typeof __jounce"), "undefined");
  return requests;
}

function unzip(archive, name) {
  const folder = path.join(scratch, name);
  fs.mkdirSync(folder);
  run(folder, ["python3", "-m", "zipfile", "--extract", archive, "."]);
  return folder;
}

for (const template of templates) {
  test(`the ${template} template`, async (t) => {
    const game = newGame(`новая игра, ${template}`, "--template", template, "--title", TITLE);
    const report = run(game, [jounce, "test", "--web"]);
    const [name] = fs.readdirSync(path.join(game, "build/bin"));
    const exported = (ending) => path.join(game, "export", name + ending);
    const replays = fs.readdirSync(path.join(game, "replays")).filter((file) => file.endsWith(".replay"));

    await t.test("passes its tests, and each replay both natively and as wasm", () => {
      assert.doesNotMatch(report, /warning/);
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
    if (hasAsset) addAsset(game, name);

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
      assert.match(run(game, onFullDisk, { status: 2 }), /export\/.*File too large/);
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
      const program = path.join(folder, name);
      for (const [, library] of run(scratch, ["ldd", program]).matchAll(/=> (.*?)( \(0x|$)/gm)) {
        assert.ok(library.startsWith(folder) || /^(\/usr)?\/lib/.test(library), library);
      }
      run(scratch, [program, "--ticks", "9", "--size", "160x90", "--screenshot", "desktop.png"]);
      assert.equal(showsAsset(fs.readFileSync(path.join(scratch, "desktop.png"))), hasAsset);
    });
  });
}
