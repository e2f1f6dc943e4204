// The examples and games that the playground offers, from the zip that site/examples.mjs makes.
/* global SITE */
import { unzipSync } from "fflate";
import { fromBytes } from "./files.mjs";

/** @import { Bytes, Files } from "./files.mjs" */
/** @typedef {ExampleCard & {files: Files}} Example */

/** @returns {Promise<Map<string, Example>>} By name. */
export async function loadExamples() {
  const response = await fetch(SITE.examplesZip);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const entries = Object.entries(unzipSync(new Uint8Array(await response.arrayBuffer())));

  const examples = new Map();
  for (const card of SITE.examples) {
    const files = new Map();
    for (const [entry, bytes] of entries) {
      if (!entry.startsWith(`${card.name}/`)) continue;
      const path = entry.slice(card.name.length + 1);
      files.set(path, fromBytes(path, /** @type {Bytes} */ (bytes)));
    }
    examples.set(card.name, { ...card, files });
  }
  return examples;
}
