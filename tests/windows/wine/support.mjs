// Runs Windows programs in the Wine and on the X server that ../run-in-wine has started. Their output
// goes through files, since Windows's Node cannot write to a Unix pipe.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

// This only ends a test that would otherwise hang.
const TIMEOUT_MS = 300_000;

assert.ok(process.env.JOUNCE_FRAMEBUFFER, "Start these tests with tests/windows/run-in-wine.");

export const root = path.resolve(import.meta.dirname, "../../..");
const scratch = fs.mkdtempSync(path.join(tmpdir(), "jounce-"));
after(() => fs.rmSync(scratch, { recursive: true }));

/** Every test works under a name that no legacy code page can spell. */
export const newFolder = () => fs.mkdtempSync(path.join(scratch, "jeu é игра 遊び "));
export const toWindowsPath = (file) => `Z:${file.replaceAll("/", "\\")}`;

export const native = (name) => [path.join(root, "build/bin", name)];

export function programOf(name) {
  const game = path.join(root, "build/windows", `${name}.exe`);
  return fs.existsSync(game) ? game : path.join(root, "build/win64/tests/windows", `${name}.exe`);
}
export const windows = (name) => ["wine", programOf(name)];
/** `how` is "terminal" or "double-click"; see launch.c. */
export const launched = (how, name) => [...windows("launch"), how, toWindowsPath(programOf(name))];

export const games = fs.readdirSync(path.join(root, "build/windows")).filter((name) => name.endsWith(".exe"))
  .map((name) => path.basename(name, ".exe"));

/** Runs a program to its end, and holds it to an exit status. */
export function run(folder, [program, ...words], { status = 0, env } = {}) {
  const paths = ["stdout", "stderr"].map((name) => path.join(scratch, name));
  const files = paths.map((file) => fs.openSync(file, "w"));
  const options = { cwd: folder, env: { ...process.env, ...env }, timeout: TIMEOUT_MS };
  const result = spawnSync(program, words, { ...options, stdio: ["ignore", ...files] });
  files.forEach((file) => fs.closeSync(file));
  assert.ifError(result.error);
  const [stdout, stderr] = paths.map((file) => fs.readFileSync(file, "utf8"));
  assert.equal(result.status, status, `${[program, ...words].join(" ")}\n${stdout}${stderr}`);
  return { stdout, stderr };
}

export const stateOf = (folder, command) => JSON.parse(run(folder, [...command, "--state"]).stdout);

/** Starts a program for the length of a test. It must be `launched`. */
export function start(test, folder, [program, ...words]) {
  const log = path.join(newFolder(), "output");
  const file = fs.openSync(log, "a");
  const child = spawn(program, words, { cwd: folder, stdio: ["pipe", file, file], timeout: TIMEOUT_MS, killSignal: "SIGKILL" });
  fs.closeSync(file);
  const ended = once(child, "exit");
  test.after(() => child.kill("SIGKILL"));
  const output = () => fs.readFileSync(log, "utf8");
  return {
    output,
    pressCtrlC: () => child.stdin.write("c"),
    async until(condition) {
      while (!condition()) {
        assert.equal(child.exitCode ?? child.signalCode, null, `It ended before ${condition}\n${output()}`);
        await sleep(50);
      }
    },
    /** In hexadecimal. */
    async status() {
      assert.deepEqual(await ended, [0, null], output());
      return /^status (\w+)/m.exec(output())[1];
    },
  };
}

/** The game's own save, in the Windows user's profile. */
export function saveFolderOf(game) {
  const [user] = fs.readdirSync(path.join(process.env.WINEPREFIX, "drive_c/users")).filter((name) => name !== "Public");
  return path.join(process.env.WINEPREFIX, "drive_c/users", user, "AppData/Roaming/jounce", game);
}

export const readIfThere = (file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "");
