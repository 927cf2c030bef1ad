// @ts-check
// Asks the director for what a step needs: a name, a time, or some of the players.

import { make } from "./dom.js";

/** @type {(label: string, name: string, attributes?: object) => HTMLElement} */
export const textField = (label, name, attributes = {}) =>
  make("div", { class: "field" }, make("label", { for: `asked-${name}` }, label), make("input", { id: `asked-${name}`, name, autocomplete: "off", ...attributes }));

/** @type {(label: string, name: string, choices: string[]) => HTMLElement} Its value is the index of the choice. */
export function listField(label, name, choices) {
  const list = make("select", { id: `asked-${name}`, name }, ...choices.map((words, at) => make("option", { value: String(at) }, words)));
  return make("div", { class: "field" }, make("label", { for: `asked-${name}` }, label), list);
}

/**
 * @param {[string | number, string][]} choices Each box's value and words. The ticked ones are the answer's "picked".
 * @param {unknown[]} ticked The values of those that are ticked at first.
 */
export function tickBoxes(choices, ticked = []) {
  /** @param {string | number} value */
  const box = (value) => make("input", { type: "checkbox", name: "picked", value, ...(ticked.includes(value) && { checked: "" }) });
  return make("div", { class: "picks" }, ...choices.map(([value, words]) => make("label", { class: "check" }, box(value), words)));
}

/**
 * Resolves to what was filled in, or to null if the director cancels.
 * @param {string} question
 * @param {Element[]} fields
 * @param {string} action The words on the button that goes ahead.
 * @returns {Promise<FormData | null>}
 */
export function askFor(question, fields, action) {
  const cancel = make("button", { type: "button" }, "Cancel");
  const form = make("form", {}, make("h2", {}, question), ...fields, make("div", { class: "answers" }, make("button", { class: "primary" }, action), cancel));
  const dialog = make("dialog", { class: "sheet-dialog", "aria-label": question }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    /** @param {FormData | null} answer */
    function end(answer) {
      dialog.close();
      dialog.remove();
      resolve(answer);
    }
    form.addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      end(new FormData(form));
    });
    cancel.addEventListener("click", () => end(null));
    dialog.addEventListener("close", () => end(null));
  });
}
