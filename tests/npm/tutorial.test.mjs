// Follows docs/tutorial.md word for word: its commands, listings and edits are read from the page.
/* global __jounce, window */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { repository } from "../browser/harness.mjs";
import { edit, follow, openPage, read, run, scratch, tarball, write } from "./support.mjs";

const tutorial = read(repository, "docs/tutorial.md");
const blocks = Array.from(tutorial.matchAll(/```(\w*)\n([^`]*)```/g), ([, language, text]) => ({ language, text }));
const commands = blocks.filter(({ language }) => language === "sh").flatMap(({ text }) => text.trim().split("\n"));
const listing = (part) => blocks.find(({ text }) => text.includes(part)).text;

let folder = path.join(scratch, "games");

/** Runs the tutorial's next commands, up to and with this one. */
function runThrough(last) {
  assert.ok(commands.includes(last), `the tutorial has no more ${last}`);
  for (;;) {
    const command = commands.shift();
    const words = command.split(" ");
    if (words[0] === "cd") folder = path.join(folder, words[1]);
    const output = words[0] === "cd" ? "" : run(folder, words);
    if (command === last) return output;
  }
}

test("the tutorial", async (t) => {
  fs.mkdirSync(folder);
  fs.copyFileSync(tarball, path.join(folder, path.basename(tarball)));
  const start = performance.now();
  runThrough("cd hello");
  const dev = follow(t, folder, commands.shift().split(" "));
  const [address] = await dev.next(/http:\/\/127\.0\.0\.1:\d+\//);
  const { page } = await openPage(t, address);
  await page.evaluate(() => __jounce.ready);
  t.diagnostic(`from npm install to a running game: ${((performance.now() - start) / 1000).toFixed(1)} s`);

  await page.addInitScript(() => {
    window.resumed = new Promise((resolve) => window.addEventListener("jounce-resumed", resolve));
  });
  async function saveAndResume(save) {
    await Promise.all([page.waitForEvent("load"), save()]);
    await page.evaluate(() => window.resumed);
    return page.evaluate(() => __jounce.state());
  }
  await page.evaluate(() => __jounce.advance(1));
  const { tick } = await page.evaluate(() => __jounce.state());
  const [, colour] = /another colour than `(\w+)`/.exec(tutorial);
  assert.equal((await saveAndResume(() => edit(folder, "hello.c", colour, "0x3366ff"))).tick, tick);

  edit(folder, "hello.c", "spawn_ball(scene);", "spawn_ball(scene)");
  await dev.next(/hello\.c:\d+:\d+: error: expected ';'/);
  await page.waitForSelector("#build-errors");

  const [declaration, call] = Array.from(tutorial.matchAll(/the line `(.*?)`/g), (match) => match[1]);
  const setup = "static void setup(jn_scene *scene) {";
  write(folder, "spring.c", listing("JN_STRUCT(Spring"));
  edit(folder, "hello.c", setup, `${declaration}\n${setup}\n${call}`);
  const { objects } = await saveAndResume(() => edit(folder, "hello.c", "spawn_ball(scene)\n", "spawn_ball(scene);\n"));
  assert.ok(objects.some(({ name }) => name === "spring"));
  await dev.stop();

  write(folder, "replays/spring.replay", listing("jounce-replay 1"));
  assert.match(runThrough("npm test"), /hello\.replay\.spring .* Passed/);
  edit(folder, "spring.c", ".kick = 8", ".kick = 1");
  assert.match(run(folder, ["npm", "test"], { status: 1 }), /position\.y/);
  edit(folder, "spring.c", ".kick = 1", ".kick = 8");

  runThrough(commands.at(-1));
  const promised = Array.from(tutorial.matchAll(/`(export\/[^`]+)`/g), (match) => match[1]);
  assert.equal(promised.length, 3);
  for (const name of promised) assert.ok(fs.existsSync(path.join(folder, name)), name);
});
