// Serves a page from memory, so that nothing else on the disk can be reached through it.
import { once } from "node:events";
import { createServer } from "node:http";
import { isIP } from "node:net";
import { networkInterfaces } from "node:os";
import path from "node:path";
import { Refusal } from "../errors.mjs";

/**
 * @typedef {Uint8Array | string | undefined} Answer Undefined for "not found".
 * @typedef {(name: string, posted?: Buffer) => Answer | Promise<Answer>} Responder
 * @typedef {ReturnType<typeof import("../relay/relay.mjs").createRelay>} Relay
 */

const [FIRST_PORT, LAST_PORT] = [8000, 8099];
/** The longest replay. */
const MAX_POSTED_BYTES = 256 << 20;
const TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".wasm", "application/wasm"],
]);

/**
 * Another site can point a name of its own at this machine, or post to it from its page.
 * @param {import("node:http").IncomingMessage} request
 */
function isFromOwnPage({ headers: { host = "", origin } }) {
  const name = host.replace(/:\d+$/, "").replace(/^\[|\]$/g, "").toLowerCase();
  const isOwnName = name === "localhost" || isIP(name) !== 0;
  return isOwnName && (origin === undefined || origin === `http://${host}`);
}

/**
 * @param {import("node:http").IncomingMessage} request
 * @param {Responder} respond
 * @returns {Promise<{status: number, type?: string, body?: Answer}>}
 */
async function answer(request, respond) {
  if (!["GET", "HEAD", "POST"].includes(request.method ?? "")) return { status: 405 };
  if (!isFromOwnPage(request)) return { status: 403 };
  const isPost = request.method === "POST";
  if (isPost && !(Number(request.headers["content-length"]) <= MAX_POSTED_BYTES)) return { status: 413 };
  const name = decodeURIComponent((request.url ?? "").split("?")[0]).slice(1) || "index.html";
  const body = await respond(name, isPost ? Buffer.concat(await request.toArray()) : undefined);
  return body === undefined ? { status: 404 } : { status: 200, type: TYPES.get(path.extname(name)), body };
}

/**
 * @param {Responder} respond
 * @param {object} [options]
 * @param {number} [options.port] By default, the first free one from 8000.
 * @param {boolean} [options.onNetwork] By default, it serves on loopback alone.
 * @param {() => Promise<Relay>} [options.findRelay] For the WebSockets that come.
 */
export async function serve(respond, { port, onNetwork = false, findRelay } = {}) {
  const server = createServer(async (request, response) => {
    /** @type {Awaited<ReturnType<typeof answer>>} */
    const { status, type, body } = await answer(request, respond).catch((error) => {
      if (error instanceof URIError || !request.complete) return { status: 404 };
      console.error("jounce:", error.message);
      return { status: 500 };
    });
    response.writeHead(status, { "Content-Type": type ?? "application/octet-stream", "Cache-Control": "no-store" }).end(body);
  });
  server.on("upgrade", async (request, stream, head) => {
    stream.on("error", () => {}); // "close" follows.
    if (findRelay && isFromOwnPage(request)) (await findRelay()).upgrade(request, stream, head);
    else stream.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => stream.destroy());
  });
  for (let tried = port ?? FIRST_PORT; !server.listening; tried++) {
    await once(server.listen(tried, onNetwork ? "0.0.0.0" : "127.0.0.1"), "listening").catch((error) => {
      if (port === undefined && tried < LAST_PORT) return;
      throw new Refusal(`port ${tried}: ${error.message}; choose another --port`);
    });
  }
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address()).port;
  const links = onNetwork ? Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []) : [];
  const outward = links.filter((link) => link.family === "IPv4" && !link.internal).map((link) => link.address);
  const [address, ...onOtherDevices] = ["127.0.0.1", ...outward].map((host) => `http://${host}:${bound}/`);
  return { address, onOtherDevices, close: () => server.close().closeAllConnections() };
}

/**
 * Prints where a page is, and for someone at a terminal, opens it.
 * @param {Awaited<ReturnType<typeof serve>>} site
 * @param {string} subject
 */
export async function announce({ address, onOtherDevices }, subject) {
  console.log(`${subject} is at ${address} until you press Ctrl+C.`);
  for (const other of onOtherDevices) console.log(`Anyone on your network can open it at ${other}`);
  if (!process.stdout.isTTY || process.env.BROWSER === "none") return;
  const { default: open } = await import("open");
  const ignore = () => {}; // The address has been printed.
  await open(address).then((opener) => opener.on("error", ignore), ignore);
}
