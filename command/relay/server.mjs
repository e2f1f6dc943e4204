// The server of `jounce relay`, which does nothing else.
import { once } from "node:events";
import { createServer } from "node:http";
import { isIPv6 } from "node:net";
import { Refusal } from "../errors.mjs";
import { createRelay, isProxy, plainAddress, subscriberOf, Tally } from "./relay.mjs";

const HANDSHAKE_MS = 5000;
const MAX_HEADER_BYTES = 16 << 10;
/** Sockets that are still in their handshake, or being refused, get as much room again as players. */
const SOCKETS_PER_CONNECTION = 2;

/**
 * @param {import("./relay.mjs").Settings} settings
 * @param {{listen: string, port: number, udp?: {port?: number, publicAddresses: string[]}}} where
 */
export async function serveRelay(settings, { listen, port, udp }) {
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES });
  server.maxConnections = SOCKETS_PER_CONNECTION * settings.maxConnections;
  const tally = new Tally();
  /** @type {WeakMap<object, NodeJS.Timeout>} */
  const deadlines = new WeakMap();
  server.on("connection", (socket) => {
    const address = plainAddress(socket.remoteAddress);
    const isCounted = !isProxy(address, settings.proxies);
    if (isCounted && tally.add(subscriberOf(address), socket) > SOCKETS_PER_CONNECTION * settings.maxPerAddress) return socket.destroy();
    deadlines.set(socket, setTimeout(() => socket.destroy(), HANDSHAKE_MS));
    socket.once("close", () => clearTimeout(deadlines.get(socket)));
  });

  await once(server.listen(port, listen), "listening").catch((error) => {
    throw new Refusal(`port ${port} of ${listen}: ${error.message}; choose another --port or --listen`);
  });
  server.on("error", (error) => console.error("jounce:", error.message)); // Such as too many open files.
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  const udpPort = udp && (udp.port ?? bound.port);
  let relay;
  try {
    const isEverywhere = ["0.0.0.0", "::"].includes(bound.address) || udp?.publicAddresses.length;
    const where = {
      port: udpPort ?? 0,
      maxChannels: settings.maxChannels,
      bindAddress: isEverywhere ? undefined : bound.address,
      publicAddresses: udp?.publicAddresses ?? [],
    };
    relay = createRelay(settings, udp && (await (await import("./datagrams.mjs")).openDatagrams(where)));
  } catch (error) {
    server.close();
    throw error;
  }
  const { upgrade, measure, endAll } = relay;
  server.on("upgrade", (request, stream, head) => {
    clearTimeout(deadlines.get(stream));
    upgrade(request, stream, head);
  });
  server.on("request", (_, response) => {
    response.writeHead(200, { "Content-Type": "application/json", Connection: "close" });
    response.end(`${JSON.stringify({ relay: settings.name, ...measure() })}\n`);
  });

  /** Resolves once the players have been told, or have failed to listen. */
  async function close() {
    endAll("the relay is shutting down");
    await once(server.close(), "close");
  }
  const host = isIPv6(bound.address) ? `[${bound.address}]` : bound.address;
  return { address: `ws://${host}:${bound.port}`, udpPort, close };
}
