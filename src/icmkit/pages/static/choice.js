// @ts-check
// Asks the user a question before a step that they may not mean.

import { make } from "./dom.js";

/**
 * Resolves to the key of the answer, or to "" if the user cancels.
 * @param {string} question
 * @param {string} detail
 * @param {Record<string, string>} answers Each one's words, by key. The first is the usual one.
 * @returns {Promise<string>}
 */
export function choose(question, detail, answers) {
  const dialog = document.createElement("dialog");
  const buttons = Object.entries(answers).map(([key, words], at) => {
    const button = make("button", { type: "button", class: at ? "" : "primary" }, words);
    button.addEventListener("click", () => dialog.close(key));
    return button;
  });
  dialog.className = "sheet-dialog";
  dialog.setAttribute("aria-label", question);
  dialog.append(make("h2", {}, question), make("p", {}, detail), make("div", { class: "answers" }, ...buttons));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}
