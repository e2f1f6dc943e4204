// The notices that go with every export: the engine's licence, and those of all that a game links.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** @param {...string} parts */
const readText = (...parts) => fs.readFileSync(path.join(...parts), "utf8");

/**
 * Each text once, under the names of the crates that have it. Cargo unpacks them as it builds.
 * @param {string} lockFile
 */
function crateLicences(lockFile) {
  const registries = path.join(process.env.CARGO_HOME ?? path.join(os.homedir(), ".cargo"), "registry/src");
  /** @type {Map<string, {text: string, crates: string[]}>} */
  const licences = new Map();
  for (const [, name, version] of readText(lockFile).matchAll(/name = "(.*)"\nversion = "(.*)"/g)) {
    const crate = `${name}-${version}`;
    const folder = fs.readdirSync(registries).map((registry) => path.join(registries, registry, crate)).find(fs.existsSync);
    for (const file of folder ? fs.readdirSync(folder, { withFileTypes: true }) : []) {
      if (!file.isFile() || !/^LICEN[CS]E/.test(file.name)) continue;
      const text = readText(file.parentPath, file.name);
      const words = text.replace(/\s+/g, "");
      licences.set(words, { text, crates: [...(licences.get(words)?.crates ?? []), crate] });
    }
  }
  if (licences.size === 0) throw new Error(`No crates were found in ${registries}, so their licences are missing.`);
  return Array.from(licences.values(), ({ text, crates }) => `---- ${crates.join(" ")}\n\n${text}\n`).join("");
}

/**
 * @param {string} source The engine's folder.
 * @param {string} emscripten
 */
export function gatherNotices(source, emscripten) {
  const licences = {
    Emscripten: readText(emscripten, "LICENSE"),
    musl: readText(emscripten, "system/lib/libc/musl/COPYRIGHT"),
    // The ones that cmake/HeaderLibraries.cmake pins.
    jsmn: readText("/usr/share/doc/libjsmn-dev/copyright"),
    stb: readText("/usr/share/doc/libstb-dev/copyright"),
    "Rust crates": crateLicences(path.join(source, "src/adapters/rapier/Cargo.lock")),
  };
  const opening = `This game is made with Jounce.\n\n${readText(source, "LICENSE")}\n${readText(source, "NOTICES.md")}`;
  return opening + Object.entries(licences).map(([name, text]) => `\n==== ${name}\n\n${text}`).join("");
}
