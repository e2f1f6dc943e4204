// Turns a build's messages and a trap's stack into problems with places in the project's files.

/** @import { Files } from "../project/files.mjs" */
/** @import { Built } from "./build-loop.mjs" */

const MAX_CALLERS = 8;

/**
 * A build that failed always has an error among them.
 * @param {Built} built
 * @param {Files} files
 * @returns {Problem[]}
 */
export function problemsOfBuild({ page, text, problems }, files) {
  const placed = problems
    .filter(({ severity }) => severity !== "note")
    .map((problem) => (files.has(problem.file ?? "") ? problem : { ...problem, file: undefined }));
  const errors = placed.filter(({ severity }) => severity === "error");
  const warnings = placed.filter(({ severity }) => severity === "warning");
  if (!page && errors.length === 0) errors.push({ severity: "error", message: text });
  return [...errors, ...warnings];
}

/**
 * @param {Problem} crash
 * @param {{file: string, line: number}[]} calls The innermost first.
 * @param {Files} files
 * @returns {Problem}
 */
export function placeCrash(crash, calls, files) {
  const [innermost, ...callers] = calls.filter(({ file }) => files.has(file));
  if (!innermost) return crash;
  const trail = callers
    .slice(0, MAX_CALLERS)
    .map(({ file, line }) => `\n  called from ${file}:${line}`);
  return {
    ...crash,
    file: innermost.file,
    line: innermost.line,
    message: crash.message + trail.join(""),
  };
}
