// `jounce run` as a page, which with --watch follows each build.
import fs from "node:fs";
import { writeGameFlags } from "../arguments.mjs";
import { digestAll, escapeHtml, fileIn, toBytes, toText } from "../build/bytes.mjs";
import { Refusal } from "../errors.mjs";
import { replaceFile } from "../files.mjs";
import { openProject } from "../project.mjs";
import { lastTickOf } from "../replays.mjs";
import { rebuildOnChange } from "../watch.mjs";
import { withScripts } from "./scripts.mjs";
import { announce, serve } from "./server.mjs";

/** @typedef {ReturnType<typeof import("../arguments.mjs").readGameFlags>} Flags */

const PASSED_ON = ["scene", "seed", "quality", "paused", "monkey", "check", "record", "hash-every", "players", "relay", "room", "name", "spectate"];
const CARRIED_OUT = ["replay", "resume", "seek"];

/**
 * @param {Flags} flags
 * @returns {JounceRequest}
 */
function readRequest(flags) {
  const refused = [...flags.keys()].find((name) => ![...PASSED_ON, ...CARRIED_OUT].includes(name));
  if (refused) {
    const taken = [...PASSED_ON, ...CARRIED_OUT].map((name) => `--${name}`).join(" ");
    throw new Refusal(`a page does not take --${refused}; it takes ${taken}. For the others, leave out --web and add --headless`);
  }
  const seek = flags.get("seek") ?? "0";
  if (!/^\d{1,8}$/.test(seek)) throw new Refusal(`--seek takes a tick, not "${seek}"`);
  const file = flags.get("resume") ?? flags.get("replay");
  const replay = file === undefined ? undefined : toText(fs.readFileSync(file));
  return {
    flags: writeGameFlags(new Map([...flags].filter(([name]) => PASSED_ON.includes(name)))),
    replay: flags.has("resume") ? replay?.replace(/^\s*\d+\s+(hash|expect)\b.*$/gim, "") : replay,
    seek: flags.has("resume") ? lastTickOf(replay) : Number(seek),
    records: flags.has("record"),
  };
}

/**
 * Stands in for the game until it first builds.
 * @param {string} errors
 */
const waitingPage = (errors) => `<!doctype html>
<meta charset="utf-8"><meta name="viewport" content="width=device-width"><meta http-equiv="refresh" content="1">
<title>The game does not build yet</title>
<body style="background: #14233c; color: #fff"><pre id="build-errors" style="white-space: pre-wrap">${escapeHtml(errors)}</pre>`;

/**
 * Returns a function that writes what a page has recorded. Only the longest is kept, so that neither a
 * reload nor a second tab costs the author a run.
 * @param {string} file
 */
function recorder(file) {
  let longest = -1;
  /** @param {Buffer} recording */
  return (recording) => {
    const ticks = lastTickOf(recording.toString());
    if (ticks <= longest) return;
    replaceFile(file, recording);
    longest = ticks;
  };
}

/** @param {{flags: Flags, watching: boolean, port?: number, onNetwork: boolean}} options */
export async function playAsPage({ flags, watching, port, onNetwork }) {
  const request = readRequest(flags);
  const recordFile = flags.get("record");
  if (recordFile && onNetwork) throw new Refusal("with --host, anyone on the network could write the --record file; choose one");
  const record = recordFile ? recorder(recordFile) : undefined;
  const project = await openProject();
  const status = { build: "", errors: "" };
  /** @type {import("../build/bytes.mjs").Files | undefined} */
  let page;

  /** @param {import("../project.mjs").Page} built */
  async function show({ files }) {
    const build = await digestAll([...files.values()]);
    page = withScripts(files, watching ? ["flags.js", "moment.js", "watch.js"] : ["flags.js"], request);
    const tags = `<meta name="jounce-build" content="${build}">\n<meta name="jounce-relay" content="/">\n`;
    page.set("index.html", toBytes(toText(fileIn(page, "index.html")).replace("</head>", `${tags}</head>`)));
    status.build = build;
  }

  /** @type {import("./server.mjs").Responder} */
  async function respond(name, posted) {
    if (name === "watch.json") return JSON.stringify(status);
    if (!page) return name === "index.html" ? waitingPage(status.errors) : undefined;
    if (!posted) return page.get(name);
    if (name === "trace") return (await project.explainTrap(fileIn(page, "game.wasm"), posted.toString())) || undefined;
    if (name !== "recording" || !record) return undefined;
    record(posted);
    return "";
  }

  /** @type {Promise<import("./server.mjs").Relay> | undefined} */
  let relay;
  // Only a game that asks for it loads the relay. On one machine or one network, WebSockets are enough.
  const findRelay = () => (relay ??= import("../relay/relay.mjs").then(({ createRelay, DEFAULTS }) => createRelay(DEFAULTS)));
  const start = async () => announce(await serve(respond, { port, onNetwork, findRelay }), "The game");
  if (!watching) {
    const built = await project.buildPage("development");
    process.stderr.write(built.messages);
    await show(built);
    await start();
    if (recordFile) console.log(`${recordFile} is written as you play.`);
    return 0;
  }
  await project.checkTools();
  let isServing = false;
  for await (const { product, errors } of rebuildOnChange(project.folder, () => project.buildPage("development"))) {
    if (product) await show(product);
    status.errors = errors;
    if (!isServing) await start();
    isServing = true;
  }
  return 0;
}
