#!/usr/bin/env node
// The `jounce` command: finds the subcommand, and turns failures into messages and exit statuses.
import { suggest } from "./arguments.mjs";
import { BuildError, Refusal } from "./errors.mjs";
import { version } from "./installation.mjs";

/** Each is in commands/NAME.mjs, whose `main` takes the words after the name and returns the exit status. */
const COMMANDS = new Map([
  ["new", `NAME [--template NAME] [--title TEXT]
    Makes a folder with a game that already runs, and its tests. It never overwrites.`],
  ["run", `[--web] [--watch] [--port N] [--host] [-- GAME'S FLAGS]
    Builds the game and plays it: as a page on 127.0.0.1, or with the SDK and no --web, in a window.
    With --watch, each save rebuilds it and brings it back to the same tick. With --host, a phone
    on the same network can open the page too.`],
  ["test", `[--web]
    Runs the game's C tests, replays and audits: as wasm, or with the SDK natively, and there --web
    repeats the replays as wasm.`],
  ["export", `[--single-file | --desktop [--target linux|windows]]
    Puts in export/ a folder and a zip for any static host; or one HTML file that needs no
    server; or a folder and a zip for Windows or, with the SDK, for Linux.`],
  ["relay", `[--port N] [--listen ADDRESS] [--name NAME] [--public-address IP] [--udp-port N | --no-udp]
            [--max-rooms N] [--max-connections N] [--max-per-address N] [--max-channels N]
            [--trust-proxy IP]
    Runs the server through which any game plays online, by default on port 7400 of 127.0.0.1,
    and prints its ws:// address. \`jounce run\` has one built in. See docs/relay.md.`],
  ["context", `[TOPIC] [--template NAME]
    Prints the conventions, the core of the API and a game, for a coding assistant; or a topic: a
    header, a page of the manual, a name in the API or words to search for; or a template's files.`],
  ["mcp", `[--game FOLDER] [TOOL [OPTIONS]]
    Lets an assistant build, play, see and test the game, over standard input and output. With a
    TOOL, it calls only that one; \`jounce mcp tools\` lists them.`],
  ["reference", `[INCLUDE_FOLDER]
    Prints the API as Markdown.`],
  ["compare", `REPLAY BUILD BUILD
    Plays a replay on two builds of a game, and names the first tick, object and field that
    differ. A BUILD is a program, such as build/bin/jelly, or a headless wasm build, such
    as build/wasm/jelly.js or, from the npm package, build/jelly.wasm.`],
  ["inspect", `MODEL [--json] [--animation INDEX --time SECONDS] [--root FOLDER]
    Prints the triangles, bounds and animations of a .glb or .gltf model, at rest or at a
    moment of one animation. The model may name files in its own folder or below, or with
    --root, anywhere in that FOLDER.`],
  ["view", `MODEL [--animation NAME] [--time SECONDS] [--yaw DEGREES] [--pitch DEGREES]
            [--screenshot FILE.png] [--size WxH] [--quality low|high] [--root FOLDER]
    Shows such a model as a game would, so that you can turn it and pick an animation; or with
    --screenshot, draws it into a file.`],
]);

const HELP = `usage: jounce COMMAND, jounce [COMMAND] --help, or jounce --version

${Array.from(COMMANDS, ([name, usage]) => `jounce ${name} ${usage}\n`).join("")}
Exit status: 0; 1 if a build, a test or a comparison failed; 2 for bad usage, a bad
file or a missing tool.`;

/** @param {string} word */
const asksForHelp = (word) => word === "--help" || word === "-h";

/**
 * @param {string[]} words
 * @returns {Promise<number>}
 */
async function main([name, ...words]) {
  if (name === undefined) {
    console.error(HELP);
    return 2;
  }
  const ownWords = words.slice(0, words.includes("--") ? words.indexOf("--") : undefined);
  if (asksForHelp(name) || name === "help") console.log(HELP);
  else if (name === "--version") console.log(`jounce ${version}`);
  else if (!COMMANDS.has(name)) throw new Refusal(`unknown command "${name}"; ${suggest(name, [...COMMANDS.keys()])}`);
  else if (ownWords.some(asksForHelp)) console.log(`usage: jounce ${name} ${COMMANDS.get(name)}`);
  else return (await import(`./commands/${name}.mjs`)).main(words);
  return 0;
}

/** @param {unknown} error */
function report(error) {
  if (error instanceof BuildError) {
    console.error(`${error.message.trimEnd()}\njounce: the build failed`);
    return 1;
  }
  const isExpected = error instanceof Refusal || (error instanceof Error && "syscall" in error);
  console.error("jounce:", isExpected ? error.message : error);
  return 2;
}

process.stdout.on("error", (error) => {
  if (error.code !== "EPIPE") console.error("jounce: the output could not be written:", error.message);
  process.exit(2);
});
if (parseInt(process.versions.node) < 20) process.exit(report(new Refusal(`this needs Node 20 or later, not ${process.version}`)));
process.exitCode = await main(process.argv.slice(2)).catch(report);
