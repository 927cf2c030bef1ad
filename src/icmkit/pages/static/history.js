// @ts-check
// The Undo and Redo buttons.

import { all, one, onClick, toast } from "./dom.js";
import { page, pageKey, store, subscribe } from "./state.js";

// These pages' fields describe dropped files, which no snapshot holds.
const hasUndo = !["review", "results", "league"].includes(page);

function showButtons() {
  for (const button of all("[data-back]")) button.hidden = !(hasUndo && store.canTakeBack(pageKey(), button.dataset.back));
}

subscribe(showButtons);
document.addEventListener("filled", showButtons);

onClick("[data-back]", (/** @type {HTMLElement} */ button) => {
  const from = button.dataset.back === "redo" ? "redo" : "undo";
  const message = store.takeBack(pageKey(), from);
  toast(message ? `${from === "undo" ? "Undone" : "Redone"}: ${message}` : "Another tab has changed this since.");
  if (button.hidden) one("[data-back]:not([hidden])")?.focus();
});
