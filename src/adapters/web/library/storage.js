// Saves in localStorage, which a browser may forbid or fill, and the notice that then says so.

/**
 * Returns what `use` does; or 0, having written the cause of its failure to a C buffer.
 * @param {number} problem
 * @param {number} problemSize
 * @param {(storage: Storage) => number | void} use
 */
function jnUseStorage(problem, problemSize, use) {
  try {
    return use(window.localStorage) ?? 0;
  } catch (error) {
    const isFull = error instanceof Error && error.name === "QuotaExceededError";
    const cause = isFull ? "the browser's storage is full" : "the browser blocks storage here";
    stringToUTF8(cause, problem, problemSize);
    return 0;
  }
}

/**
 * WebKit, which every browser on iOS uses, forgets a third party's localStorage when it quits. A
 * page cannot tell its host's site, so any other origin counts.
 */
function jnIsStorageEphemeral() {
  if (!navigator.vendor.startsWith("Apple")) return false;
  try {
    return window.top?.origin !== window.origin;
  } catch {
    return true;
  }
}

/** @param {number} text */
function jnShowNotice(text) {
  const shownMs = 15_000;
  document.getElementById("notice")?.remove();
  const notice = document.createElement("div");
  notice.textContent = UTF8ToString(text);
  if (!notice.textContent) return;
  notice.id = "notice";
  notice.setAttribute("role", "alert");
  notice.style.cssText =
    "position: fixed; top: 8px; left: 50%; transform: translateX(-50%); width: max-content;" +
    "max-width: 85%; padding: 6px 12px; border-radius: 8px; overflow-wrap: anywhere;" +
    "font: 14px system-ui, sans-serif; color: #fff; background: #000c; cursor: pointer";
  notice.addEventListener("click", () => {
    notice.remove();
    Module.page.canvas.focus({ preventScroll: true });
  });
  document.body.append(notice);
  setTimeout(() => notice.remove(), shownMs);
}

addToLibrary({
  $jnUseStorage__deps: ["$stringToUTF8", "$UTF8ToString"],
  $jnUseStorage: jnUseStorage,

  jn_web_read_item__deps: ["$jnUseStorage", "$stringToNewUTF8"],
  /** @type {(key: number, ending: number, problem: number, problemSize: number) => number} */
  jn_web_read_item: (key, ending, problem, problemSize) =>
    jnUseStorage(problem, problemSize, (storage) => {
      const text = storage.getItem(UTF8ToString(key) + UTF8ToString(ending));
      if (text === null) return 0;
      const copy = stringToNewUTF8(text);
      if (!copy) stringToUTF8("there is not enough memory", problem, problemSize);
      return copy;
    }),

  jn_web_write_item__deps: ["$jnUseStorage"],
  /** @type {(key: number, ending: number, text: number, size: number, problem: number, problemSize: number) => number} */
  jn_web_write_item: (key, ending, text, size, problem, problemSize) =>
    jnUseStorage(problem, problemSize, (storage) => {
      const bytes = HEAPU8.slice(text, text + size);
      storage.setItem(UTF8ToString(key) + UTF8ToString(ending), new TextDecoder().decode(bytes));
    }),

  jn_web_is_storage_ephemeral: jnIsStorageEphemeral,

  jn_web_show_notice__deps: ["$UTF8ToString"],
  jn_web_show_notice: jnShowNotice,
});
