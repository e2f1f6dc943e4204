// Builds the playground's static site: node playground/site/build.mjs KIT.zip FOLDER
// Whatever else is in the folder is removed.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { zipSync } from "fflate";
import { filesBelow, toText } from "../../command/build/bytes.mjs";
import { kitText, openKit } from "../../command/build/kit.mjs";
import { readApi } from "./api.mjs";
import { gatherExamples } from "./examples.mjs";
import { openSiteFolder } from "./folder.mjs";
import { writeLicences } from "./licences.mjs";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const [kitFile, siteFolder] = process.argv.slice(2);
if (path.basename(siteFolder ?? "") !== "playground") {
  console.error("Usage: node playground/site/build.mjs KIT.zip SOMEWHERE/playground");
  process.exit(2);
}

const site = openSiteFolder(siteFolder);
/** @type {string[]} */
const bundledSources = [];

/**
 * @param {string} entry
 * @param {"esm" | "iife"} format
 * @param {Record<string, unknown>} constants
 */
async function bundle(entry, format, constants = {}) {
  const { outputFiles, metafile } = await esbuild.build({
    entryPoints: [path.join(repository, "playground", entry)],
    bundle: true,
    minify: true,
    format,
    target: "es2022",
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
    external: ["node:*"], // The compiler's package imports these only under Node.
    metafile: true,
    write: false,
  });
  bundledSources.push(...Object.keys(metafile.inputs));
  return outputFiles[0].text;
}

/** @param {Uint8Array} kitZip */
function addToolchain(kitZip) {
  const compilerFolder = path.dirname(fileURLToPath(import.meta.resolve("@yowasp/clang")));
  /** @type {typeof TOOLCHAIN} */
  const toolchain = { "kit.zip": site.addInPieces("kit.zip", kitZip) };
  for (const name of readdirSync(compilerFolder).filter((file) => file.endsWith(".wasm"))) {
    toolchain[name] = site.addInPieces(name, readFileSync(path.join(compilerFolder, name)));
  }
  return toolchain;
}

function addExamples() {
  /** @type {Record<string, Uint8Array>} */
  const entries = {};
  const examples = [];
  for (const { card, files } of gatherExamples(repository)) {
    for (const [file, bytes] of files) entries[`${card.name}/${file}`] = bytes;
    const png = path.join(repository, "docs/gallery", `${card.name}.png`);
    const picture = existsSync(png) ? site.add(`${card.name}.png`, readFileSync(png)) : undefined;
    examples.push({ ...card, picture });
  }
  // With a fixed date, the same examples give the same digest.
  return {
    examples,
    examplesZip: site.add("examples.zip", zipSync(entries, { mtime: "2000-01-01" })),
  };
}

const kitZip = readFileSync(kitFile);
const kit = openKit(kitZip);
const worker = await bundle("worker/main.mjs", "esm", { TOOLCHAIN: addToolchain(kitZip) });
/** @type {typeof SITE} */
const contents = {
  ...addExamples(),
  worker: site.add("worker.js", worker),
  frameScript: await bundle("frame/main.mjs", "iife"),
  api: readApi(Array.from(filesBelow(kit, "include/jounce").values(), toText)),
};
const script = site.add("playground.js", await bundle("page/main.mjs", "esm", { SITE: contents }));
const style = await bundle("style.css", "esm");
const html = readFileSync(path.join(repository, "playground/index.html"), "utf8");
site.write("licences.txt", writeLicences(repository, bundledSources, kitText(kit, "NOTICES.txt")));
site.write(
  "index.html",
  html.replace("@SCRIPT@", script).replace("@STYLE@", () => style),
);
site.removeOlderFiles();
