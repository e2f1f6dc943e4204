// Some rooms' worth of players, as a process that bench/relay.mjs forks. Each message that it is sent, it
// answers with what it has counted since the last.
import { blob, Client, Kind, number } from "../tests/relay/client.mjs";

const [ADDRESS, TRANSPORT, ROOMS, PLAYERS] = process.argv.slice(2);
const TICK_MS = 1000 / 60;
/** A player changes their input this often. As a game does, they send each change at once, and something on every other tick. */
const CHANGE_EVERY_TICKS = 6;
const MOST_CHANGES_AT_ONCE = 64;
const CHANGE = blob([1, 2, 3, 4]);

const newTally = () => ({ turns: 0, messages: 0, roundTrips: [], lateness: [] });
let tally = newTally();

class Player extends Client {
  #tick = Math.floor(Math.random() * CHANGE_EVERY_TICKS);
  #firstClock = 0;
  #confirmed = 0;
  #logSize = 0;
  #sentChanges = 0;
  #receivedChanges = 0;

  constructor() {
    super(ADDRESS, { generateMask: () => {} });
    this.on(Kind.START, (message) => (this.#firstClock = message.number()));
    this.on(Kind.TICKS, (message) => this.#readTicks(message));
  }

  #readTicks(message) {
    const [sentMs, arrivedMs, heldMs, received, , confirmed, offset] = Array.from({ length: 7 }, () => message.number());
    this.#receivedChanges = Math.max(this.#receivedChanges, received);
    if (offset <= this.#logSize) this.#logSize = Math.max(this.#logSize, offset + message.bytes.length - message.at);
    tally.messages++;
    if (confirmed <= this.#confirmed + 1) return;
    this.#confirmed = confirmed - 1;
    tally.roundTrips.push(performance.now() - sentMs - heldMs);
    tally.lateness.push(arrivedMs + heldMs - (this.#firstClock + this.#confirmed) * TICK_MS);
  }

  play() {
    tally.turns++;
    const changes = ++this.#tick % CHANGE_EVERY_TICKS === 0 && this.#confirmed > 0;
    if (changes) this.#sentChanges++;
    else if (this.#tick % 2 !== 0) return;
    const asDatagram = Boolean(this.channel);
    const input = [Kind.INPUT, Number(asDatagram), ...[Math.floor(performance.now()), 0, this.#logSize, this.#receivedChanges].flatMap(number)];
    const waiting = Math.min(this.#sentChanges - this.#receivedChanges, MOST_CHANGES_AT_ONCE);
    for (let i = 0; i < waiting; i++) input.push(...number(this.#confirmed + 2), 0, ...CHANGE);
    this.send(input, asDatagram);
    tally.messages++;
  }
}

const players = [];
for (let code; players.length < PLAYERS * ROOMS; ) {
  const player = new Player();
  code = await player.join(players.length % PLAYERS === 0 ? "" : code);
  if (TRANSPORT === "data channels") await player.openChannel();
  players.push(player);
}
for (const player of players) player.takeSeatAndGetReady();

// Players take turns, evenly through each tick. Any whose turn has been missed skip it.
const turnNow = () => Math.floor((performance.now() / TICK_MS) * players.length);
let turn = turnNow();
setInterval(() => {
  const last = turnNow();
  for (turn = Math.max(turn, last - players.length); turn < last; turn++) players[turn % players.length].play();
}, 4);

process.on("message", () => {
  process.send(tally);
  tally = newTally();
});
process.on("disconnect", () => process.exit());
process.send("playing");
