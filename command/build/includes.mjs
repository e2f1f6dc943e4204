// Finds which of a game's files a source may include, so that an edit recompiles only what it touches.
import { baseName, toText } from "./bytes.mjs";

const DIRECTIVE = /(?:^[ \t]*#[ \t]*(?:include|embed)\b|__has_include\s*\()[ \t]*(?:["<]([^">\n]*))?/gm;

/**
 * This errs on the side of too many: files are matched by name alone, and an include of a macro may
 * name any.
 * @param {import("./bytes.mjs").Files} files
 * @param {string} source
 * @returns {import("./bytes.mjs").Files} The source too.
 */
export function reachableFiles(files, source) {
  const reached = new Map([...files].filter(([path]) => path === source));
  for (const bytes of reached.values()) {
    for (const [, written] of toText(bytes).matchAll(DIRECTIVE)) {
      if (written === undefined) return files;
      const name = baseName(written.replaceAll("\\", "/"));
      for (const [path, contents] of files) {
        if (baseName(path) === name) reached.set(path, contents);
      }
    }
  }
  return reached;
}
