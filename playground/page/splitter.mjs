// The line between the code and the game, which the pointer or the arrow keys move.
import { byId } from "./dom.mjs";

/** @type {Record<string, number>} */
const PERCENT_OF_KEY = { ArrowLeft: -2, ArrowRight: 2 };

export function connectSplitter() {
  const splitter = byId("splitter");

  /** @param {number} percent */
  function moveTo(percent) {
    const clamped = Math.min(
      Math.max(percent, Number(splitter.ariaValueMin)),
      Number(splitter.ariaValueMax),
    );
    splitter.ariaValueNow = String(Math.round(clamped));
    splitter.parentElement?.style.setProperty("--split", `${clamped}%`);
  }

  splitter.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener("pointermove", (event) => {
    if (splitter.hasPointerCapture(event.pointerId)) moveTo((100 * event.clientX) / innerWidth);
  });
  splitter.addEventListener("keydown", ({ key }) => {
    if (key in PERCENT_OF_KEY) moveTo(Number(splitter.ariaValueNow) + PERCENT_OF_KEY[key]);
  });
}
