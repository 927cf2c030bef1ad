// The deal's page: each player's amount beside the chips, in the split that is chosen.

import { all, one } from "./dom.js";
import { changed, remember } from "./form.js";
import { latest, refresh } from "./live.js";
import { setField } from "./state.js";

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
one('[data-each="lock"]').addEventListener("input", () => split.value && choose(""));

document.addEventListener("replied", ({ detail: reply }) => showAmounts(reply.unreachable ? { warned: reply.message } : reply));
document.addEventListener("answered", ({ detail: reply }) => {
  // Adjusted is paid only when it is picked, so an old pick does not wait for the next claim.
  if (split.value === "adjusted" && reply.split !== "adjusted") {
    split.value = "";
    setField("deal.split", "");
  }
  for (const choice of choices) {
    choice.closest("label").hidden = !reply.splits.includes(choice.value);
    choice.checked = choice.value === reply.split;
  }
});
