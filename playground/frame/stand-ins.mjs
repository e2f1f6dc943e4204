// What a game's page uses in place of the network, storage and downloads, which its frame forbids.

/** @param {FileBytes} files */
export function standInForFetch(files) {
  window.fetch = async (address) => {
    const path = decodeURIComponent(String(address).split("?")[0]);
    const bytes = /** @type {Uint8Array<ArrayBuffer> | undefined} */ (files.get(path));
    if (!bytes) return new Response(null, { status: 404 });
    const type = path.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(bytes, { headers: { "Content-Type": type } });
  };
}

/**
 * @param {string} json The items, as `onChange` last had them; or empty.
 * @param {(json: string) => void} onChange
 */
export function standInForStorage(json, onChange) {
  /** @type {Map<string, string>} */
  const items = new Map(JSON.parse(json || "[]"));
  /** @type {Pick<Storage, "getItem" | "setItem">} */
  const storage = {
    getItem: (key) => items.get(key) ?? null,
    setItem(key, value) {
      items.set(key, value);
      onChange(JSON.stringify([...items]));
    },
  };
  Object.defineProperty(window, "localStorage", { value: storage });
}

/** @param {(text: string) => void} offer Given each replay that the page tries to download. */
export function standInForDownloads(offer) {
  URL.createObjectURL = (blob) => {
    /** @type {Blob} */ (blob).text().then(offer);
    return "";
  };
  HTMLAnchorElement.prototype.click = () => {};
}
