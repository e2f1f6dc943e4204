// node bench/relay.mjs [SECONDS [ROOMS ROOMS_ON_DATA_CHANNELS]]: one `jounce relay`, held to one core, with
// rooms of 4 players on loopback sockets. It needs Linux, and two cores.
import { fork } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { COMMAND, startRelay } from "../tests/relay/client.mjs";

const [SECONDS = 60, ...CHOSEN_LOAD] = process.argv.slice(2).map(Number);
const LOADS = CHOSEN_LOAD.length > 0 ? [CHOSEN_LOAD] : [[200, 0], [200, 100], [200, 200]];
const PLAYERS = 4;
/** libdatachannel polls all of a process's sockets for each packet, so one process cannot be 800 clients. */
const ROOMS_IN_A_PROCESS = 25;
const TICKS_PER_SECOND = 60;
const WARM_UP_MS = 10_000;
/** Memory is read after each of this many parts of the run. */
const PARTS = 5;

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

async function answerFrom(child) {
  const ended = once(child, "exit").then(() => Promise.reject(new Error("a process of players has ended")));
  return (await Promise.race([once(child, "message"), ended]))[0];
}

function collectTallies(children) {
  for (const child of children) child.send("report");
  return Promise.all(children.map(answerFrom));
}

async function measure(rooms, roomsOnChannels) {
  const onOneCore = ["taskset", "--cpu-list", String(availableParallelism() - 1), ...COMMAND];
  const limits = ["--max-rooms", rooms, "--max-per-address", PLAYERS * rooms, "--max-channels", PLAYERS * rooms];
  const relay = await startRelay(limits.map(String), onOneCore);
  const onOtherCores = { execPath: "taskset", execArgv: ["--cpu-list", `0-${availableParallelism() - 2}`, process.execPath] };
  const children = [];
  try {
    for (let made = 0; made < rooms; made += ROOMS_IN_A_PROCESS) {
      const transport = made < roomsOnChannels ? "data channels" : "WebSockets";
      const words = [relay.address, transport, Math.min(rooms - made, ROOMS_IN_A_PROCESS), PLAYERS].map(String);
      children.push(fork(new URL("relay-players.mjs", import.meta.url), words, onOtherCores));
    }
    await Promise.all(children.map(answerFrom));
    await sleep(WARM_UP_MS);
    await collectTallies(children);
    const samples = [usageOf(relay.pid)];
    for (let part = 0; part < PARTS; part++) samples.push(await sleep((SECONDS * 1000) / PARTS).then(() => usageOf(relay.pid)));
    const tallies = await collectTallies(children);
    const all = (name) => tallies.flatMap((tally) => tally[name]);
    const [first, last] = [samples[0], samples.at(-1)];
    const seconds = (last.at - first.at) / 1000;
    const perSecond = (name) => all(name).reduce((a, b) => a + b) / seconds;
    const { connections, log_bytes, with_datagrams } = await relay.measure();
    if (connections !== PLAYERS * rooms) throw new Error(`only ${connections} players are left`);
    return [
      rooms,
      with_datagrams,
      `${Math.round((last.cpuMs - first.cpuMs) / seconds / 10)}%`,
      `${Math.round((100 * perSecond("turns")) / TICKS_PER_SECOND / connections)}%`,
      Math.round(perSecond("messages")),
      percentiles(all("roundTrips")),
      percentiles(all("lateness")),
      samples.map((sample) => sample.megabytes).join(", "),
      (log_bytes / 1e6).toFixed(1),
      loadavg()[0].toFixed(1),
    ];
  } finally {
    for (const child of children) child.kill();
    await relay.stop();
  }
}

const row = (cells) => console.log(`| ${cells.join(" | ")} |`);
const heads = ["Rooms of 4", "Players on data channels", "Of one core", "Of the players' input, sent", "Messages a second", "Round trip, ms (median / 99%)", "A tick is sent late by, ms", "Memory through the run, MB", "Of which logs", "Load"];
row(heads);
row(heads.map(() => "---"));
for (const [rooms, roomsOnChannels = 0] of LOADS) row(await measure(rooms, roomsOnChannels));
