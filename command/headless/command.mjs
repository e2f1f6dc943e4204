// The command lines of the engine's programs that need no window.
import { fileURLToPath } from "node:url";
import { isSdk, sdkPath, sharedPath } from "../installation.mjs";

const host = fileURLToPath(new URL("host.mjs", import.meta.url));

/**
 * For a game or a test that the packaged compiler has linked.
 * @param {string} wasm
 */
export const wasmCommand = (wasm) => [process.execPath, host, sharedPath("kit/hosts/headless/game.cjs"), wasm];

/** For tools/models.c. In the engine's own build folder, bin/jounce names the one beside it. */
export function modelsCommand() {
  if (isSdk) return [process.env.JOUNCE_MODELS ?? sdkPath("lib/jounce/native/jounce-models")];
  return [process.execPath, host, sharedPath("tools/models.cjs"), sharedPath("tools/models.wasm")];
}
