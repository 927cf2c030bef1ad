// The solver's page: choosing a decision, and holding its range fixed.

import { one, onClick } from "./dom.js";
import { edit, hold } from "./fixing.js";
import { latest } from "./live.js";
import { addPlayed } from "./played.js";
import { setField, state } from "./state.js";

const facing = one('[name="facing"]');

latest.amend = (asked) => {
  asked.facing = state.fields.get("pushfold.facing") ?? "";
  addPlayed(asked);
  if (asked.chip_ev) delete asked.prizes;
};

document.addEventListener("answered", () => {
  const { decisions, chosen, range } = latest.reply;
  facing.replaceChildren(...decisions.map(([value, words]) => new Option(words, value)));
  facing.value = chosen;
  setField("pushfold.facing", chosen);
  edit(range);
});

onClick("#hold", () => hold(`${one('[name="seat"]').value}:${facing.value}`));
