// The npm package, installed outside the checkout with nothing but Node on PATH. `JOUNCE_NODE` names another
// Node than the one that runs the tests, with npm beside it.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { build } from "../browser/harness.mjs";
import { environment, run, scratch } from "../sdk/user.mjs";

export * from "../sdk/user.mjs";

const node = fs.realpathSync(process.env.JOUNCE_NODE ?? process.execPath);
const onlyNode = path.join(scratch, "only node");
fs.mkdirSync(onlyNode);
for (const name of ["node", "npm", "npx"]) fs.symlinkSync(path.join(path.dirname(node), name), path.join(onlyNode, name));
Object.assign(environment, {
  PATH: onlyNode,
  npm_config_script_shell: "/bin/sh",
  npm_config_userconfig: process.env.npm_config_userconfig ?? path.join(os.homedir(), ".npmrc"),
  npm_config_cache: process.env.npm_config_cache ?? path.join(os.homedir(), ".npm"),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
});

const packages = path.join(build, "package");
export const tarball = path.join(packages, fs.readdirSync(packages).find((name) => name.endsWith(".tgz")));

/** Installs the package in a new folder, where `newGame` then makes games. */
export function install() {
  const games = path.join(scratch, "мои игры");
  fs.mkdirSync(games);
  run(games, ["npm", "install", "--prefix", ".", tarball]);
  const jounce = path.join(games, "node_modules/.bin/jounce");
  function newGame(name, ...options) {
    run(games, [jounce, "new", name, ...options]);
    return path.join(games, name);
  }
  return { games, jounce, newGame };
}

export function write(folder, name, contents) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), contents);
}

export const read = (folder, name) => fs.readFileSync(path.join(folder, name), "utf8");

/** The number of the first line of a file that has this text. */
export const lineOf = (folder, name, text) => read(folder, name).split("\n").findIndex((line) => line.includes(text)) + 1;
