// The ways back: Undo and Redo, and from someone's link to the user's own table.

import { all, one, onClick } from "./dom.js";
import { redraw } from "./form.js";
import { encode } from "./state.js";
import { GUEST, OWN, open, ownTable, show } from "./storage.js";
import { record, steps, takeBack } from "./undo.js";

document.addEventListener("filled", () => {
  for (const button of all("[data-back]")) button.hidden = !steps()[button.dataset.back].length;
});
for (const type of ["filled", "replied"]) {
  document.addEventListener(type, () => one("#guest")?.toggleAttribute("hidden", open.slot !== GUEST));
}

onClick("[data-back]", (button) => {
  redraw(takeBack(button.dataset.back));
  if (button.hidden) one("[data-back]:not([hidden])").focus();
});
onClick("#my-table", () => {
  // A step of its own, so that Back returns to the link.
  history.pushState(null, "");
  show(OWN, ownTable());
  redraw("This is your own table.");
});
onClick("#keep-table", () => {
  const [before, message] = [ownTable(), "The link's table is now your own."];
  show(OWN, encode());
  record(message, before);
  redraw(message);
});
