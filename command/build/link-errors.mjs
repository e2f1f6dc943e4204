// The linker names objects and symbols. This rewrites its errors to name lines, and say what to do.
import { escapeRegExp, toText } from "./bytes.mjs";

/**
 * Where a source last mentions a symbol, which is more often its use than its declaration.
 * @param {import("./project.mjs").Game} game
 * @param {string} source
 * @param {string} symbol
 */
export function locate(game, source, symbol) {
  const pattern = new RegExp(`\\b${escapeRegExp(symbol)}\\b`);
  const lines = toText(game.files.get(source) ?? new Uint8Array()).split("\n");
  const index = lines.findLastIndex((line) => pattern.test(line));
  return index < 0 ? `${source}:1:1` : `${source}:${index + 1}:${lines[index].search(pattern) + 1}`;
}

/**
 * @param {string} messages
 * @param {import("./project.mjs").Game} game
 */
export function explainLinkErrors(messages, game) {
  if (/undefined symbol: jn_main_game\b/.test(messages)) {
    return `${game.sources[0]}:1:1: error: no file of the game has JN_GAME(name, ...)\n`;
  }
  const explained = messages
    .replace(/^.*?error: (.*): undefined symbol: (\S+)$/gm, (whole, source, symbol) => {
      if (!game.files.has(source)) return whole;
      const advice = "Check its spelling, that it is not static, and that CMakeLists.txt lists its file";
      return `${locate(game, source, symbol)}: error: ${symbol} is defined nowhere. ${advice}`;
    })
    .replace(/^.*?error: duplicate symbol: (\S+)\n>>> defined in (.*)\n>>> defined in (.*)$/gm, (whole, symbol, ...places) => {
      const [own, other] = game.files.has(places[1]) ? [places[1], places[0]] : places;
      if (!game.files.has(own)) return whole;
      return `${locate(game, own, symbol)}: error: ${symbol} is defined in ${other} too. Rename one, or make it static`;
    })
    .replace(/^.*?signature mismatch: (\S+)\n>>> defined as .* in (.*)\n>>> defined as .* in (.*)$/gm, (whole, symbol, ...places) => {
      const [own, other] = game.files.has(places[0]) ? places : [places[1], places[0]];
      if (!game.files.has(own)) return whole;
      return `${locate(game, own, symbol)}: error: ${symbol} has other parameters or another result in ${other}`;
    });
  return `${[...new Set(explained.split("\n"))].join("\n").trim()}\n`;
}
