// Native games as headless clients of a real relay.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startRelay } from "./client.mjs";

export const build = fileURLToPath(new URL("../../build", import.meta.url));
export const programOf = (game) => path.join(build, "bin", game);

export async function relayFor(t, ...words) {
  const relay = await startRelay(words);
  t.after(() => relay.stop());
  return relay;
}

/** Asks until the answer is truthy, and returns that. */
export async function until(ask) {
  const [POLL_MS, HANG_MS] = [50, 60_000];
  for (const deadline = Date.now() + HANG_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`it never came to ${ask}`);
}

/**
 * Starts a headless game in a folder of its own. `room` resolves to the code that it announces, and
 * `ended` to its exit status, last state and messages.
 */
export function startGame(t, [program, ...first], flags, env = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), "jounce-"));
  const words = [...first, "--headless", "--state", ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)];
  const child = spawn(program, words, { cwd: folder, env: { ...process.env, ...env } });
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].setEncoding("utf8").on("data", (text) => (printed[stream] += text));
  const ended = once(child, "close").then(([status]) => {
    return { status, state: JSON.parse(printed.stdout.replace(/^room .*/, "") || "null"), stderr: printed.stderr };
  });
  t.after(async () => {
    child.kill("SIGKILL");
    await ended.catch(() => {});
    rmSync(folder, { recursive: true });
  });
  async function room() {
    await until(() => printed.stdout.includes("\n") || child.exitCode !== null);
    const code = /^room (\S+)\n/.exec(printed.stdout)?.[1];
    if (!code) throw new Error(`no room was made: ${printed.stderr}`);
    return code;
  }
  return { folder, room, ended };
}
