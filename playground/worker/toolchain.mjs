// Downloads the kit and the compiler, piece by piece, and keeps them in IndexedDB.
//
// A piece is stored under its address, which holds its digest, and only once gzip's checksum has
// passed. So versions never mix, and a second try fetches only what the first one lacked.
/* global TOOLCHAIN */
import { createStore, delMany, get, keys, set } from "idb-keyval";

const LONGEST_SILENCE_MS = 30_000;
const RETRY_DELAY_MS = 1000;

const store = createStore("jounce-playground-compiler", "pieces");
const allPieces = Object.values(TOOLCHAIN).flat();

export class DownloadError extends Error {}

/** The cache only saves time, and the page says when storage is blocked or full. */
function withoutCache() {
  return undefined;
}

/** @param {ArrayBuffer} gzipped */
function gunzip(gzipped) {
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/**
 * @param {Piece} piece
 * @param {(size: number) => void} onBytes
 */
async function download({ address }, onBytes) {
  const stalled = new AbortController();
  const giveUp = () => stalled.abort(new Error("the server stopped answering"));
  let watchdog = setTimeout(giveUp, LONGEST_SILENCE_MS);
  try {
    const response = await fetch(address, { signal: stalled.signal, cache: "no-store" });
    if (response.status === 404) {
      throw new Error("HTTP 404. If the playground has been updated, reload this page");
    }
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value);
      onBytes(chunk.value.length);
      clearTimeout(watchdog);
      watchdog = setTimeout(giveUp, LONGEST_SILENCE_MS);
    }
    return await new Blob(chunks).arrayBuffer();
  } catch (error) {
    const isNetwork = error instanceof TypeError;
    const cause = isNetwork ? "the connection failed" : /** @type {Error} */ (error).message;
    throw new DownloadError(`${address}: ${cause}.`);
  } finally {
    clearTimeout(watchdog);
  }
}

/** @param {Piece} piece */
async function readCached({ address }) {
  const gzipped = await get(address, store);
  return gzipped ? gunzip(gzipped) : undefined;
}

/**
 * @param {Piece} piece
 * @param {ArrayBuffer} gzipped
 */
async function writeCached({ address }, gzipped) {
  await set(address, gzipped, store);
}

async function forgetOtherVersions() {
  const current = new Set(allPieces.map((piece) => piece.address));
  const stale = (await keys(store)).filter((address) => !current.has(String(address)));
  await delMany(stale, store);
}

/** @param {(progress: Progress) => void} onProgress Called only while something is downloading. */
export function createToolchain(onProgress) {
  const progress = { done: 0, total: allPieces.reduce((sum, piece) => sum + piece.size, 0) };
  const tidied = forgetOtherVersions().catch(withoutCache);

  /** @param {Piece} piece */
  async function fetchPiece(piece) {
    let received = 0;
    try {
      const gzipped = await download(piece, (size) => {
        received += size;
        progress.done += size;
        onProgress(progress);
      });
      const bytes = await gunzip(gzipped).catch(() => {
        throw new DownloadError(`${piece.address}: it arrived damaged.`);
      });
      await writeCached(piece, gzipped).catch(withoutCache);
      return bytes;
    } catch (error) {
      progress.done -= received;
      throw error;
    }
  }

  /** @param {Piece} piece */
  async function loadPiece(piece) {
    await tidied;
    const cached = await readCached(piece).catch(withoutCache);
    if (cached) {
      progress.done += piece.size;
      return cached;
    }
    return fetchPiece(piece).catch(async () => {
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
      return fetchPiece(piece);
    });
  }

  /** @param {string} name */
  async function loadFile(name) {
    const parts = [];
    for (const piece of TOOLCHAIN[name]) parts.push(await loadPiece(piece));
    const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0));
    let offset = 0;
    for (const part of parts) {
      bytes.set(new Uint8Array(part), offset);
      offset += part.byteLength;
    }
    return bytes;
  }

  return { loadFile };
}
