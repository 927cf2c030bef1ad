// The form: filled from the state, and read into a request.

import { all, clearNotes, make, one, sentence, toast } from "./dom.js";
import { drawRows, drawSeats } from "./rows.js";
import { decode, encode, state } from "./state.js";

export const form = one("#form");
const controls = () => [...form.elements].filter((control) => control.name || control.dataset.key);
const keyOf = (control) => control.dataset.key || control.name;
const isTicked = (control) => ["radio", "checkbox"].includes(control.type);
const valueOf = (control) => (isTicked(control) && !control.checked ? "" : control.value);

// Tells the page that the state has changed.
export const changed = () => document.dispatchEvent(new Event("changed"));

export function fill() {
  drawRows();
  drawSeats();
  controls().forEach(fillControl);
  showRelevant();
  document.dispatchEvent(new Event("filled"));
}

export function fillControl(control) {
  const value = state.fields.get(keyOf(control));
  if (isTicked(control)) control.checked = value === undefined ? control.defaultChecked : control.value === value;
  else if (control.tagName !== "SELECT") control.value = value ?? control.defaultValue;
  else if (value !== undefined && !("seat" in control.dataset)) choose(control, value);
}

function choose(select, value) {
  const { other } = select.dataset;
  if (other && ![...select.options].some((option) => option.value === value)) select.append(new Option(other + value, value));
  select.value = value;
}

export const isFilledIn = (box) => all("input:not([type=file]), textarea", box).some(valueOf);

export function remember(control) {
  if (control.form === form && keyOf(control)) state.fields.set(keyOf(control), valueOf(control));
  showRelevant();
}

// A change that replaces what was typed, and so can be taken back.
export function replace(message, change) {
  const before = encode();
  const apply = (step) => {
    step();
    fill();
    changed();
  };
  apply(change);
  toast(message, () => apply(() => decode(before)));
}

function showRelevant() {
  for (const group of all("[data-when]")) {
    const [key, wanted] = group.dataset.when.split("="); // without a value, any will do
    const source = controls().find((control) => keyOf(control) === key && (control.type !== "radio" || control.checked));
    group.hidden = group.disabled = wanted ? source.value !== wanted : !source.value;
  }
}

const trimmed = (items, isBlank) => items.slice(0, items.findLastIndex((item) => !isBlank(item)) + 1);

export function request() {
  const asked = {};
  const players = trimmed(state.players, (player) => !(player.name + player.stack).trim());
  if (one('[data-rows="players"], [data-table]')) {
    asked.stacks = players.map((player) => player.stack);
    if (players.some((player) => player.name.trim())) asked.names = players.map((player) => player.name);
  }
  for (const list of ["prizes", "ranges"]) {
    if (one(`[data-rows="${list}"]`) || (list === "prizes" && one("[data-table]"))) {
      asked[list] = trimmed(state[list], (item) => !item.trim());
    }
  }
  for (const { dataset } of all("[data-each]")) {
    const given = players.map((player, row) => [row + 1, player[dataset.each].trim()]).filter(([, value]) => value);
    asked[dataset.each] = Object.fromEntries(given);
  }
  for (const control of controls()) {
    const { name } = control;
    let value = valueOf(control).trim();
    if (!name || !value || control.matches(":disabled, [data-local]")) continue;
    if (!value.endsWith("%")) value += one(`[data-suffix="${name}"]`)?.value ?? "";
    if ("flag" in control.dataset) value = true;
    if ("lines" in control.dataset) value = value.split("\n").filter((line) => line.trim());
    asked[name] = name in asked ? [asked[name], value].flat() : value;
  }
  return asked;
}

// Puts the message beside its field, and returns it. `item` is the row or control at fault, from 0.
export function showError({ field, item, message }, kind = "live") {
  clearNotes(`.error.${kind}`);
  if (!message || !/^\w+$/.test(field ?? "")) return null;
  const group = one(`[data-field~="${field}"]`);
  const named = all(`[name="${field}"]:enabled:not([type=radio], [type=hidden])`);
  const control = (group && one(`[data-row="${item}"] input:last-of-type`, group)) ?? named[item] ?? named[0];
  const anchor = control?.closest(".row, .field") ?? group;
  if (!anchor) return null;
  const note = make("p", { class: `error ${kind}`, id: `error-${kind}`, role: "alert" }, sentence(message));
  if (control && anchor.matches(".row, .fields > .field")) anchor.after(note);
  else if (control) control.closest(".field > *").after(note);
  else anchor.append(note);
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-describedby", note.id);
  for (let box = note.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
  return note;
}
