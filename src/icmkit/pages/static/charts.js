// The chart's page. An answer has every grid, so choosing among them needs no new solve.

import { all, one } from "./dom.js";
import { latest } from "./live.js";
import { setField, state } from "./state.js";

const KEY = "charts.show";
const menu = one("#show");

function showChosen() {
  const { grids } = latest.reply.choices[menu.selectedIndex];
  all("#results .lookup").forEach((grid, at) => (grid.hidden = !grids.includes(at)));
}

document.addEventListener("answered", () => {
  const { choices } = latest.reply;
  menu.replaceChildren(...choices.map(({ label, value }) => new Option(label, value)));
  menu.selectedIndex = Math.max(choices.findIndex(({ value }) => value === state.fields.get(KEY)), 0);
  showChosen();
});

menu.addEventListener("change", () => {
  setField(KEY, menu.value);
  showChosen();
});
