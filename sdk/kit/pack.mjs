// node pack.mjs SETTINGS: gathers the kit from what CMakeLists.txt, beside this, has built.
import { transformSync } from "esbuild";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { digestAll, toBytes } from "../../command/build/bytes.mjs";
import { zip } from "../../command/build/exports.mjs";
import { gatherNotices } from "./notices.mjs";

const SYSTEM_LIBRARIES = ["libstubs.a", "libc.a", "libdlmalloc.a", "libcompiler_rt.a"];

const lines = fs.readFileSync(process.argv[2], "utf8").trim().split("\n");
/** Lists are split at semicolons, as in CMake. */
const settings = new Map(lines.map((line) => [line.slice(0, line.indexOf("=")), line.slice(line.indexOf("=") + 1).split(";")]));
/** @param {string} name */
const list = (name) => settings.get(name) ?? [];
const [source, emscripten, sysroot, output] = ["source", "emscripten", "sysroot", "output"].map((name) => list(name)[0]);

/** @type {import("../../command/build/bytes.mjs").Files} */
const kit = new Map();

/**
 * @param {string} name
 * @param {...string} parts Of a file's path.
 */
const addFile = (name, ...parts) => kit.set(name, fs.readFileSync(path.join(...parts)));

/**
 * @param {string} name
 * @param {string} folder
 * @param {RegExp} wanted
 */
function addFolder(name, folder, wanted) {
  for (const file of fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (wanted.test(file)) addFile(`${name}/${file}`, folder, file);
  }
}

/** The C library's headers, with cmocka's among them. */
function addSystemHeaders() {
  const command = ["-M", "-D_GNU_SOURCE", "-x", "c", path.join(source, "sdk/kit/library.h")];
  const rule = execFileSync(list("compiler")[0], command, { encoding: "utf8" });
  for (const word of rule.split(/(?<!\\)\s+/)) {
    const file = word.replaceAll("\\ ", " ");
    // Emscripten wraps some of musl's headers to add what other systems have, and Clang wraps others.
    const name = path.relative(path.join(sysroot, "include"), file);
    if (/^(?!\.\.|compat\/).*\.h$/.test(name)) addFile(`sys/${name}`, file);
  }
  for (const [, name] of fs.readFileSync(command[4], "utf8").matchAll(/<(.*)>/g)) addFile(`sys/${name}`, sysroot, "include", name);
  const [cmockaSource, cmockaBuild] = list("cmocka");
  for (const name of ["cmocka.h", "cmocka_pbc.h"]) addFile(`sys/${name}`, cmockaSource, "include", name);
  addFile("sys/cmocka_version.h", cmockaBuild, "cmocka_version.h");
  addFile("sys/cmocka-LICENSE.txt", cmockaSource, "LICENSE");
}

/** The C library's functions and variables, none of which a new game may be named after. */
function listLibrarySymbols() {
  const command = ["--quiet", "--extern-only", "--defined-only", "--just-symbol-name", path.join(sysroot, "lib/wasm32-emscripten/libc.a")];
  const symbols = execFileSync(path.join(emscripten, "../../bin/llvm-nm"), command, { encoding: "utf8" }).match(/^[a-z][a-z\d_]*$/gm);
  return [...new Set(["malloc", "calloc", "realloc", "free", ...(symbols ?? [])])].join("\n");
}

/**
 * Returns its name in lib/.
 * @param {string} file
 */
function addLibrary(file) {
  const owner = /([^/]+)\.dir\//.exec(file)?.[1];
  const name = owner ? `${owner}.${path.basename(file)}` : path.basename(file);
  addFile(`lib/${name}`, file);
  return name;
}

/** @param {string} name */
function addSystemLibrary(name) {
  const stripped = path.join(list("hosts")[0], name);
  const objcopy = path.join(emscripten, "../../bin/llvm-objcopy");
  execFileSync(objcopy, ["--strip-debug", path.join(sysroot, "lib/wasm32-emscripten", name), stripped]);
  return addLibrary(stripped);
}

function addLibraries() {
  const names = [...settings.keys()].filter((key) => key.startsWith("library "));
  const libraries = Object.fromEntries(names.map((key) => [key.slice("library ".length), list(key).map(addLibrary)]));
  libraries.engine.push(...SYSTEM_LIBRARIES.map(addSystemLibrary));
  // A page never exits, so it needs no list of what to run then.
  for (const page of ["development", "shipped"]) libraries[page].push(addSystemLibrary("libnoexit.a"));
  return libraries;
}

/** @param {import("../../command/build/kit.mjs").Script} host */
function addHost(host) {
  const folder = path.join(list("hosts")[0], host);
  const script = fs.readFileSync(path.join(folder, "game.js"), "utf8");
  const name = host === "headless" ? "game.cjs" : "game.js";
  const isShipped = host === "shipped" || host === "online";
  kit.set(`hosts/${host}/${name}`, toBytes(isShipped ? transformSync(script, { minify: true }).code : script));
  const stub = new WebAssembly.Module(fs.readFileSync(path.join(folder, "game.wasm")));
  // The engine's own functions mark themselves for export, in the programs that have them.
  const exports = WebAssembly.Module.exports(stub).filter((entry) => entry.kind === "function" && !entry.name.startsWith("jn_"));
  return { imports: WebAssembly.Module.imports(stub).map((entry) => entry.name), exports: exports.map((entry) => entry.name) };
}

addFolder("include", path.join(source, "include"), /\.h$/);
addFolder("page", path.join(source, "src/adapters/web"), /^[^/]*\.(js|html)$/);
addFolder("new", path.join(source, "sdk/new"), /./);
for (const header of ["src/ports/files.h", "src/adapters/files/files.h"]) addFile(header, source, header);
addFile("engine.digest", list("digest")[0]);
addFile("audit.json", source, "cmake/audit.json");
kit.set("NOTICES.txt", toBytes(gatherNotices(source, emscripten)));
kit.set("new/taken-names.txt", toBytes(listLibrarySymbols()));
addSystemHeaders();

const manifest = {
  version: list("version")[0],
  flags: [...list("flags"), "-Dqsort=jn_qsort_"],
  libraries: addLibraries(),
  hosts: { development: addHost("development"), shipped: addHost("shipped"), online: addHost("online"), headless: addHost("headless") },
};
const id = await digestAll([JSON.stringify(manifest), ...[...kit].flat()]);
kit.set("kit.json", toBytes(`${JSON.stringify({ id, ...manifest }, null, 2)}\n`));

fs.rmSync(output, { recursive: true, force: true });
for (const [name, bytes] of kit) {
  const file = path.join(output, "files", name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, bytes);
}
fs.writeFileSync(path.join(output, "kit.zip"), zip(kit));
