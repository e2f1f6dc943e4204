// The site's folder. Every file but the page and the licences has a digest of its content in its
// name, so that no cache can mix two versions.
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

/** Before compression. Some hosts refuse files of over 25 MB, and a failed download loses one piece. */
const PIECE_BYTES = 16_000_000;

/**
 * @param {string} name
 * @param {Uint8Array | string} content
 */
function withDigest(name, content) {
  const digest = createHash("sha256").update(content).digest("hex").slice(0, 12);
  return name.replace(/\.\w+$/, (ending) => `-${digest}${ending}`);
}

/** @param {string} folder */
export function openSiteFolder(folder) {
  const wanted = new Set();
  mkdirSync(folder, { recursive: true });

  /**
   * @param {string} name
   * @param {Uint8Array | string} content
   */
  function write(name, content) {
    const partial = path.join(folder, "partial");
    writeFileSync(partial, content);
    renameSync(partial, path.join(folder, name));
    wanted.add(name);
    return name;
  }

  /**
   * The pieces end in ".bin", since some hosts unpack a ".gz" on its way.
   * @param {string} name
   * @param {Uint8Array} bytes
   * @returns {Piece[]}
   */
  function addInPieces(name, bytes) {
    const pieces = [];
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
      const part = bytes.subarray(start, start + PIECE_BYTES);
      const address = withDigest(`${path.parse(name).name}-${pieces.length}.bin`, part);
      const file = path.join(folder, address);
      if (!existsSync(file)) write(address, gzipSync(part, { level: 9 }));
      wanted.add(address);
      pieces.push({ address, size: statSync(file).size });
    }
    return pieces;
  }

  return {
    write,
    addInPieces,

    /**
     * @param {string} name
     * @param {Uint8Array | string} content
     * @returns {string} Its address.
     */
    add: (name, content) => write(withDigest(name, content), content),

    removeOlderFiles() {
      for (const name of readdirSync(folder)) {
        if (!wanted.has(name)) rmSync(path.join(folder, name), { recursive: true });
      }
    },
  };
}
