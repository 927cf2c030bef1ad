// Rows of players, prizes and hands. They are redrawn only when rows come or go, so focus stays put.

import { all, make, one } from "./dom.js";
import { blankPlayer, state } from "./state.js";

const shown = { players: 100, prizes: 30, ranges: 30 };
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
const ordinal = (number) => number + ENDINGS[ordinals.select(number)];
const nameOf = (player, row) => player.name.trim() || `Player ${row + 1}`;

function input(value, attributes, onInput) {
  const element = make("input", { enterkeyhint: "next", spellcheck: "false", ...attributes });
  element.value = value;
  element.addEventListener("input", () => onInput(element.value));
  return element;
}

const amount = (value, label, onInput) => input(value, { class: "amount", inputmode: "decimal", "aria-label": label }, onInput);

const CELLS = {
  players: (player, row) => [
    make("span", {}, row + 1),
    input(player.name, { "aria-label": `Name ${row + 1}`, placeholder: `Player ${row + 1}` }, (text) => {
      player.name = text;
      drawSeats();
    }),
    amount(player.stack, `Chips ${row + 1}`, (text) => (player.stack = text)),
  ],
  prizes: (prize, row) => [
    make("span", {}, ordinal(row + 1)),
    amount(prize, `${ordinal(row + 1)} prize`, (text) => (state.prizes[row] = text)),
  ],
  ranges: (range, row) => [
    make("span", {}, row + 1),
    input(range, { "aria-label": `Hand ${row + 1}`, autocapitalize: "off" }, (text) => (state.ranges[row] = text)),
  ],
};

export function drawRows() {
  for (const box of all("[data-rows]")) {
    const list = box.dataset.rows;
    const rows = state[list].slice(0, shown[list]).map((item, row) => {
      const label = `Remove ${list.slice(0, -1)} ${row + 1}`;
      const remove = make("button", { type: "button", class: "icon", "data-remove": list, "aria-label": label }, "×");
      return make("div", { class: "row", "data-row": row }, ...CELLS[list](item, row), remove);
    });
    const more = state[list].length - rows.length;
    if (more) rows.push(make("button", { type: "button", class: "quiet", "data-more": list }, `${more} more are counted: show some`));
    box.replaceChildren(...all(".heads", box), ...rows);
  }
}

// Controls that list the players by name.
export function drawSeats() {
  const players = state.players.slice(0, shown.players);
  for (const select of all("select[data-seat]")) {
    const nobody = "optional" in select.dataset ? [new Option("Nobody", "")] : [];
    select.replaceChildren(...nobody, ...players.map((player, row) => new Option(nameOf(player, row), row + 1)));
    const usual = select.dataset.seat === "last" ? players.length : select.dataset.seat;
    select.value = state.fields.get(select.dataset.key) ?? usual;
  }
  for (const box of all("div[data-each]")) {
    const column = box.dataset.each;
    const fields = players.map((player, row) => {
      const control = amount(player[column], `${column} for ${nameOf(player, row)}`, (text) => (player[column] = text));
      return make("label", { class: "field" }, make("span", {}, nameOf(player, row)), control);
    });
    box.replaceChildren(...fields);
  }
}

export function showMore(list) {
  shown[list] += 200;
  drawRows();
  drawSeats();
}

export function addRow(list) {
  state[list].push(list === "players" ? blankPlayer() : "");
  shown[list] = Math.max(shown[list], state[list].length);
  drawRows();
  drawSeats();
  one(`[data-rows="${list}"] [data-row="${state[list].length - 1}"] input`).focus();
}

export function removeRow(list, row) {
  state[list].splice(row, 1);
  if (list !== "players") return;
  // A chosen seat must stay with its player.
  for (const [key, value] of state.fields) {
    if (key.startsWith("pushfold.fix")) state.fields.delete(key);
    if (!/^call\.(hero|against)|^pushfold\.seat/.test(key) || Number(value) <= row) continue;
    state.fields.set(key, Number(value) === row + 1 ? "" : String(value - 1));
  }
}
