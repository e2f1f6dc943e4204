// The file that tells an assistant's client how to start `jounce mcp`.
import fs from "node:fs";
import path from "node:path";
import { toBytes } from "../build/bytes.mjs";
import { isSdk, sdkPath, sharedPath } from "../installation.mjs";
import { findProgram } from "../programs.mjs";

/** @param {string} folder */
function serverCommand(folder) {
  // Not npx, which would fetch something else where the package is not installed, and needs a shell on Windows.
  if (!isSdk) return ["node", path.relative(folder, sharedPath("command/jounce.mjs")).replaceAll(path.sep, "/")];
  const [own, onPath] = [sdkPath("bin/jounce"), findProgram("jounce")];
  return [onPath && fs.realpathSync(onPath) === fs.realpathSync(own) ? "jounce" : own];
}

/**
 * What .mcp.json holds.
 * @param {string} folder The game's, in which a client starts the server.
 */
export function clientConfiguration(folder) {
  const [command, ...words] = serverCommand(folder);
  const jounce = { type: "stdio", command, args: [...words, "mcp"] };
  return toBytes(`${JSON.stringify({ mcpServers: { jounce } }, null, 2)}\n`);
}
