// Where the engine's files are. The command comes in the npm package, which has a compiler of its own;
// and in the native SDK's share/jounce/, where it drives CMake.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Refusal } from "./errors.mjs";
import { readTree } from "./files.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const isCheckout = fs.existsSync(path.join(root, "CMakePresets.json"));

export const isSdk = isCheckout || fs.existsSync(path.join(root, "cmake/Game.cmake"));

/** @type {string} */
export const version = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8")).version;

/** @param {string} name */
export function sdkPath(name) {
  const prefix = path.join(root, isCheckout ? "build/sdk" : "../..");
  if (fs.existsSync(path.join(prefix, "lib/jounce"))) return path.join(prefix, name);
  const advice = isCheckout ? "Run `make sdk`" : "Keep bin/, include/, lib/ and share/ together";
  throw new Refusal(`there is no SDK in ${prefix}. ${advice}`);
}

/**
 * Of something that the package and the SDK both have.
 * @param {string} name
 */
export const sharedPath = (name) => (isSdk ? sdkPath(path.join("share/jounce", name)) : path.resolve(root, name));

/** A checkout needs no SDK for this, since `make build` makes it. */
export const relayModulePath = () => path.join(root, isCheckout ? "build/wasm/relay.wasm" : "relay.wasm");

export const includeFolder = () => (isSdk ? sdkPath("include") : sharedPath("kit/include"));

/** The SDK's lacks what only the packaged compiler needs. */
export const readKit = () => readTree(sharedPath("kit"));

/** @param {string} [name] */
export function readTemplate(name = "starter") {
  const names = fs.readdirSync(sharedPath("templates")).sort();
  const found = names.find((candidate) => candidate === name.toLowerCase());
  if (!found) throw new Refusal(`there is no template "${name}"; there are: ${names.join(", ")}`);
  return { name: found, files: readTree(sharedPath(`templates/${found}`)) };
}
