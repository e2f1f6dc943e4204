// Downloads the assets that lie beside the page, and keeps them for as long as it is open.

/** @typedef {{bytes: Uint8Array, received: number, ended: boolean, problem: string}} JnDownload */

/** @type {Record<string, JnDownload>} */
const jnDownloads = {};

/**
 * @param {string} path
 * @param {number} size
 * @param {JnDownload} download
 */
async function jnReceive(path, size, download) {
  try {
    const onProgress = (/** @type {number} */ received) => (download.received = received);
    download.bytes = await Module.page.downloadAsset(path, size, onProgress);
  } catch (error) {
    download.problem = `it could not be downloaded: ${/** @type {Error} */ (error).message}`;
  }
  download.ended = true;
}

addToLibrary({
  $jnDownloads: jnDownloads,
  $jnReceive: jnReceive,

  jn_web_fetch__deps: ["$jnDownloads", "$jnReceive", "$UTF8ToString"],
  /** @type {(path: number, size: number) => number} */
  jn_web_fetch: (path, size) => {
    const name = UTF8ToString(path);
    if (!jnDownloads[name]) {
      jnDownloads[name] = { bytes: new Uint8Array(), received: 0, ended: false, problem: "" };
      jnReceive(name, size, jnDownloads[name]);
    }
    const { received, ended, problem } = jnDownloads[name];
    if (!ended) return received / (size + 1);
    return problem ? -1 : 1;
  },

  jn_web_copy_fetched__deps: ["$jnDownloads", "$UTF8ToString"],
  /** @type {(path: number, bytes: number) => void} */
  jn_web_copy_fetched: (path, bytes) => HEAPU8.set(jnDownloads[UTF8ToString(path)].bytes, bytes),

  jn_web_copy_fetch_problem__deps: ["$jnDownloads", "$UTF8ToString", "$stringToUTF8"],
  /** @type {(path: number, text: number, size: number) => void} */
  jn_web_copy_fetch_problem: (path, text, size) => {
    stringToUTF8(jnDownloads[UTF8ToString(path)].problem, text, size);
  },
});
