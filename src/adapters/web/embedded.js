// For `jounce export --single-file`, whose page holds the game's files in Base64.

/** What the page's other scripts then use in place of the window's `fetch` and `location`. */
// eslint-disable-next-line no-unused-vars -- The export writes the call.
function jnEmbedded() {
  /** @type {Map<string, string>} */
  const files = new Map();
  for (const element of Array.from(document.querySelectorAll("script[data-path]"))) {
    files.set(decodeURIComponent(element.getAttribute("data-path") ?? ""), element.innerHTML);
  }

  /**
   * @param {RequestInfo | URL} address
   * @param {RequestInit} [options]
   */
  async function fetchEmbedded(address, options) {
    const path = typeof address === "string" ? decodeURIComponent(address.split("?")[0]) : "";
    const base64 = files.get(path);
    if (base64 === undefined) return window.fetch(address, options);
    const letters = atob(base64);
    const bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
    const type = path.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(bytes, { headers: { "Content-Type": type } });
  }

  // page.js refuses "file:", from where a page cannot fetch. This one has no need to.
  const { href, origin, search } = window.location;
  return { fetch: fetchEmbedded, location: { href, origin, search, protocol: "embedded:" } };
}
