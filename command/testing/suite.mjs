// Runs tests side by side, and reports them in CTest's words.
import os from "node:os";

/** @typedef {{name: string, run(): Promise<{passed: boolean, output: string}>}} Test */

/**
 * Tests start in their order.
 * @param {Test[]} tests
 */
export async function runSuite(tests) {
  if (tests.length === 0) {
    console.log("The game has no tests. Put a replay in its replays folder.");
    return false;
  }
  const width = Math.max(...tests.map(({ name }) => name.length)) + 4;
  const waiting = tests.values();
  /** @type {string[]} */
  const failed = [];
  async function work() {
    for (const { name, run } of waiting) {
      const start = performance.now();
      const { passed, output } = await run();
      const seconds = ((performance.now() - start) / 1000).toFixed(2);
      console.log(`${`${name} `.padEnd(width, ".")} ${passed ? "Passed" : "FAILED"}  ${seconds} s`);
      if (passed) continue;
      failed.push(name);
      console.log(`\n${output.trim().replace(/^/gm, "    ")}\n`);
    }
  }
  await Promise.all(Array.from({ length: os.availableParallelism() }, work));
  console.log(`\n${tests.length - failed.length} of ${tests.length} tests passed.`);
  for (const name of failed) console.log(`  ${name} (Failed)`);
  return failed.length === 0;
}
