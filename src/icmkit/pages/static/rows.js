// Rows of players, prizes and hands. They are redrawn only when rows come or go, so focus stays put.

import { all, make, one } from "./dom.js";
import { isBlank, nameOf } from "./seats.js";
import { blankPlayer, state } from "./state.js";

const shown = { players: 100, prizes: 30, ranges: 30 };
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
const ordinal = (number) => number + ENDINGS[ordinals.select(number)];
const EACH = { lock: "lock", invested: "bet", skill: "skill" };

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
    amount(player.stack, `Chips ${row + 1}`, (text) => {
      const wasBlank = isBlank(player);
      player.stack = text;
      if (wasBlank !== isBlank(player)) drawSeats();
    }),
    ...(one(".rows.paying") ? [make("b", { class: "pay" })] : []),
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

// The names come from the library, by the number of seats. They mean nothing without blinds.
function positions() {
  const known = one("[data-positions]")?.dataset.positions;
  const blinds = state.fields.get("blinds")?.trim();
  const count = state.players.findLastIndex((player) => !isBlank(player)) + 1;
  return (known && blinds && JSON.parse(known)[count]?.[/^0+\s*\//.test(blinds) ? 1 : 0]) || [];
}

// Whatever lists the players by name or position.
export function drawSeats() {
  const [players, seats] = [state.players.slice(0, shown.players), positions()];
  all('[data-rows="players"] [data-row] > span').forEach((label, row) => (label.textContent = seats[row] ?? row + 1));
  const titles = players.map((player, row) => (seats[row] ? `${nameOf(player, row)} (${seats[row]})` : nameOf(player, row)));
  for (const select of all("select[data-seat]")) {
    const nobody = "optional" in select.dataset ? [new Option(select.dataset.optional, "")] : [];
    select.replaceChildren(...nobody, ...titles.map((title, row) => new Option(title, row + 1)));
    const usual = select.dataset.seat === "last" ? players.findLastIndex((player) => !isBlank(player)) + 1 : select.dataset.seat;
    select.value = state.fields.get(select.dataset.key) ?? usual;
  }
  for (const box of all("div[data-each]")) {
    const column = box.dataset.each;
    const fields = players.map((player, row) => {
      const control = amount(player[column], `${EACH[column]} for ${nameOf(player, row)}`, (text) => (player[column] = text));
      // A phone's number pad has no minus.
      if (column === "skill") control.inputMode = "text";
      return make("label", { class: "field", "data-row": row }, make("span", {}, titles[row]), control);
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
