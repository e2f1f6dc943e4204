// The packaged Clang, as Node runs it.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import v8 from "node:v8";
import { createBuilder } from "../build/builder.mjs";
import { Refusal } from "../errors.mjs";
import { replaceFile } from "../files.mjs";
import { readKit } from "../installation.mjs";

async function loadLlvm() {
  // Optimising Clang's own code would take longer than it saves.
  v8.setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
  return import("@yowasp/clang").catch((error) => {
    throw new Refusal(`the compiler could not be loaded; install the jounce package again. ${error.message}`);
  });
}

/**
 * Keeps results from one command to the next. It is safe to delete, and an entry that is damaged is made again.
 * @param {string} folder
 * @returns {import("../build/builder.mjs").Cache}
 */
function diskCache(folder) {
  const inMemory = new Map();
  /** @param {string} step */
  const fileFor = (step) => path.join(folder, createHash("sha256").update(step).digest("hex").slice(0, 16));
  return {
    get(step) {
      try {
        return inMemory.get(step) ?? v8.deserialize(fs.readFileSync(fileFor(step)));
      } catch {
        return undefined;
      }
    },
    set(step, entry) {
      inMemory.set(step, entry);
      replaceFile(fileFor(step), v8.serialize(entry));
    },
  };
}

/** @param {string} [cacheFolder] */
export function createPackagedBuilder(cacheFolder) {
  return createBuilder({ kit: readKit(), loadLlvm, cache: cacheFolder ? diskCache(cacheFolder) : undefined });
}
