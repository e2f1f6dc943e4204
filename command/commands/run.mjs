// `jounce run`: builds the game and plays it, in a window, as a page or headless.
import { readArguments, readGameFlags, readPort, splitOffGameFlags } from "../arguments.mjs";
import { Refusal } from "../errors.mjs";
import { isSdk } from "../installation.mjs";

const FLAGS_THAT_DRAW_NOTHING = ["headless", "screenshot", "restamp", "search", "shrink", "netsim", "help", "h"];

/** @param {string[]} words */
export async function main(words) {
  const { own, flags } = splitOffGameFlags(words);
  const { given, values } = readArguments(own, { switches: ["web", "watch", "host"], settings: ["port"] });
  const [port, watching] = [readPort(values.port), given.has("watch")];
  const gameFlags = readGameFlags(flags);
  if (watching && gameFlags.has("record")) throw new Refusal("--watch makes its own recording; leave out --record");

  const isHeadless = FLAGS_THAT_DRAW_NOTHING.some((flag) => gameFlags.has(flag));
  if (given.has("web") || (!isSdk && !isHeadless)) {
    const { playAsPage } = await import("../page/play.mjs");
    return playAsPage({ flags: gameFlags, watching, port, onNetwork: given.has("host") });
  }
  const misplaced = ["port", "host"].find((option) => given.has(option));
  if (misplaced) throw new Refusal(`--${misplaced} needs --web`);
  if (isSdk) return (await import("../cmake/window.mjs")).playNatively(flags, watching);
  return (await import("../packaged/headless.mjs")).playHeadless(flags, watching);
}
