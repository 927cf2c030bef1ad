// The raise solver's page: a row of seats to click through, and the ranges at each turn.

import { make, one, onClick } from "./dom.js";
import { edit, hold } from "./fixing.js";
import { changed, remember } from "./form.js";
import { latest } from "./live.js";
import { addPlayed } from "./played.js";
import { copy } from "./sharing.js";
import { setField } from "./state.js";

const row = one("#turns");
const picked = one("#edited-action");
const current = () => latest.reply.turns.find((turn) => turn.current)?.actions ?? [];

latest.amend = (asked) => {
  addPlayed(asked);
  if (asked.chip_ev) delete asked.prizes;
};

function setLine(line) {
  one('[name="line"]').value = line;
  remember(one('[name="line"]'));
}

function drawTurn({ position, name, stack, line, actions, current }) {
  const seat = make("button", { type: "button", class: "seat", "data-after": line });
  seat.append(make("b", {}, position), make("span", {}, stack), make("small", {}, name));
  const turn = make("li", current ? { "aria-current": "step" } : {});
  turn.append(seat);
  for (const action of actions) {
    const button = make("button", { type: "button", class: action.tone, "data-after": action.line, "aria-pressed": action.taken });
    button.append(make("span", {}, action.label), make("small", {}, action.share));
    Object.assign(button, { disabled: action.ends, title: action.ends ? "This ends the betting before the flop." : "" });
    turn.append(button);
  }
  return turn;
}

document.addEventListener("answered", () => {
  const hadFocus = row.contains(document.activeElement);
  one('[name="line"]').value = latest.reply.line;
  setField("preflop.line", latest.reply.line);
  row.replaceChildren(...latest.reply.turns.map(drawTurn));
  const turn = one("[aria-current]", row);
  if (turn) row.scrollLeft = turn.offsetLeft - (row.clientWidth - turn.clientWidth) / 2;
  if (hadFocus) turn?.firstChild.focus({ preventScroll: true });

  const played = current().filter(({ range }) => range);
  one("#ranges").replaceChildren(
    ...played.map(({ label, range }) => make("button", { type: "button", "data-range": range, "data-fresh": "" }, `Copy range: ${label}`)),
  );
  picked.replaceChildren(...current().slice(1).map(({ label, line }) => new Option(label, line)));
  showPicked();
});

function showPicked() {
  edit(current().find(({ line }) => line === picked.value)?.range ?? "");
}

picked.addEventListener("change", showPicked);
onClick("[data-after]", (button) => {
  setLine(button.dataset.after);
  changed();
});
onClick("[data-range]", (button) => copy(button.dataset.range, "Range"));
onClick("#hold", () => picked.value && hold(picked.value));
