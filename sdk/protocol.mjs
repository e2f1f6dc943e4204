// `jounce mcp` uses a small part of the protocol's SDK, whose whole has two web servers among its
// dependencies. So a package has that part as one file, in place of the module that imports it.
import { buildSync } from "esbuild";
import fs from "node:fs";
import path from "node:path";

const MODULE = "command/assistant/libraries.mjs";

/**
 * @param {string} source The engine's folder.
 * @param {string} destination A folder that has a copy of command/.
 */
export function bundleProtocol(source, destination) {
  const outfile = path.resolve(destination, MODULE);
  const { metafile } = buildSync({
    absWorkingDir: source,
    entryPoints: [MODULE],
    outfile,
    bundle: true,
    platform: "node",
    target: "node20",
    format: "esm",
    metafile: true,
  });
  const packages = new Set(Object.keys(metafile.inputs).flatMap((input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const licences = [...packages].sort().map((folder) => {
    const file = fs.readdirSync(path.join(source, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} is bundled, and has no licence file.`);
    return `==== ${folder.replace(/.*node_modules\//, "")}\n\n${fs.readFileSync(path.join(source, folder, file), "utf8")}\n`;
  });
  fs.writeFileSync(path.join(path.dirname(outfile), "licences.txt"), licences.join(""));
}
