// A public header without its plumbing: comments and declarations, but no bodies. It reads line by line,
// and so counts on headers being as clang-format leaves them.
import fs from "node:fs";
import path from "node:path";

export const READING_GUIDE = `Include \`<jounce.h>\`; a test includes \`<jounce/test.h>\`, and rules \`<jounce/value.h>\`.
A macro \`jn_NAME(..., .option = value)\` takes the fields of the struct that \`jn_NAME_with\`
takes. Options that are left out have the values in the \`DEFAULTS\` macro beside that struct,
or are zero. A name that ends in \`_\` is the engine's own: do not write it in a game.
`;

/** @param {string} line With those that backslashes join to it. */
function outlineMacro(line) {
  const [, name, parameters] = /** @type {RegExpExecArray} */ (/^#define (\w+)(\([^)]*\))?/.exec(line));
  const whole = line.replace(/ *\\\n/g, "\n");
  const listsOptions = /_FIELDS_|^JN_COMPONENT_OPTIONS_$|DEFAULTS/.test(name) && name !== "JN_DEFAULTS_";
  if (listsOptions) return whole;
  if (/_H?$/.test(name)) return null;
  return parameters ? `#define ${name}${parameters}` : whole;
}

/**
 * Null for a line that is left out.
 * @param {string} line
 */
function outlineLine(line) {
  if (line.startsWith("#define ")) return outlineMacro(line);
  const isPlumbing = line.startsWith("#") || line.startsWith("JN_BUILT_IN_(") || line === "    int defaults_;";
  return isPlumbing ? null : line;
}

/** @param {string} text */
function outlineHeader(text) {
  const opening = /^(\/\/\/.*\n)*/.exec(text)?.[0] ?? "";
  const body = text.slice(opening.length).replace(/^static inline ([^{]*) \{$[^]*?^\}$/gm, "$1;");
  let declarations = "";
  let comment = ""; // Kept only if the next declaration is.
  let gap = false;
  for (const line of body.replace(/\n$/, "").split(/(?<!\\)\n/)) {
    if (line.trimStart().startsWith("// clang-format")) continue;
    if (line.startsWith("//")) {
      comment += `${line}\n`;
      continue;
    }
    const kept = outlineLine(line);
    if (kept !== null && (kept || comment)) {
      declarations += `${gap && declarations ? "\n" : ""}${comment}${kept && `${kept}\n`}`;
      gap = false;
    }
    gap ||= !line;
    comment = "";
  }
  return { summary: opening.replace(/^\/\/\/ ?/gm, ""), declarations };
}

/**
 * The headers that declare anything for a game.
 * @param {string} include
 */
export function outlineApi(include) {
  const folder = path.join(include, "jounce");
  const names = fs.readdirSync(folder).filter((name) => name.endsWith(".h") && name !== "macros.h");
  return names
    .sort()
    .map((name) => ({ name, ...outlineHeader(fs.readFileSync(path.join(folder, name), "utf8").replaceAll("\r\n", "\n")) }))
    .filter((header) => header.declarations);
}
