// The dialog that asks for a confirmation or a name.
import { Refusal } from "../../command/errors.mjs";
import { byId } from "./dom.mjs";

/**
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.text
 * @param {string} question.verb The label of the button that accepts.
 * @param {string} [question.value] If given, there is a field, which starts with this.
 * @param {(value: string) => void} [question.apply] A `Refusal` from this is shown, for another try.
 * @returns {Promise<boolean>} Whether it was accepted.
 */
export function ask({ title, text, verb, value, apply }) {
  const dialog = byId("question", "dialog");
  const input = byId("question-input", "input");
  if (dialog.open) return Promise.resolve(false);
  byId("question-title").textContent = title;
  byId("question-text").textContent = text;
  byId("question-accept").textContent = verb;
  byId("question-error").textContent = "";
  input.hidden = value === undefined;
  input.value = value ?? "";
  dialog.showModal();
  input.setSelectionRange(input.value.lastIndexOf("/") + 1, input.value.lastIndexOf("."));

  return new Promise((resolve) => {
    /** @param {boolean} accepted */
    const answer = (accepted) => {
      dialog.close();
      resolve(accepted);
    };
    dialog.oncancel = () => answer(false);
    byId("question-cancel").onclick = () => answer(false);
    byId("question-form").onsubmit = (event) => {
      event.preventDefault();
      try {
        apply?.(input.value.trim());
        answer(true);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        byId("question-error").textContent = error.message;
      }
    };
  });
}
