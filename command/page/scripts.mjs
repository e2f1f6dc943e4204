// Adds the command's own scripts to a development page.
import fs from "node:fs";
import { fileIn, toBytes, toText } from "../build/bytes.mjs";
import { sharedPath } from "../installation.mjs";

/** @param {string} name One of browser/ beside this file, or else of the engine's page. */
function readScript(name) {
  const own = new URL(`browser/${name}`, import.meta.url);
  return fs.readFileSync(fs.existsSync(own) ? own : sharedPath(`kit/page/${name}`));
}

/**
 * The scripts go ahead of the page's own.
 * @param {import("../build/bytes.mjs").Files} files
 * @param {string[]} names
 * @param {JounceRequest} request What browser/types.d.ts describes.
 */
export function withScripts(files, names, request) {
  const page = new Map(files).set("request.js", toBytes(`const jnRequest = ${JSON.stringify(request)};\n`));
  for (const name of names) page.set(name, readScript(name));
  const tags = ["request.js", ...names].map((name) => `<script src="${name}"></script>\n`).join("");
  return page.set("index.html", toBytes(toText(fileIn(files, "index.html")).replace("<script", `${tags}<script`)));
}
