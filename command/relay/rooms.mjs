// The relay's rooms, which are C: src/run/relay/relay.h has the contract, and tools/relay.c the exports.
import { randomFillSync } from "node:crypto";
import fs from "node:fs";
import { Refusal } from "../errors.mjs";
import { relayModulePath } from "../installation.mjs";

/** Those of src/ports/net.h. */
export const [MAX_MESSAGE_BYTES, MAX_DATAGRAM_BYTES] = [20 << 10, 1100];
const SECRET_BYTES = 32;
/** Each room reckons its ticks from the clock, so this adds no drift, only up to so much delay. */
const UPDATE_EVERY_MS = 4;

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {() => number} inbox
 * @property {(maxRooms: number) => number} open
 * @property {(link: number, now: number) => number} connect
 * @property {(peer: number, size: number, wasDatagram: boolean, now: number) => void} receive
 * @property {(peer: number, now: number) => void} disconnect
 * @property {(now: number) => void} update
 * @property {() => number} countRooms
 * @property {() => number} countLogBytes
 *
 * @typedef {object} Outlet Neither function may call the rooms before it returns.
 * @property {(bytes: Uint8Array, asDatagram: boolean) => void} send The bytes last only for the call.
 * @property {() => void} close
 *
 * @typedef {object} Peer
 * @property {(bytes: Uint8Array, wasDatagram: boolean) => void} receive
 * @property {() => void} disconnect The last call.
 */

const now = () => performance.now() / 1000;

export class Rooms {
  /** @type {Map<number, Outlet>} */
  #outlets = new Map();
  #lastLink = 0;
  /** @type {Exports} */
  #wasm;
  #inbox;
  #heap;
  /** @type {NodeJS.Timeout | undefined} */
  #timer;

  /** @param {{name: string, maxRooms: number}} settings */
  constructor({ name, maxRooms }) {
    const host = {
      /** @type {(context: number, link: number, bytes: number, size: number, asDatagram: number) => void} */
      send: (_context, link, bytes, size, asDatagram) =>
        this.#outlets.get(link)?.send(this.#heap.subarray(bytes, bytes + size), asDatagram !== 0),
      /** @type {(context: number, link: number) => void} */
      close: (_context, link) => this.#outlets.get(link)?.close(),
    };
    const env = { emscripten_notify_memory_growth: () => (this.#heap = new Uint8Array(this.#wasm.memory.buffer)) };
    const module = new WebAssembly.Module(fs.readFileSync(relayModulePath()));
    this.#wasm = /** @type {Exports} */ (new WebAssembly.Instance(module, { host, env }).exports);
    this.#wasm._initialize();
    this.#heap = new Uint8Array(this.#wasm.memory.buffer);
    this.#inbox = this.#wasm.inbox();
    this.#heap.set(Buffer.from(`${name}\0`), this.#inbox);
    if (!this.#wasm.open(maxRooms)) throw new Refusal(`a relay cannot be named "${name}"`);
  }

  #update = () => {
    this.#wasm.update(now());
    if (this.#outlets.size > 0 || this.#wasm.countRooms() > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  };

  /**
   * @param {Outlet} outlet
   * @returns {Peer | undefined} Nothing if memory has run out.
   */
  connect(outlet) {
    do this.#lastLink = (this.#lastLink % 0x7fffffff) + 1;
    while (this.#outlets.has(this.#lastLink));
    const link = this.#lastLink;
    this.#outlets.set(link, outlet);
    randomFillSync(this.#heap, this.#inbox, SECRET_BYTES);
    const peer = this.#wasm.connect(link, now());
    if (!peer) return void this.#outlets.delete(link);
    this.#timer ??= setInterval(this.#update, UPDATE_EVERY_MS).unref();
    return {
      receive: (bytes, wasDatagram) => {
        if (bytes.length === 0 || bytes.length > MAX_MESSAGE_BYTES) return;
        this.#heap.set(bytes, this.#inbox);
        this.#wasm.receive(peer, bytes.length, wasDatagram, now());
      },
      disconnect: () => {
        this.#outlets.delete(link);
        this.#wasm.disconnect(peer, now());
      },
    };
  }

  measure() {
    return { rooms: this.#wasm.countRooms(), connections: this.#outlets.size, log_bytes: this.#wasm.countLogBytes() >>> 0 };
  }
}
