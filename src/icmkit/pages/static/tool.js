// Wires a form to its answer. The page is inert until then, or what was typed early would be lost.

import "./page.js";
import "./sharing.js";
import "./grids.js";
import "./history.js";
import { all, one, onClick } from "./dom.js";
import { changed, fill, form, remember, replace } from "./form.js";
import { cancel, latest, refresh } from "./live.js";
import { painter } from "./painter.js";
import * as rows from "./rows.js";
import { removePlayer } from "./seats.js";
import { clearTable, state } from "./state.js";
import { load, store } from "./storage.js";

all("[data-painter]").forEach(painter);
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("changed", () => {
  store();
  refresh();
});
document.addEventListener("input", ({ target }) => {
  if (target.form !== form || target.closest("#paste, #curve, [data-quiet]")) return;
  remember(target);
  // A sign on a prize overrules the example's dollars.
  if (state.fields.get("currency.from") === "example" && target.closest('[data-rows="prizes"]') && /\p{Sc}/u.test(target.value)) {
    remember(Object.assign(one("#currency"), { value: "" }));
  }
  changed();
});
const reload = () => {
  one("#toast").hidden = true;
  load();
  fill();
  refresh(0);
};
addEventListener("hashchange", reload);
addEventListener("pageshow", (event) => event.persisted && reload());

function addRow(list) {
  rows.addRow(list);
  changed();
}

// Enter moves on to the next field, and past the last row it adds one.
form.addEventListener("keydown", (event) => {
  const box = event.target.closest("[data-rows]");
  if (event.key !== "Enter" || !box || !event.target.matches("input")) return;
  const inputs = all("input", box);
  const next = inputs[inputs.indexOf(event.target) + 1];
  if (next) next.focus();
  else addRow(box.dataset.rows);
});

onClick("[data-add]", (button) => addRow(button.dataset.add));
onClick("[data-more]", (button) => {
  rows.showMore(button.dataset.more);
  refresh(0);
});
onClick("[data-remove]", (button) => {
  const list = button.dataset.remove;
  const row = Number(button.closest(".row").dataset.row);
  replace("Row removed.", () => (list === "players" ? removePlayer(row) : void state[list].splice(row, 1)));
  (one(`[data-rows="${list}"] [data-row="${row}"] button`) ?? one(`[data-add="${list}"]`)).focus();
});
onClick("[data-clear]", () => replace("Table cleared.", clearTable));
onClick("#cancel", () => {
  cancel(one(".results > *") ? "Cancelled. These figures are out of date." : "Cancelled.");
  one("#retry").hidden = false;
  one("#retry").focus({ preventScroll: true });
  document.dispatchEvent(new Event("cancelled"));
});
onClick("#retry", () => refresh(0));
onClick("#jump", () => {
  one("#answer").focus({ preventScroll: true });
  one("#answer").scrollIntoView();
});

fill();
refresh(0);
one("main").inert = false;
