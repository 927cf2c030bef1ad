// The solver's page: choosing a decision, and holding its range fixed.

import { one, onClick } from "./dom.js";
import { changed, remember } from "./form.js";
import { latest } from "./live.js";
import { state } from "./state.js";

const facing = one('[name="facing"]');

latest.amend = (asked) => {
  asked.facing = state.fields.get("pushfold.facing") ?? "";
  if (asked.chip_ev) delete asked.prizes;
};

document.addEventListener("answered", () => {
  const { decisions, chosen, range } = latest.reply;
  facing.replaceChildren(...decisions.map(([value, words]) => new Option(words, value)));
  facing.value = chosen;
  state.fields.set("pushfold.facing", chosen);
  one("#edited").value = range;
  one("#edited").dispatchEvent(new Event("reread"));
});

onClick("#hold", () => {
  const spot = `${one('[name="seat"]').value}:${facing.value}=`;
  const others = one("#fixed").value.split("\n").filter((line) => line.trim() && !line.startsWith(spot));
  one("#fixed").value = [...others, spot + (one("#edited").value.trim() || "none")].join("\n");
  remember(one("#fixed"));
  changed();
});
