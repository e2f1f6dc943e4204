// `jounce relay`: the server through which games play online.
import { once } from "node:events";
import { isIP } from "node:net";
import { readArguments, readNumber, readPort } from "../arguments.mjs";
import { Refusal } from "../errors.mjs";
import { DEFAULTS } from "../relay/relay.mjs";
import { serveRelay } from "../relay/server.mjs";

const DEFAULT_PORT = 7400;
const MOST = 100_000;
const LIMITS = ["max-rooms", "max-connections", "max-per-address", "max-channels"];
const SETTINGS = ["port", "listen", "name", "public-address", "udp-port", "trust-proxy", ...LIMITS];

/**
 * @param {string} option
 * @param {string | undefined} text
 */
function readAddresses(option, text) {
  const addresses = text?.split(",").map((address) => address.trim()) ?? [];
  const bad = addresses.find((address) => !isIP(address));
  if (bad !== undefined) throw new Refusal(`--${option} takes IP addresses, with commas between them, not "${bad}"`);
  return addresses;
}

/** @param {string[]} words */
export async function main(words) {
  const { given, values } = readArguments(words, { switches: ["no-udp"], settings: SETTINGS });
  const name = values.name ?? DEFAULTS.name;
  if (!/^[a-z\d]{1,8}$/i.test(name) || /^new$/i.test(name)) {
    throw new Refusal(`--name takes 1 to 8 letters and digits, other than "new", not "${name}"`);
  }
  const needless = ["public-address", "udp-port"].find((option) => given.has(option) && given.has("no-udp"));
  if (needless) throw new Refusal(`choose one of --${needless} and --no-udp`);
  /** @param {string} option */
  const count = (option) => readNumber(option, values[option], 1, MOST);
  const settings = {
    name,
    maxRooms: count("max-rooms") ?? DEFAULTS.maxRooms,
    maxConnections: count("max-connections") ?? DEFAULTS.maxConnections,
    maxPerAddress: count("max-per-address") ?? DEFAULTS.maxPerAddress,
    maxChannels: count("max-channels") ?? DEFAULTS.maxChannels,
    proxies: readAddresses("trust-proxy", values["trust-proxy"]),
  };
  const udp = { port: readNumber("udp-port", values["udp-port"], 1, 65535), publicAddresses: readAddresses("public-address", values["public-address"]) };
  const where = { listen: values.listen ?? "127.0.0.1", port: readPort(values.port) ?? DEFAULT_PORT };

  const stopping = Promise.race(["SIGINT", "SIGTERM"].map((signal) => once(process, signal)));
  const relay = await serveRelay(settings, { ...where, udp: given.has("no-udp") ? undefined : udp });
  const datagrams = relay.udpPort ? `with datagrams on UDP port ${relay.udpPort}` : "with no datagrams";
  console.log(`${relay.address}\nRelay ${name} is there, ${datagrams}, until you press Ctrl+C.`);
  await stopping;
  await relay.close();
  process.exit(0); // The data channels' threads would keep Node running.
}
