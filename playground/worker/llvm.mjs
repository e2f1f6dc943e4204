// Starts YoWASP's Clang on the playground's own copies of its files.

/** An empty tar stands in for the package's 30 MB of C++ and WASI libraries, which no game uses. */
const EMPTY_TAR = new Uint8Array(1024);

/** @param {(name: string) => Promise<Uint8Array<ArrayBuffer>>} loadFile */
export async function loadLlvm(loadFile) {
  const networkFetch = globalThis.fetch;
  // The package takes hold of `fetch` as it is evaluated, and has no other way to be given files.
  globalThis.fetch = async (address, options) => {
    if (!(address instanceof URL)) return networkFetch(address, options);
    const name = address.pathname.slice(address.pathname.lastIndexOf("/") + 1);
    const bytes = name.endsWith(".tar") ? EMPTY_TAR : await loadFile(name);
    return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
  };
  const llvm = await import("@yowasp/clang");
  globalThis.fetch = networkFetch;
  await llvm.runLLVM(undefined, {}, { fetchProgress() {} });
  return llvm;
}
