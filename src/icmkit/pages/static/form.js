// The form: filled from the state, and read into a request.

import { all, clearNotes, make, one, sentence, toast } from "./dom.js";
import { drawRows, drawSeats } from "./rows.js";
import { isBlank, lossWords } from "./seats.js";
import { games, hasOwnForm, setField, state, update } from "./state.js";

export const form = one("#form");
const controls = () => [...form.elements].filter((control) => control.name || control.dataset.key);
const keyOf = (control) => control.dataset.key || control.name;
const isTicked = (control) => ["radio", "checkbox"].includes(control.type);
const valueOf = (control) => (isTicked(control) && !control.checked ? "" : control.value);

// Asks for a new answer, after typing or a change to the dropped files.
export const changed = () => document.dispatchEvent(new Event("changed"));

export function fill() {
  drawRows();
  controls().forEach(fillControl);
  drawSeats();
  showRelevant();
  // A night has its own currency and pool.
  for (const control of all('[name="currency"], [name="pool"]', form)) control.readOnly = !hasOwnForm && Boolean(games.current().night);
  // Nothing that counts may be out of sight.
  for (const box of all("details:not(#paste, #curve)", form)) box.open ||= isFilledIn(box);
  document.dispatchEvent(new Event("filled"));
}

// Every control gets the state's value or its own default, so that none outlives a clear or a link.
export function fillControl(control) {
  const value = state.fields.get(keyOf(control));
  if (isTicked(control)) {
    const isOffered = control.type === "checkbox" || controls().some((one) => keyOf(one) === keyOf(control) && one.value === value);
    control.checked = value === undefined || !isOffered ? control.defaultChecked : control.value === value;
  } else if (control.tagName === "SELECT") {
    choose(control, value);
  } else {
    const text = value ?? (control.type === "hidden" ? "" : control.defaultValue);
    if (control.value !== text) control.value = text;
  }
}

function choose(select, value) {
  const { other } = select.dataset;
  const find = (test) => [...select.options].find(test);
  if (other && value && !find((option) => option.value === value)) select.append(new Option(other + value, value));
  select.selectedIndex = (find((option) => option.value === value) ?? find((option) => option.defaultSelected))?.index ?? 0;
}

export const isFilledIn = (box) => all("input:not([type=file]), textarea, [name=look_ahead]", box).some((one) => !one.closest("[data-quiet], :disabled") && valueOf(one));

export function remember(control) {
  const key = control.form === form && keyOf(control);
  const label = control.labels?.[0]?.firstChild?.textContent.trim();
  if (key) setField(key, valueOf(control), { message: label ? `A change to “${label}”.` : "A change to the form.", typedIn: key });
  showRelevant();
}

/**
 * Makes one step that Undo can take back, and says what it did.
 * @param {string} message
 * @param {(record: any) => any} change
 */
export function replace(message, change) {
  const before = games.current();
  update(change, { message });
  toast(message + lossWords(before, games.current()));
}

function showRelevant() {
  for (const group of all("[data-when]")) {
    const [key, wanted] = group.dataset.when.split("="); // without a value, any will do
    const source = controls().find((control) => keyOf(control) === key && (control.type !== "radio" || control.checked));
    group.hidden = group.disabled = wanted ? source.value !== wanted : !source.value;
  }
}

const trimmed = (items, isBlank) => items.slice(0, items.findLastIndex((item) => !isBlank(item)) + 1);

/** @returns {Record<string, any>} */
export function request() {
  const asked = {};
  const players = trimmed(state.players, (player) => isBlank(player) && !player.lock.trim());
  if (one('[data-rows="players"]')) {
    asked.stacks = players.map((player) => player.stack);
    if (state.fields.get("blinds")) asked.game_blinds = state.fields.get("blinds"); // for stacks like 12bb
    if (players.some((player) => player.name.trim())) asked.names = players.map((player) => player.name);
  }
  for (const list of ["prizes", "ranges"]) {
    if (one(`[data-rows="${list}"]`)) asked[list] = trimmed(state[list], (item) => !item.trim());
  }
  for (const { dataset } of all("[data-each]")) {
    const given = players.map((player, row) => [row + 1, player[dataset.each].trim()]).filter(([, value]) => value);
    const withUnit = ([seat, value]) => [seat, /\d$/.test(value) ? value + (dataset.unit ?? "") : value];
    asked[dataset.each] = Object.fromEntries(given.map(withUnit));
  }
  for (const control of controls()) {
    const { name } = control;
    let value = valueOf(control).trim();
    if (!name || !(value || "inRow" in control.dataset) || control.matches(":disabled, [data-local]")) continue;
    if (value && !value.endsWith("%")) value += control.dataset.unit ?? one(`[data-suffix="${name}"]`)?.value ?? "";
    if ("flag" in control.dataset) value = true;
    if ("lines" in control.dataset) value = value.split("\n").filter((line) => line.trim());
    asked[name] = name in asked ? [asked[name], value].flat() : value;
  }
  return asked;
}

// The control that an error is about, and the box of its group. `item` is its row or number, from 0.
function atFault({ field, item }) {
  if (!/^\w+$/.test(field ?? "")) return {};
  const group = one(`[data-field~="${field}"]`);
  const named = all(`[name="${field}"]:enabled:not([type=radio], [type=hidden])`);
  return { group, control: (group && one(`[data-row="${item}"] input:last-of-type`, group)) ?? named[item] ?? named[0] };
}

// A message starts with the library's name for its field. The page has its own.
export function inPageWords(reply) {
  const { control } = atFault(reply);
  const label = control?.ariaLabel ?? control?.labels[0]?.firstChild.textContent.trim();
  const subject = new RegExp(`^(${reply.field?.replaceAll("_", "[ _]")}|(stack|prize) \\d+)(?= is )`);
  return sentence(label ? reply.message.replace(subject, () => `“${sentence(label)}”`) : reply.message);
}

// Puts the message beside its field, and returns it.
export function showError(reply, kind = "live") {
  clearNotes(`.error.${kind}`);
  const { group, control } = atFault(reply);
  const anchor = control?.closest(".row, .field") ?? group;
  if (!anchor) return null;
  const note = make("p", { class: `error ${kind}`, id: `error-${kind}`, role: "alert" }, inPageWords(reply));
  if (control && anchor.matches(".row, .fields > .field")) anchor.after(note);
  else if (control) control.closest(".field > *").after(note);
  else anchor.append(note);
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-describedby", note.id);
  for (let box = note.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
  return note;
}
