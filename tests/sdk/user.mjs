// Uses the SDK or the npm package as someone outside the checkout would, in a folder that lasts as long as the file's tests.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

// This only ends a test that would otherwise hang.
const TIMEOUT_MS = 900_000;

export const scratch = fs.mkdtempSync(path.join(tmpdir(), "jounce-"));
let browser;
after(async () => {
  await browser?.close();
  fs.rmSync(scratch, { recursive: true });
});

export const environment = {
  ...process.env,
  HOME: path.join(scratch, "home"),
  XDG_CACHE_HOME: process.env.JOUNCE_TOOL_CACHE ?? path.join(scratch, "cache"),
  XDG_DATA_HOME: path.join(scratch, "data"),
  SDL_AUDIO_DRIVER: "dummy",
  // The checkout's would offer SDL3 and cmocka, which the SDK must bring itself.
  CMAKE_PREFIX_PATH: "",
};

/** Runs a program to its end, holds it to an exit status, and returns all that it printed. */
export function run(folder, [program, ...words], { status = 0, env } = {}) {
  const options = { cwd: folder, env: { ...environment, ...env }, timeout: TIMEOUT_MS };
  const result = spawnSync(program, words, { ...options, encoding: "utf8", maxBuffer: 1 << 26 });
  assert.ifError(result.error);
  const output = result.stdout + result.stderr;
  assert.equal(result.status, status, `${[program, ...words].join(" ")}\n${output}`);
  return output;
}

export function edit(folder, name, old, replacement) {
  const text = fs.readFileSync(path.join(folder, name), "utf8");
  assert.ok(text.includes(old), `${name} has no ${old}`);
  fs.writeFileSync(path.join(folder, name), text.replace(old, replacement));
}

/** Gives the programs that follow an X server of their own, for the length of a test. */
export async function useDisplay(test) {
  const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]);
  test.after(() => server.kill());
  const [number] = await once(server.stdout, "data");
  Object.assign(environment, { DISPLAY: `:${parseInt(number)}`, SDL_VIDEO_DRIVER: "x11" });
}

/** Starts a program for the length of a test. `next` waits for more output that matches. */
export function follow(test, folder, [program, ...words]) {
  const child = spawn(program, words, { cwd: folder, env: environment, timeout: TIMEOUT_MS, detached: true });
  const ended = once(child, "close");
  /** Signals the whole process group, since npm passes no signal on. Resolves to the exit status. */
  async function stop(signal = "SIGTERM") {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, signal);
    return (await ended)[0];
  }
  test.after(() => stop());
  let unread = "";
  let wake = () => {};
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      unread += text;
      wake(true);
    });
  }

  async function next(pattern) {
    while (!pattern.test(unread)) {
      const more = await Promise.race([new Promise((resolve) => (wake = resolve)), ended]);
      assert.equal(more, true, `${program} ended before it printed ${pattern}:\n${unread}`);
    }
    const match = pattern.exec(unread);
    unread = unread.slice(match.index + match[0].length);
    return match;
  }
  return { next, stop };
}

/** Serves a folder as a static host might, from a subfolder, and returns its address. */
export async function host(test, folder) {
  const subfolder = "/some/subfolder/";
  const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer((request, response) => {
    const file = path.join(folder, decodeURIComponent(request.url.split("?")[0].slice(subfolder.length)));
    const found = request.url.startsWith(subfolder) && fs.existsSync(file);
    response.writeHead(found ? 200 : 404, { "Content-Type": types[path.extname(file)] ?? "text/plain" });
    response.end(found ? fs.readFileSync(file) : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}${subfolder}`;
}

/** Opens a page for the length of a test, and gathers its errors and requests. */
export async function openPage(test, address) {
  const folders = process.env.PATH.split(path.delimiter);
  browser ??= await chromium.launch({
    executablePath: process.env.CHROMIUM ?? folders.map((folder) => `${folder}/chromium`).find(fs.existsSync),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
  page.setDefaultTimeout(TIMEOUT_MS);
  test.after(() => page.close());
  const errors = [];
  const requests = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(address);
  return { page, errors, requests };
}
