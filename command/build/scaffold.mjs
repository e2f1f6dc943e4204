// What a game needs in order to stand alone, beyond its own files.
import { fileIn, toBytes, toText } from "./bytes.mjs";
import { kitText } from "./kit.mjs";

/**
 * @param {import("./bytes.mjs").Files} kit
 * @param {import("./bytes.mjs").Files} files
 * @param {string} name
 * @param {string} [engine] Where npm finds the `jounce` package, if that is known.
 * @returns {import("./bytes.mjs").Files}
 */
export function scaffold(kit, files, name, engine) {
  const list = toText(fileIn(files, "CMakeLists.txt"));
  const preamble = /find_package\s*\(\s*Jounce/i.test(list) ? "" : kitText(kit, "new/preamble.cmake");
  const notes = files.has("AGENTS.md") ? `\n${toText(fileIn(files, "AGENTS.md"))}` : "";
  const manifest = {
    name,
    private: true,
    scripts: { dev: "jounce run --web --watch", test: "jounce test", build: "jounce export" },
    ...(engine && { devDependencies: { jounce: engine } }),
  };
  return new Map([
    [".gitignore", fileIn(kit, "new/gitignore")],
    [".gitattributes", fileIn(kit, "new/gitattributes")],
    ["package.json", toBytes(`${JSON.stringify(manifest, null, 2)}\n`)],
    ...files,
    ["CMakeLists.txt", toBytes(preamble + list)],
    ["AGENTS.md", toBytes(kitText(kit, "new/AGENTS.md") + notes)],
  ]);
}
