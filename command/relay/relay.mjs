// A relay on an HTTP server: it admits WebSockets, up to its limits, and gives them to the rooms.
import { isIP, isIPv6 } from "node:net";
import { WebSocketServer } from "ws";
import { hangUp, Link, PING_EVERY_MS } from "./link.mjs";
import { MAX_MESSAGE_BYTES, Rooms } from "./rooms.mjs";

/**
 * @typedef {object} Settings
 * @property {string} name
 * @property {number} maxRooms
 * @property {number} maxConnections
 * @property {number} maxPerAddress
 * @property {number} maxChannels A datagram costs about three times a WebSocket's frame, so those past this get none.
 * @property {string[]} proxies Besides loopback, the addresses whose X-Forwarded-For is believed.
 */

/** @type {Settings} */
export const DEFAULTS = { name: "A", maxRooms: 200, maxConnections: 2000, maxPerAddress: 64, maxChannels: 400, proxies: [] };
/** In each period between two pings, an address may connect this many times its limit of connections. */
const ARRIVALS_PER_CONNECTION = 4;

/**
 * A socket that takes both kinds of address writes IPv4's as IPv6's.
 * @param {string} address
 */
export const plainAddress = (address = "") => address.replace(/^::ffff:(?=.*\.)/i, "");

/**
 * @param {string} address
 * @param {string[]} proxies
 */
export const isProxy = (address, proxies) => address.startsWith("127.") || address === "::1" || proxies.includes(address);

/**
 * What a limit per address counts by. One IPv6 subscriber has a whole /64.
 * @param {string} address
 */
export function subscriberOf(address) {
  if (!isIPv6(address)) return address;
  const [head, tail = []] = address.split("%")[0].split("::").map((half) => (half ? half.split(":") : []));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
  return groups.slice(0, 4).map((group) => parseInt(group, 16)).join(":");
}

/**
 * A proxy puts the address that it saw last; whatever comes before that is the client's own claim.
 * @param {import("node:http").IncomingMessage} request
 * @param {string[]} proxies
 */
export function clientAddress({ socket, headers }, proxies) {
  const direct = plainAddress(socket.remoteAddress);
  const forwarded = plainAddress(String(headers["x-forwarded-for"]).split(",").at(-1)?.trim());
  return isProxy(direct, proxies) && isIP(forwarded) ? forwarded : direct;
}

/** How many open sockets each subscriber has. */
export class Tally {
  /** @type {Map<string, number>} */
  #counts = new Map();

  /**
   * Counts a socket until it closes, and returns its subscriber's count.
   * @param {string} key From `subscriberOf`.
   * @param {import("node:events").EventEmitter} socket
   */
  add(key, socket) {
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    socket.once("close", () => {
      const left = (this.#counts.get(key) ?? 1) - 1;
      if (left > 0) this.#counts.set(key, left);
      else this.#counts.delete(key);
    });
    return count;
  }
}

/**
 * @param {Settings} settings
 * @param {import("./datagrams.mjs").Datagrams} [datagrams]
 */
export function createRelay({ name, maxRooms, maxConnections, maxPerAddress, proxies }, datagrams) {
  const rooms = new Rooms({ name, maxRooms });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES, clientTracking: false, autoPong: false });
  /** @type {Set<Link>} */
  const links = new Set();
  const tally = new Tally();
  /** @type {Map<string, number>} How often each subscriber has connected since the last ping. */
  const arrivals = new Map();
  setInterval(() => {
    arrivals.clear();
    for (const link of links) link.checkPulse();
  }, PING_EVERY_MS).unref();

  /**
   * A browser hides an HTTP status from its page, so a refusal too comes over the WebSocket.
   * @param {import("ws").WebSocket} socket
   * @param {import("node:http").IncomingMessage} request
   */
  function admit(socket, request) {
    socket.on("error", () => {}); // "close" follows.
    const subscriber = subscriberOf(clientAddress(request, proxies));
    const arrived = (arrivals.get(subscriber) ?? 0) + 1;
    arrivals.set(subscriber, arrived);
    if (tally.add(subscriber, socket) > maxPerAddress) {
      return hangUp(socket, `the relay takes ${maxPerAddress} connections from one address`);
    }
    if (arrived > ARRIVALS_PER_CONNECTION * maxPerAddress) return hangUp(socket, "this address connects too often; wait a moment");
    if (links.size >= maxConnections) return hangUp(socket, "the relay is full");
    const link = new Link(socket, plainAddress(request.socket.localAddress), rooms, datagrams);
    links.add(link);
    socket.once("close", () => links.delete(link));
  }

  return {
    /** @type {(request: import("node:http").IncomingMessage, stream: import("node:stream").Duplex, head: Buffer) => void} */
    upgrade: (request, stream, head) => sockets.handleUpgrade(request, stream, head, admit),
    /** @param {string} reason */
    endAll: (reason) => links.forEach((link) => link.end(reason)),
    measure: () => ({ ...rooms.measure(), with_datagrams: [...links].filter((link) => link.hasDatagrams).length }),
  };
}
