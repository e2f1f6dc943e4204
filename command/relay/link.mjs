// One client's connection. Binary frames and datagrams are the rooms'. A text frame is a heading, a
// newline and a body:
//
//   offer    from the client, once: the SDP of a negotiated, unreliable data channel with the id 0
//   answer   from a relay that has UDP: its SDP, with its addresses
//   closing  from the relay: why it ends the connection
import { MAX_DATAGRAM_BYTES } from "./rooms.mjs";

const MAX_OFFER_BYTES = 4096;
/** The rooms send an honest client only a quarter of this ahead of what it has read. */
const MAX_UNSENT_BYTES = 1 << 20;
/** Counted over each period between two pings. */
const MAX_FRAMES_PER_SECOND = 1000;
export const PING_EVERY_MS = 10_000;
const CLOSE_TIMEOUT_MS = 5000;

/**
 * @param {import("ws").WebSocket} socket
 * @param {string} [reason] Left out where the rooms have given their own.
 */
export function hangUp(socket, reason) {
  if (socket.readyState !== socket.OPEN) return;
  if (reason) socket.send(`closing\n${reason}`);
  socket.close();
  const timer = setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS).unref();
  socket.once("close", () => clearTimeout(timer));
}

export class Link {
  #socket;
  #peer;
  #datagrams;
  #reachedAt;
  /** @type {import("./datagrams.mjs").Channel | undefined} */
  #channel;
  #hasOffered = false;
  /** Whether a datagram has ever come from the client. */
  hasDatagrams = false;
  /** Since the last ping, whose answer is one. The handshake counts as the first. */
  #frames = 1;

  /**
   * @param {import("ws").WebSocket} socket
   * @param {string} reachedAt The address of this machine that the socket came to.
   * @param {import("./rooms.mjs").Rooms} rooms
   * @param {import("./datagrams.mjs").Datagrams} [datagrams]
   */
  constructor(socket, reachedAt, rooms, datagrams) {
    this.#socket = socket;
    this.#reachedAt = reachedAt;
    this.#datagrams = datagrams;
    this.#peer = rooms.connect({ send: (bytes, asDatagram) => this.#send(bytes, asDatagram), close: () => this.end() });
    if (!this.#peer) this.end("the relay is full");
    socket.on("message", (/** @type {Buffer} */ bytes, isBinary) => {
      if (!this.#admitFrame()) return;
      if (isBinary) this.#peer?.receive(bytes, false);
      else this.#readText(bytes);
    });
    socket.on("ping", (bytes) => this.#admitFrame() && socket.pong(bytes));
    socket.on("pong", () => this.#admitFrame());
    // ws has begun to close by then, and would wait long for a client that does not answer.
    socket.on("error", () => this.end());
    socket.on("close", () => this.#release());
  }

  /** @param {string} [reason] */
  end(reason) {
    hangUp(this.#socket, reason);
    queueMicrotask(() => this.#release()); // The rooms may be the caller.
  }

  /** Call this every `PING_EVERY_MS`. */
  checkPulse() {
    if (this.#frames === 0) return this.#socket.terminate();
    this.#frames = 0;
    this.#socket.ping();
  }

  #release() {
    this.#channel?.close();
    this.#peer?.disconnect();
    this.#channel = this.#peer = undefined;
  }

  #admitFrame() {
    if (++this.#frames <= (MAX_FRAMES_PER_SECOND * PING_EVERY_MS) / 1000) return this.#peer !== undefined;
    this.end("this connection has sent too many messages");
    this.#socket.pause();
    return false;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {boolean} asDatagram
   */
  #send(bytes, asDatagram) {
    if (asDatagram) this.#channel?.send(bytes);
    else if (this.#socket.bufferedAmount > MAX_UNSENT_BYTES) this.#socket.terminate();
    else if (this.#socket.readyState === this.#socket.OPEN) this.#socket.send(Buffer.from(bytes));
  }

  /** @param {Uint8Array} bytes */
  #readDatagram(bytes) {
    if (!this.#admitFrame() || bytes.length > MAX_DATAGRAM_BYTES) return;
    this.hasDatagrams = true;
    this.#peer?.receive(bytes, true);
  }

  /** @param {Buffer} bytes */
  #readText(bytes) {
    if (bytes.length > MAX_OFFER_BYTES) return this.end(`a text may have ${MAX_OFFER_BYTES} bytes`);
    const text = bytes.toString();
    if (!text.startsWith("offer\n") || this.#hasOffered) return this.end("the only text that a client may send is one offer");
    this.#hasOffered = true;
    // An offer that cannot be answered costs only the datagrams.
    this.#channel = this.#datagrams?.answer(text, this.#reachedAt, {
      onAnswer: (sdp) => this.#socket.send(`answer\n${sdp}`),
      onDatagram: (datagram) => this.#readDatagram(datagram),
      onMisuse: (reason) => this.end(reason),
    });
  }
}
