// The native SDK, unpacked as a user would.
import fs from "node:fs";
import path from "node:path";
import { build } from "../browser/harness.mjs";
import { run, scratch } from "./user.mjs";

export * from "./user.mjs";

function unpack() {
  const folder = path.join(build, "package");
  const archive = fs.readdirSync(folder).find((name) => name.endsWith(".tar.gz"));
  run(scratch, ["tar", "xf", path.join(folder, archive)]);
  const moved = path.join(scratch, "мой SDK");
  fs.renameSync(path.join(scratch, path.basename(archive, ".tar.gz")), moved);
  return moved;
}

/** The unpacked package, or the installed SDK that `JOUNCE_SDK` names. */
export const sdk = process.env.JOUNCE_SDK ?? unpack();
export const jounce = path.join(sdk, "bin/jounce");

export function newGame(name, ...options) {
  run(scratch, [jounce, "new", name, ...options]);
  return path.join(scratch, name);
}
