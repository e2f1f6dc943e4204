// What the page says of the game: the word beside its controls, and the cover while there is none.
import { describeSize } from "../project/files.mjs";
import { byId } from "./dom.mjs";

/** @import { Compiler } from "./compiler.mjs" */

/**
 * @param {"running" | "busy" | "failed" | "idle"} state
 * @param {string} text
 */
export function showStatus(state, text) {
  byId("status").dataset.state = state;
  byId("status").textContent = text;
}

/** @param {{title: string, text?: string, progress?: Progress, action?: {label: string, run: () => void}}} cover */
export function showCover({ title, text = "", progress, action }) {
  const bar = byId("progress", "progress");
  const button = byId("cover-button", "button");
  byId("cover").hidden = false;
  byId("cover-title").textContent = title;
  byId("cover-text").textContent = text;
  bar.hidden = !progress;
  bar.value = progress ? progress.done / progress.total : 0;
  button.hidden = !action;
  button.textContent = action?.label ?? "";
  button.onclick = action?.run ?? null;
}

export function hideCover() {
  byId("cover").hidden = true;
}

/** @param {string | undefined} address */
export function setCoverPicture(address) {
  const picture = byId("cover-picture", "img");
  if (address) picture.src = address;
  else picture.removeAttribute("src");
}

/**
 * The cover for a build that is under way.
 * @param {Compiler} compiler
 */
export function describeBuild({ isLoaded, progress }) {
  if (isLoaded) return { title: "Building…" };
  if (!progress || progress.done >= progress.total) return { title: "Starting the compiler…" };
  const amount = `${(progress.done / 1e6).toFixed(1)} of ${describeSize(progress.total)}`;
  const text = `${amount}. It is kept for your next visit, and you can edit meanwhile.`;
  return { title: "Downloading the compiler", text, progress };
}

/** @param {boolean} paused */
export function showPauseButton(paused) {
  const button = byId("pause");
  button.title = button.ariaLabel = paused ? "Play" : "Pause";
  button.querySelector("use")?.setAttribute("href", paused ? "#i-play" : "#i-pause");
}
