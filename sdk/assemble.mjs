// node assemble.mjs npm|sdk FOLDER: puts the `jounce` command and what it reads in a folder. For npm that is
// the whole package; for the SDK it is the rest of share/jounce/, which CMake has begun.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { bundleProtocol } from "./protocol.mjs";

const [kind, destination] = process.argv.slice(2);
const source = fileURLToPath(new URL("..", import.meta.url));
const COMPILER = "@yowasp/clang";
/** It has a binary for each system. npm fetches the right one, and the SDK carries this system's. */
const DATA_CHANNELS = "node-datachannel";
const isFetchedByNpm = (/** @type {string} */ folder) => /node-datachannel|detect-libc/.test(folder);

/** @param {string} name */
const readJson = (name) => JSON.parse(fs.readFileSync(path.join(source, name), "utf8"));

/**
 * @param {string} from
 * @param {string} to
 * @param {RegExp} [leftOut]
 */
function copy(from, to = from, leftOut = /\.d\.ts$|tsconfig\.json$|^docs\/gallery\/(?!outpost)/) {
  const filter = (/** @type {string} */ file) => !leftOut.test(path.relative(source, file));
  fs.rmSync(path.join(destination, to), { recursive: true, force: true });
  fs.cpSync(path.join(source, from), path.join(destination, to), { recursive: true, dereference: true, filter });
}

const { version, dependencies } = readJson("package.json");
if (readJson("build/kit/files/kit.json").version !== version) throw new Error("package.json and CMakeLists.txt have different versions.");
/** What the command's dependencies came to in package-lock.json. */
const bundled = Object.entries(readJson("package-lock.json").packages)
  .filter(([folder, entry]) => folder && !entry.dev && !folder.endsWith(COMPILER))
  .map(([folder]) => folder)
  .filter((folder) => !isFetchedByNpm(folder) || (kind === "sdk" && fs.existsSync(path.join(source, folder))));

/** What the command never loads of those: source maps, encoders, and other builds of the same code. */
const UNUSED = [
  /\.d\.ts$|\.map$|tsconfig\.json$/,
  /@jsquash\/webp\/codec\/enc$/,
  /draco3dgltf\/(bunny\.drc|draco_encoder\.wasm)$/,
  /node-datachannel\/(src|dist\/cjs)$/,
  /opentype\.js\/dist\/opentype\.(min\.m?js|mjs)$/,
  /wasm-media-encoders\/(wasm|dist\/(esnext|index\.cjs))$/,
  /woff2-encoder\/dist\/index\.js$/,
];

for (const name of ["command", "docs", "examples", "LICENSE", "NOTICES.md", "README.md"]) copy(name);
bundleProtocol(source, destination);
for (const name of bundled) copy(name, name, new RegExp(UNUSED.map((pattern) => pattern.source).join("|")));
for (const game of fs.readdirSync(path.join(source, "games"))) {
  if (game !== "jelly") copy(`games/${game}`, `templates/${game}`);
}
copy("build/wasm/relay.wasm", "relay.wasm");
if (!process.env.JOUNCE_WITHOUT_WINDOWS) copy("build/windows-kit", "windows");

if (kind === "npm") {
  copy("build/kit/files", "kit");
  copy("tools/viewer");
  copy("build/wasm/jounce-models.js", "tools/models.cjs");
  copy("build/wasm/jounce-models.wasm", "tools/models.wasm");
} else {
  copy("build/kit/files", "kit", /^build\/kit\/files\/(hosts|include|lib|sys)$/);
  // The command fetches the same versions of its tools as the engine is built with.
  const pins = fs.readFileSync(path.join(source, "scripts/setup"), "utf8").match(/\b(cmake|ninja|nodejs|emscripten|binaryen)=[\d.]+/g);
  fs.writeFileSync(path.join(destination, "tool-versions.txt"), `${pins?.join("\n")}\n`);
}

const manifest = {
  name: "jounce",
  version,
  description: "A small, code-first 3D game engine in C17 whose runs repeat bit for bit. It brings its own compiler.",
  license: "MIT",
  bin: { jounce: "command/jounce.mjs" },
  engines: { node: ">=20" },
  dependencies,
  bundleDependencies: Object.keys(dependencies).filter((name) => name !== COMPILER && name !== DATA_CHANNELS),
};
fs.writeFileSync(path.join(destination, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
