// Finding and making elements. Text goes in only as text, never as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} [Tag="div"]
 * @param {string} id
 * @param {Tag} [_tag] Gives the result its type.
 */
// eslint-disable-next-line no-unused-vars -- It is for tsc.
export function byId(id, _tag) {
  return /** @type {HTMLElementTagNameMap[Tag]} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} handle
 */
export function onClick(id, handle) {
  byId(id).addEventListener("click", handle);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Copies a text, or where the browser forbids that, leaves it selected for the user to copy.
 * @param {HTMLElement} button Says which happened.
 * @param {HTMLElement} source
 */
export async function copyText(button, source) {
  const isInput = source instanceof HTMLInputElement;
  if (isInput) source.select();
  else getSelection()?.selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(isInput ? source.value : source.innerText);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected: copy it";
  }
}
