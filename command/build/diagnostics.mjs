// Picks the errors and warnings out of the build's messages, for an editor to show on their lines.

/** @typedef {{file: string, line: number, column: number, severity: "error" | "warning" | "note", message: string}} Diagnostic */

const COMPILER = /^(\S.*?):(\d+):(\d+): (?:fatal )?(error|warning|note): (.*)$/gm;

/**
 * @param {string} text
 * @returns {Diagnostic[]}
 */
export function parseDiagnostics(text) {
  return Array.from(text.matchAll(COMPILER), ([, file, line, column, severity, message]) => ({
    file: file.replace(/^\.\//, ""),
    line: Number(line),
    column: Number(column),
    severity: /** @type {Diagnostic["severity"]} */ (severity),
    message,
  }));
}
