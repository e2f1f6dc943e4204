// Messages under the header, which stay until they are dismissed.
import { byId, create } from "./dom.mjs";

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @param {string} topic */
export function dismissNotice(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/**
 * @param {string} topic A notice replaces the last on its topic.
 * @param {(string | Node)[]} parts
 */
export function showNotice(topic, ...parts) {
  dismissNotice(topic);
  const onclick = () => dismissNotice(topic);
  const dismiss = create("button", { className: "quiet", onclick }, "Dismiss");
  const notice = create("div", { className: "notice" }, create("span", {}, ...parts), dismiss);
  shown.set(topic, notice);
  byId("notices").append(notice);
}
