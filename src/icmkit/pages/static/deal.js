// The deal's page: each player's amount beside the chips, in the split that is chosen.

import { all, one, onClick } from "./dom.js";
import { changed, remember, replace } from "./form.js";
import { latest, refresh } from "./live.js";
import { state } from "./state.js";
import { store } from "./storage.js";

const split = one('[name="split"]');
const choices = all("#splits input");

const choose = (value) => remember(Object.assign(split, { value }));

// What is folded away is worked out only once it is opened, which halves the time of an edit.
let unfolded = false;
latest.amend = (asked) => Object.assign(asked, { unfolded });
one("#answer").addEventListener(
  "toggle",
  () => {
    if (unfolded) return;
    unfolded = true;
    refresh(0);
  },
  { capture: true },
);

function showAmounts({ amounts = [], warned = "" }) {
  const cells = all(".pay");
  cells.forEach((cell, row) => (cell.textContent = amounts[row] ?? ""));
  // Amounts go under the chips where the two would not fit side by side.
  const { classList } = one(".paying");
  if (amounts.length) classList.remove("long");
  if (all(".paying .amount").some((input) => input.scrollWidth > input.clientWidth)) classList.add("long");
  Object.assign(one("#warned"), { hidden: !warned, textContent: warned });
}

one("#splits").addEventListener("change", ({ target }) => {
  choose(target.value);
  changed();
});
// Typing a lock asks for the split that has it.
one('[data-each="lock"]').addEventListener("input", () => choose(""));

// A save is either a preview or agreed, never both, so it cannot be taken twice.
const AGREED = { "deal.amount": "deal.save", "deal.amount_from": "deal.from" };

function move(from, to) {
  state.fields.set(to, state.fields.get(from) ?? "");
  state.fields.delete(from);
}

onClick("#agree-save", () =>
  replace("Save agreed.", () => {
    for (const [typed, agreed] of Object.entries(AGREED)) move(typed, agreed);
    for (const [name, value] of Object.entries(latest.reply.offer)) state.fields.set(`deal.${name}`, value);
  }),
);
onClick("#drop-save", () =>
  replace("Save taken back.", () => {
    for (const [typed, agreed] of Object.entries(AGREED)) move(agreed, typed);
    for (const name of ["save_places", "save_unit"]) state.fields.delete(`deal.${name}`);
  }),
);

document.addEventListener("replied", ({ detail: reply }) => showAmounts(reply.unreachable ? { warned: reply.message } : reply));
document.addEventListener("answered", ({ detail: reply }) => {
  // Adjusted is paid only when it is picked, so an old pick does not wait for the next claim.
  if (split.value === "adjusted" && reply.split !== "adjusted") {
    choose("");
    store();
  }
  for (const choice of choices) {
    choice.closest("label").hidden = !reply.splits.includes(choice.value);
    choice.checked = choice.value === reply.split;
  }
});
