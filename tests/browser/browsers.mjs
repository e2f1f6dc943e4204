// Chromium, Firefox and WebKitGTK behind one small interface, each with a single page.
//
//     const browser = await openBrowser("firefox");
//     await browser.goto(address);           // Resolves on the page's "load".
//     await browser.evaluate(async (a) => a + 1, 2);  // Arguments and results are JSON.
//     await browser.keyDown("w");            // Also keyUp and press. Keys are named as in
//     await browser.type("text");            // KeyboardEvent.key: " ", "Enter", "ArrowUp".
//     await browser.click(x, y);             // In CSS pixels.
//     const png = await browser.screenshot();
//     await browser.close();
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const BROWSERS = ["chromium", "firefox", "webkit"];
/** This only ends a test that would otherwise hang. */
export const TIMEOUT_MS = 180_000;

/** The path in that environment variable, or else of the first of those programs on PATH. */
function findProgram(variable, ...names) {
  if (process.env[variable]) return process.env[variable];
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  assert.ok(found, `no ${names[0]} on PATH; run \`make setup-tests\`, or set ${variable} to its path`);
  return found;
}

async function stop(child) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill();
  await once(child, "exit");
}

/**
 * The environment of a browser that has its own X server and home. Even headless, Firefox has no
 * WebGL without a display.
 */
async function createDesktop(onClose) {
  const flags = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"];
  const server = spawn(findProgram("XVFB", "Xvfb"), flags, { stdio: ["ignore", "pipe", "ignore"] });
  onClose(() => stop(server));
  const [number] = await Promise.race([once(server.stdout, "data"), once(server.stdout, "end")]);
  assert.ok(number, "Xvfb did not start");

  const home = mkdtempSync(path.join(tmpdir(), "jounce-home-"));
  onClose(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  const inherited = Object.entries(process.env).filter(([name]) => !/^(XDG|WAYLAND)_/.test(name));
  return { ...Object.fromEntries(inherited), HOME: home, DISPLAY: `:${parseInt(number)}` };
}

/** Playwright's and Puppeteer's pages are alike in all that is used here. */
function wrapPage(page) {
  return {
    goto: (address) => page.goto(address),
    run: (expression) => page.evaluate(expression),
    keyDown: (key) => page.keyboard.down(key),
    keyUp: (key) => page.keyboard.up(key),
    click: (x, y) => page.mouse.click(x, y),
    screenshot: async () => Buffer.from(await page.screenshot()),
  };
}

/** Playwright's own browser, for the tests that need more than this module offers. */
export async function launchChromium() {
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath: findProgram("CHROMIUM", "chromium"),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--allow-loopback-in-peer-connection"],
  });
}

async function openChromium(viewport, onClose) {
  const browser = await launchChromium();
  onClose(() => browser.close());
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(TIMEOUT_MS);
  return wrapPage(page);
}

async function openFirefox(viewport, onClose) {
  const { launch } = await import("puppeteer-core");
  const browser = await launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    env: await createDesktop(onClose),
    defaultViewport: viewport,
    extraPrefsFirefox: {
      // With no sound card, an AudioContext would never start. This is Firefox's own stand-in for one.
      "media.cubeb.force_mock_context": true,
      // These let a data channel reach a relay on loopback.
      "media.peerconnection.ice.loopback": true,
      "permissions.default.microphone": 1,
      "media.peerconnection.ice.obfuscate_host_addresses": false,
    },
    timeout: TIMEOUT_MS,
    protocolTimeout: TIMEOUT_MS,
  });
  onClose(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(TIMEOUT_MS);
  return wrapPage(page);
}

async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK's driver has lost its page, and so says nothing about what the page does. */
class LostPage extends Error {}
const LOST_PAGE = /Could not parse script result|page crash|invalid session id/i;

/**
 * WebKitGTK signals the page's thread whenever it has compiled a wasm function, and a signal that
 * comes just as a call returns overwrites the caller's locals (docs/web.md). With this, the page
 * waits for each compilation, so no wasm is running then. Every tier of the compiler is still used.
 */
const WEBKIT_SETTINGS = { JSC_useConcurrentJIT: "0" };

/** Starts WebKitWebDriver, and returns a function that sends it a command. */
async function startWebKitDriver(onClose) {
  const port = await findFreePort();
  const program = findProgram("WEBKIT_DRIVER", "WebKitWebDriver");
  const env = { ...(await createDesktop(onClose)), ...WEBKIT_SETTINGS };
  const driver = spawn(program, [`--port=${port}`], { env, stdio: "ignore" });
  onClose(() => stop(driver));

  async function send(method, command, body) {
    const options = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(TIMEOUT_MS) };
    const response = await fetch(`http://127.0.0.1:${port}/${command}`, options);
    const { value } = await response.json();
    if (response.ok) return value;
    const cause = `WebKitWebDriver: ${command}: ${value?.error}: ${value?.message}`;
    throw LOST_PAGE.test(cause) ? new LostPage(cause) : new Error(cause);
  }
  // The driver does not say when it is listening.
  while (!(await send("GET", "status").catch(() => false))) {
    assert.equal(driver.exitCode ?? driver.signalCode, null, "WebKitWebDriver did not start");
    await sleep(20);
  }
  return send;
}

const WEBDRIVER_KEYS = {
  Backspace: "\uE003", Tab: "\uE004", Enter: "\uE006", Shift: "\uE008", Control: "\uE009",
  Alt: "\uE00A", Escape: "\uE00C", End: "\uE010", Home: "\uE011", ArrowLeft: "\uE012",
  ArrowUp: "\uE013", ArrowRight: "\uE014", ArrowDown: "\uE015", Delete: "\uE017",
};

function ignoreLostPage(error) {
  if (!(error instanceof LostPage)) throw error;
}

async function openWebKit(viewport, onClose) {
  const send = await startWebKitDriver(onClose);
  const timeouts = { script: TIMEOUT_MS, pageLoad: TIMEOUT_MS };
  const { sessionId } = await send("POST", "session", { capabilities: { alwaysMatch: { timeouts } } });
  onClose(() => send("DELETE", `session/${sessionId}`).catch(ignoreLostPage));
  const post = (command, body) => send("POST", `session/${sessionId}/${command}`, body);
  const run = (expression) => post("execute/sync", { script: `return ${expression}`, args: [] });
  const act = (type, ...actions) => post("actions", { actions: [{ type, id: type, actions }] });
  const key = (type) => (name) => act("key", { type, value: WEBDRIVER_KEYS[name] ?? name });

  const [barWidth, barHeight] = await run("[outerWidth - innerWidth, outerHeight - innerHeight]");
  await post("window/rect", { width: viewport.width + barWidth, height: viewport.height + barHeight });
  return {
    goto: (url) => post("url", { url }),
    run,
    keyDown: key("keyDown"),
    keyUp: key("keyUp"),
    click(x, y) {
      const move = { type: "pointerMove", x: Math.round(x), y: Math.round(y) };
      return act("pointer", move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 });
    },
    screenshot: async () => Buffer.from(await send("GET", `session/${sessionId}/screenshot`), "base64"),
  };
}

const OPENERS = { chromium: openChromium, firefox: openFirefox, webkit: openWebKit };

/** Runs in the page. Going through JSON gives the same results and errors in every driver. */
async function callInPage(callback, argument) {
  try {
    return JSON.stringify({ value: await callback(argument) });
  } catch (error) {
    return JSON.stringify({ error: `${error}\n${error?.stack ?? ""}` });
  }
}

/** Starts one of `BROWSERS`. WebKitGTK's window has a least size, so its page may be larger. */
export async function openBrowser(name, { width = 480, height = 270 } = {}) {
  const closers = [];
  async function close() {
    const failures = [];
    for (const closer of closers.splice(0).reverse()) {
      try {
        await closer();
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }
  const opening = OPENERS[name]({ width, height }, (closer) => closers.push(closer));
  const { run, ...driver } = await opening.catch(async (error) => {
    await close();
    throw error;
  });

  async function evaluate(callback, argument) {
    const answer = JSON.parse(await run(`(${callInPage})(${callback}, ${JSON.stringify(argument)})`));
    if ("error" in answer) throw new Error(`in ${name}: ${answer.error}`);
    return answer.value;
  }
  async function press(key) {
    await driver.keyDown(key);
    await driver.keyUp(key);
  }
  async function type(text) {
    for (const letter of text) await press(letter === "\n" ? "Enter" : letter);
  }
  return { ...driver, evaluate, press, type, close };
}

/**
 * Runs a test's scenario. WebKitGTK, drawing in software, loses its page in a rare run; then the
 * scenario starts again after `restart`, and the test says so. A page that is lost every time fails.
 */
export async function retryLostPage(t, scenario, restart) {
  for (let retriesLeft = 2; ; retriesLeft--) {
    try {
      return await scenario(t);
    } catch (error) {
      if (!(error instanceof LostPage) || retriesLeft === 0) throw error;
      t.diagnostic(`starting again: ${error.message}`);
      await restart();
    }
  }
}
