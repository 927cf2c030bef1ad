// @ts-check
// What the solvers' pages share: copying a range, and typing stacks in big blinds.

import { all, one, onClick } from "./dom.js";
import { copy } from "./sharing.js";

onClick("[data-range]", (/** @type {HTMLElement} */ { dataset }) => copy(dataset.range ?? "", "Range"));

/**
 * A phone's number pad has no letters, so the unit is written after the number as it is typed.
 * @param {Event} event
 */
function addUnit({ target }) {
  if (!(target instanceof HTMLInputElement) || target.dataset.column !== "stack" || !one("#in-big-blinds").checked) return;
  const number = target.value.replace(/[\sb]/gi, "");
  if (!/^[\d.,]*$/.test(number)) return;
  const caret = Math.min(target.selectionStart ?? number.length, number.length);
  target.value = number && `${number}bb`;
  target.setSelectionRange(caret, caret);
}

// Stacks that were typed in big blinds stay so after a reload, and so must the next one typed.
document.addEventListener("filled", () => {
  const box = one("#in-big-blinds");
  if (box) box.checked ||= all('[data-column="stack"]').some(({ value }) => /bb$/i.test(value));
});

// This captures the event, so that the field has its unit before anything else reads it.
document.addEventListener("input", addUnit, { capture: true });
