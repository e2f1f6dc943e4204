// node bench/relay.mjs [ROOMS [SECONDS]]: one `jounce relay`, held to one core, with rooms of 4 players on
// loopback sockets; first over WebSockets, and then over data channels. Linux only.
import fs from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { blob, Client, COMMAND, Kind, number, startRelay } from "../tests/relay/client.mjs";

const [ROOMS = 200, SECONDS = 60] = process.argv.slice(2).map(Number);
const TRANSPORTS = process.env.JOUNCE_TRANSPORT?.split(",") ?? ["WebSockets", "data channels"];
const PLAYERS = 4;
const TICK_MS = 1000 / 60;
const WARM_UP_MS = 5000;
/** A player changes their input this often. As a game does, they send each change at once, and something on every other tick. */
const CHANGE_EVERY_TICKS = 6;
const CHANGE = blob([1, 2, 3, 4]);

class Player extends Client {
  #tick = Math.floor(Math.random() * CHANGE_EVERY_TICKS);
  #firstClock = 0;
  #confirmed = 0;
  #logSize = 0;
  #sentChanges = 0;
  #receivedChanges = 0;

  constructor(address, tally) {
    super(address, { generateMask: () => {} });
    this.on(Kind.START, (message) => (this.#firstClock = message.number()));
    this.on(Kind.TICKS, (message) => this.#readTicks(message, tally));
  }

  #readTicks(message, tally) {
    const [sentMs, arrivedMs, heldMs, received, , confirmed, offset] = Array.from({ length: 7 }, () => message.number());
    this.#receivedChanges = Math.max(this.#receivedChanges, received);
    if (offset <= this.#logSize) this.#logSize = Math.max(this.#logSize, offset + message.bytes.length - message.at);
    tally.messages++;
    if (confirmed <= this.#confirmed + 1) return;
    this.#confirmed = confirmed - 1;
    tally.roundTrips.push(performance.now() - sentMs - heldMs);
    tally.lateness.push(arrivedMs + heldMs - (this.#firstClock + this.#confirmed) * TICK_MS);
  }

  play(tally) {
    const changes = ++this.#tick % CHANGE_EVERY_TICKS === 0 && this.#confirmed > 0;
    if (changes) this.#sentChanges++;
    else if (this.#tick % 2 !== 0) return;
    const asDatagram = Boolean(this.channel);
    const input = [Kind.INPUT, Number(asDatagram), ...[Math.floor(performance.now()), 0, this.#logSize, this.#receivedChanges].flatMap(number)];
    for (let i = this.#receivedChanges; i < this.#sentChanges; i++) input.push(...number(this.#confirmed + 2), 0, ...CHANGE);
    this.send(input, asDatagram);
    tally.messages++;
  }
}

function usageOf(pid) {
  const CLOCK_TICK_MS = 10;
  const [user, system] = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13).map(Number);
  const kilobytes = Number(/VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
  return { at: performance.now(), cpuMs: (user + system) * CLOCK_TICK_MS, megabytes: Math.round(kilobytes / 1000) };
}

function percentiles(values) {
  const sorted = Float32Array.from(values).sort();
  return [0.5, 0.99].map((share) => Math.round(sorted[Math.floor(share * sorted.length)])).join(" / ");
}

async function measure(transport) {
  const onOneCore = ["taskset", "--cpu-list", String(availableParallelism() - 1), ...COMMAND];
  const relay = await startRelay(["--max-rooms", ROOMS, "--max-per-address", PLAYERS * ROOMS].map(String), onOneCore);
  const tally = { messages: 0, roundTrips: [], lateness: [] };
  const players = [];
  let timer;
  try {
    for (let code; players.length < PLAYERS * ROOMS; ) {
      const player = new Player(relay.address, tally);
      code = await player.join(players.length % PLAYERS === 0 ? "" : code);
      if (transport === "data channels") await player.openChannel();
      players.push(player);
    }
    for (const player of players) player.takeSeatAndGetReady();
    // Players take turns, evenly through each tick. Any whose turn has been missed skip it.
    const turnNow = () => Math.floor((performance.now() / TICK_MS) * players.length);
    let turn = turnNow();
    timer = setInterval(() => {
      const last = turnNow();
      for (turn = Math.max(turn, last - players.length); turn < last; turn++) players[turn % players.length].play(tally);
    }, 2);

    await sleep(WARM_UP_MS);
    Object.assign(tally, { messages: 0, roundTrips: [], lateness: [] });
    const samples = [usageOf(relay.pid)];
    for (let third = 0; third < 3; third++) samples.push(await sleep((SECONDS * 1000) / 3).then(() => usageOf(relay.pid)));
    const [first, last] = [samples[0], samples.at(-1)];
    const elapsedMs = last.at - first.at;
    const { connections, log_bytes } = await relay.measure();
    if (connections !== players.length) throw new Error(`only ${connections} players are left: ${players.find((player) => player.reason)?.reason}`);
    return [
      `${ROOMS} rooms, ${transport}`,
      `${Math.round((100 * (last.cpuMs - first.cpuMs)) / elapsedMs)}%`,
      Math.round((1000 * tally.messages) / elapsedMs),
      percentiles(tally.roundTrips),
      percentiles(tally.lateness),
      samples.map((sample) => sample.megabytes).join(", "),
      (log_bytes / 1e6).toFixed(1),
      loadavg()[0].toFixed(1),
    ];
  } finally {
    clearInterval(timer);
    for (const player of players) player.close();
    await relay.stop();
  }
}

const row = (cells) => console.log(`| ${cells.join(" | ")} |`);
const heads = ["Relay", "Of one core", "Messages a second", "Round trip, ms (median / 99%)", "A tick is sent late by, ms", "Memory through the run, MB", "Of which logs", "Load"];
row(heads);
row(heads.map(() => "---"));
for (const transport of TRANSPORTS) row(await measure(transport));
process.exit(); // The data channels' threads would keep Node running.
