// The tools over the Model Context Protocol, on standard input and output.
import { Console } from "node:console";
import { once } from "node:events";
import { version } from "../installation.mjs";
import { McpServer, StdioServerTransport, z } from "./libraries.mjs";
import { Toolbox, TOOLS } from "./toolbox.mjs";

const INSTRUCTIONS = `These tools build, play and test the Jounce game in this folder. Read docs with no topic first.
One live game waits between calls, at 60 ticks to a second. Edit its files with your own tools: the next call
rebuilds it, and plays the same input back to the same tick.
An expectation is "OBJECT FIELD == VALUE" (also != < <= > >=, and "within 0.1" after it), "OBJECT exists",
"OBJECT gone" or "scene == NAME". OBJECT is a name, and FIELD a path that state shows, such as position.y.`;

/** Clients that are told of progress wait longer for an answer. */
const PROGRESS_EVERY_MS = 5000;

/**
 * @param {McpServer} server
 * @param {Toolbox} toolbox
 * @param {import("./tool.mjs").Tool} tool
 */
function offer(server, toolbox, tool) {
  const description = {
    description: tool.description,
    inputSchema: z.strictObject(/** @type {import("zod").ZodRawShape} */ (tool.options)),
    annotations: { readOnlyHint: tool.onlyReads ?? false, openWorldHint: false },
  };
  server.registerTool(tool.name, description, async (options, { signal, _meta, sendNotification }) => {
    let progress = 0;
    /** @param {string} [message] */
    function onProgress(message) {
      const progressToken = _meta?.progressToken;
      if (progressToken === undefined) return;
      const params = { progressToken, progress: ++progress, message };
      sendNotification({ method: "notifications/progress", params }).catch(() => {}); // The client has gone.
    }
    const pulse = setInterval(onProgress, PROGRESS_EVERY_MS);
    const { text, picture, status } = await toolbox.call(tool, options, { signal, onProgress }).finally(() => clearInterval(pulse));
    /** @type {import("@modelcontextprotocol/sdk/types.js").ContentBlock[]} */
    const content = [{ type: "text", text }];
    if (picture) content.push({ type: "image", mimeType: "image/png", data: Buffer.from(picture).toString("base64") });
    return { content, isError: status !== 0 };
  });
}

/** Until standard input ends. */
export async function serveTools() {
  globalThis.console = new Console(process.stderr); // Standard output is the protocol's alone.
  if (process.stdin.isTTY) console.error("This waits for an assistant's client. `jounce mcp tools` lists what you can call by hand.");
  const toolbox = new Toolbox();
  const server = new McpServer({ name: "jounce", version }, { instructions: INSTRUCTIONS });
  for (const tool of TOOLS) offer(server, toolbox, tool);
  const ended = once(process.stdin, "end");
  await server.connect(new StdioServerTransport());
  await ended;
  await server.close(); // This cancels the calls that are under way.
  await toolbox.finish();
  return 0;
}
