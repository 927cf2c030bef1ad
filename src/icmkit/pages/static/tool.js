// @ts-check
// Wires a form to the store and to its answer. The page is inert until then, or what was typed early would be lost.

import "./page.js";
import "./sharing.js";
import "./grids.js";
import "./history.js";
import "./agreeing.js";
import { all, one, onClick, toast } from "./dom.js";
import { changed, fill, form, remember, replace } from "./form.js";
import { emptyAfter, gameOf, titleOf } from "./game.js";
import { cancel, refresh } from "./live.js";
import { painter } from "./painter.js";
import { addRow, drawSeats, removal, showMore } from "./rows.js";
import { games, hasOwnForm, linkText, state, subscribe } from "./state.js";

/** @typedef {import("./rows.js").List} List */

/** All that the answer depends on. */
const input = () => `${linkText()} ${!hasOwnForm && games.current().isBehind}`;
const isExample = () => !hasOwnForm && Boolean(games.current().isExample);
const nightTable = () => JSON.stringify(hasOwnForm ? null : games.current().standing);
let drawn = { input: input(), isExample: isExample(), nightTable: nightTable() };

subscribe((cause) => {
  const before = drawn;
  drawn = { input: input(), isExample: isExample(), nightTable: nightTable() };
  if (cause === "opened") one("#toast").hidden = true;
  if (cause === "typing" && before.isExample && !drawn.isExample) {
    fill();
    toast("The example has gone, so that only your own figures count.");
  } else if (cause === "typing") {
    drawSeats();
  } else if (cause === "note" ? before.nightTable !== drawn.nightTable : cause !== "elsewhere" || before.input !== drawn.input) {
    // The page's own notes are on the screen already, and a clock in another tab changes nothing here.
    fill();
    refresh(0);
  }
});

all("[data-painter]").forEach(painter);
form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
document.addEventListener("changed", () => refresh());
document.addEventListener("input", (event) => {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (target.form !== form || target.closest("#paste, #curve, [data-quiet]")) return;
  remember(target);
  changed();
});

// Enter moves on to the next field, and past the last row it adds one.
form.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key, target }) => {
  const box = target instanceof HTMLInputElement && target.closest("[data-rows]");
  if (key !== "Enter" || !(box instanceof HTMLElement)) return;
  const inputs = all("input", box);
  const next = inputs.slice(inputs.indexOf(target) + 1).find(({ readOnly }) => !readOnly);
  if (next) next.focus();
  else addRow(/** @type {List} */ (box.dataset.rows));
});

onClick("[data-add]", (/** @type {HTMLElement} */ { dataset }) => addRow(/** @type {List} */ (dataset.add)));
onClick("[data-more]", (/** @type {HTMLElement} */ { dataset }) => {
  showMore(/** @type {List} */ (dataset.more));
  refresh(0);
});
onClick("[data-remove]", (/** @type {HTMLElement} */ button) => {
  const list = /** @type {List} */ (button.dataset.remove);
  const row = Number(button.closest(".row")?.getAttribute("data-row"));
  replace(...removal(list, row));
  one(row < state[list].length ? `[data-rows="${list}"] [data-row="${row}"] button` : `[data-add="${list}"]`)?.focus();
});
onClick("[data-clear]", () => {
  const game = games.current();
  if (!game.night) return replace(`Table cleared.${games.setAside()}`, (now) => ({ ...now, ...emptyAfter(now), isExample: false }));
  games.open(games.add(gameOf(emptyAfter(game))));
  toast(`This is a new game, and ${titleOf(game)} is under Games.`);
});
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
