// Finds an installed Chrome, Edge or Firefox, and opens a page in it with no window.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Refusal } from "../errors.mjs";
import { findProgram, isProgram, startProgram } from "../programs.mjs";

const ON_PATH = ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge", "firefox", "firefox-esr"];
const ON_WINDOWS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe", "Mozilla Firefox/firefox.exe"];
const ON_MACOS = [
  "Google Chrome.app/Contents/MacOS/Google Chrome",
  "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
  "Chromium.app/Contents/MacOS/Chromium",
  "Firefox.app/Contents/MacOS/firefox",
];

function usualPlaces() {
  /** @type {(folders: (string | undefined)[], names: string[]) => string[]} */
  const combine = (folders, names) => names.flatMap((name) => folders.flatMap((folder) => (folder ? path.join(folder, name) : [])));
  const { env, platform } = process;
  if (platform === "win32") return combine([env.ProgramFiles, env["ProgramFiles(x86)"], env.LOCALAPPDATA], ON_WINDOWS);
  if (platform === "darwin") return combine(["/Applications", path.join(os.homedir(), "Applications")], ON_MACOS);
  return combine([...(env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute), "/usr/bin", "/snap/bin"], ON_PATH);
}

export function findBrowser() {
  const chosen = process.env.JOUNCE_BROWSER;
  const browser = (chosen ? [findProgram(chosen) ?? chosen] : usualPlaces()).find(isProgram);
  if (browser) return browser;
  if (chosen) throw new Refusal(`JOUNCE_BROWSER is ${chosen}, which is not a program`);
  throw new Refusal("a screenshot needs Chrome, Edge or Firefox. Install one, or set JOUNCE_BROWSER to its path");
}

/**
 * @param {string} browser
 * @param {string} profile
 */
function headlessFlags(browser, profile) {
  if (/firefox/i.test(path.basename(browser))) return ["--headless", "--no-remote", "--profile", profile];
  const quiet = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--use-mock-keychain"];
  const flags = ["--headless", `--user-data-dir=${profile}`, "--enable-unsafe-swiftshader", "--no-proxy-server", ...quiet];
  // Chrome refuses to start as root with its sandbox, as in most containers.
  return process.getuid?.() === 0 ? [...flags, "--no-sandbox"] : flags;
}

/**
 * The browser has a profile of its own, which `close` deletes.
 * @param {string} address
 */
export function openHeadless(address) {
  const browser = findBrowser();
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "jounce-"));
  // A browser's launcher may be a script that needs the system's programs.
  const env = process.platform === "linux" ? { ...process.env, PATH: `${process.env.PATH}:/usr/bin:/bin` } : process.env;
  const { child, ended } = startProgram([browser, ...headlessFlags(browser, profile), address], { stdio: "ignore", env });
  async function close() {
    child.kill();
    await ended.catch(() => {});
    // Its helpers may hold files for a moment longer. What is left is in the system's temporary folder.
    await fs.promises.rm(profile, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
  }
  return { name: path.basename(browser), ended, close };
}
