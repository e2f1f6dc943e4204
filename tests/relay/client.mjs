// A relay's process, and as much of src/run/wire/protocol.h as its tests and its benchmark speak.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { WebSocket } from "ws";

export const COMMAND = [process.execPath, fileURLToPath(new URL("../../command/jounce.mjs", import.meta.url))];
export const Kind = { HELLO: 1, PLAYERS: 2, INPUT: 3, REFUSED: 64, WELCOME: 65, ROSTER: 66, START: 67, TICKS: 68 };
const VERSION = 1;

/** Runs `jounce relay` on a free port. `stop` resolves to its exit status. */
export async function startRelay(words = [], [program, ...first] = COMMAND) {
  const child = spawn(program, [...first, "relay", "--port", "0", ...words], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  if (!/^ws:/.test(address)) throw new Error(`the relay did not start: ${address}`);
  async function stop(signal = "SIGKILL") {
    child.kill(signal);
    return (await ended)[0];
  }
  const measure = async () => (await fetch(address.replace("ws", "http"))).json();
  return { address, pid: child.pid, stop, measure };
}

export const number = (value) => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...number(value >>> 7)]);
export const blob = (bytes) => [...number(bytes.length), ...bytes];
const text = (letters) => blob(Buffer.from(letters));
const NO_U64 = Array(8).fill(0);

export class Reader {
  at = 1;
  constructor(bytes) {
    this.bytes = bytes;
  }
  number() {
    const byte = this.bytes[this.at++];
    return byte < 0x80 ? byte : (byte & 0x7f) + 0x80 * this.number();
  }
  text() {
    const size = this.number();
    return Buffer.from(this.bytes.subarray(this.at, (this.at += size))).toString();
  }
}

/** Emits a Reader under each message's kind, with whether it was a datagram; and a text's body under its heading. */
export class Client extends EventEmitter {
  /** What the relay's host said as it closed. */
  reason = "";

  constructor(address, options) {
    super();
    this.socket = new WebSocket(address, options).on("error", () => {});
    this.closed = new Promise((resolve) => this.socket.on("close", (code) => resolve(this.reason || code)));
    this.opened = new Promise((resolve) => this.socket.on("open", resolve));
    this.socket.on("message", (bytes, isBinary) => {
      if (isBinary) this.emit(bytes[0], new Reader(bytes), false);
      else this.emit(.../^(\w+)\n(.*)/s.exec(bytes).slice(1));
    });
    this.on("closing", (reason) => (this.reason = reason));
    this.on(Kind.REFUSED, (message) => (this.reason = message.text()));
  }

  send(bytes, asDatagram = false) {
    if (asDatagram) this.channel.sendMessageBinary(Buffer.from(bytes));
    else this.socket.send(Buffer.from(bytes));
  }

  /** Resolves to the event's first value, or rejects with why the link closed instead. */
  async next(event) {
    const refused = this.closed.then((reason) => Promise.reject(new Error(reason)));
    return (await Promise.race([once(this, event), refused]))[0];
  }

  /** With no code, it makes a room. Resolves to the room's code. */
  async join(code = "", { game = "test", seats = 4 } = {}) {
    const welcome = this.next(Kind.WELCOME);
    const hello = [Kind.HELLO, VERSION, ...text(game), seats, ...text(code), ...NO_U64, 0];
    this.opened.then(() => this.send(code ? hello : [...hello, ...text(""), ...NO_U64]));
    return (await welcome).text();
  }

  takeSeatAndGetReady() {
    this.send([Kind.PLAYERS, 1, 0, ...text("Tester"), ...blob([])]);
  }

  /** Resolves to the relay's answer, once the channel is open. */
  async openChannel() {
    const { PeerConnection } = await import("node-datachannel");
    this.connection = new PeerConnection("", { iceServers: [], bindAddress: "127.0.0.1", disableAutoNegotiation: true });
    this.channel = this.connection.createDataChannel("", { negotiated: true, id: 0, unordered: true, maxRetransmits: 0 });
    this.channel.onMessage((bytes) => this.emit(new Uint8Array(bytes)[0], new Reader(new Uint8Array(bytes)), true));
    const isOpen = new Promise((resolve) => this.channel.onOpen(resolve));
    this.connection.setLocalDescription("offer");
    this.socket.send(`offer\n${this.connection.localDescription().sdp}`);
    const answer = await this.next("answer");
    this.connection.setRemoteDescription(answer, "answer");
    await isOpen;
    return answer;
  }

  close() {
    this.channel?.close();
    this.connection?.close();
    this.socket.terminate();
  }
}
