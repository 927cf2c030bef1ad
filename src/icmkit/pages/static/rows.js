// @ts-check
// Rows of players, prizes and hands. They are made again only when rows come or go, so focus stays put.

import { all, make, one, toast } from "./dom.js";
import { withCell, withoutPlayer, withPrize } from "./game.js";
import { blankPlayer } from "./link.js";
import { isBlank, nameOf } from "./seats.js";
import { games, state, update } from "./state.js";

/** @typedef {"players" | "prizes" | "ranges"} List */
/** @typedef {import("./link.js").Column} Column */

const shown = { players: 100, prizes: 30, ranges: 30 };
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
const ordinal = (/** @type {number} */ number) => number + ENDINGS[ordinals.select(number)];
/** @type {Record<string, string>} */
const WORDS = { name: "name", stack: "chips", lock: "lock", invested: "bet", skill: "skill" };
const AMOUNT = { class: "amount", inputmode: "decimal" };
/** @type {WeakMap<Element, () => string>} What the store has for each input. */
const stored = new WeakMap();
/** @type {WeakMap<Element, string>} What each box's rows were made for. */
const madeFor = new WeakMap();

/**
 * @param {Record<string, string>} attributes
 * @param {() => string} value
 * @param {(text: string) => void} onInput
 */
function input(attributes, value, onInput) {
  const element = make("input", { enterkeyhint: "next", spellcheck: "false", ...attributes });
  stored.set(element, value);
  element.addEventListener("input", () => onInput(element.value));
  return element;
}

/** @type {(row: number, column: Column, attributes: Record<string, string>) => HTMLInputElement} */
function playerInput(row, column, attributes) {
  const { id } = state.players[row];
  return input({ ...attributes, "data-column": column }, () => state.players[row][column], (text) => {
    const message = `A change to ${nameOf(state.players[row], row)}'s ${WORDS[column]}.`;
    const before = state.players[row];
    update((game) => withCell(game, id, column, text), { message, typedIn: `${column} ${id}` });
    if (column !== "name" || before.lock === state.players[row].lock) return;
    drawRows();
    toast(`That took away ${nameOf(before, row)}'s lock.`);
  });
}

/** @type {Record<List, (row: number) => HTMLElement[]>} */
const CELLS = {
  players: (row) => [
    make("span", {}, row + 1),
    playerInput(row, "name", { "aria-label": `Name ${row + 1}`, placeholder: `Player ${row + 1}` }),
    playerInput(row, "stack", { ...AMOUNT, "aria-label": `Chips ${row + 1}` }),
    ...(one(".rows.paying") ? [make("b", { class: "pay" })] : []),
  ],
  prizes: (row) => [
    make("span", {}, ordinal(row + 1)),
    input({ ...AMOUNT, "aria-label": `${ordinal(row + 1)} prize` }, () => state.prizes[row], (text) => {
      update((game) => withPrize(game, row, text), { message: `A change to the ${ordinal(row + 1)} prize.`, typedIn: `prize ${row}` });
    }),
  ],
  ranges: (row) => [
    make("span", {}, row + 1),
    input({ "aria-label": `Hand ${row + 1}`, autocapitalize: "off" }, () => state.ranges[row], (text) => {
      const step = { message: `A change to hand ${row + 1}.`, typedIn: `hand ${row}` };
      update((form) => ({ ...form, ranges: form.ranges.toSpliced(row, 1, text) }), step);
    }),
  ],
};

/**
 * Shows the store's values in a box, whose rows are made again only if `key` has changed.
 * @param {Element} box
 * @param {unknown} key
 * @param {() => Element[]} makeRows
 */
function drawBox(box, key, makeRows) {
  if (madeFor.get(box) !== JSON.stringify(key)) box.replaceChildren(...makeRows());
  madeFor.set(box, JSON.stringify(key));
  for (const element of box.querySelectorAll("input")) {
    const value = stored.get(element)?.();
    if (value !== undefined && element.value !== value) element.value = value;
  }
}

/**
 * A night decides its players and prizes, and an agreed save holds the prizes that it was agreed on.
 * @param {List} list
 */
export function isFixed(list) {
  const { night, fields } = games.current();
  return list === "players" ? Boolean(night) : list === "prizes" && Boolean(night || fields["deal.save"]);
}

const shownIds = () => state.players.slice(0, shown.players).map(({ id }) => id);

export function drawRows() {
  for (const box of all("[data-rows]")) {
    const list = /** @type {List} */ (box.dataset.rows);
    const count = Math.min(state[list].length, shown[list]);
    const more = state[list].length - count;
    drawBox(box, [list === "players" ? shownIds() : count, more], () => {
      const rows = Array.from({ length: count }, (_, row) => {
        const label = `Remove ${list.slice(0, -1)} ${row + 1}`;
        const remove = make("button", { type: "button", class: "icon", "data-remove": list, "aria-label": label }, "×");
        return make("div", { class: "row", "data-row": row }, ...CELLS[list](row), remove);
      });
      if (more) rows.push(make("button", { type: "button", class: "quiet", "data-more": list }, `${more} more are counted: show some`));
      return [...all(".heads", box), ...rows];
    });
    for (const element of all('input:not([data-column="stack"])', box)) element.readOnly = isFixed(list);
    for (const button of all(`[data-remove="${list}"], [data-add="${list}"]`)) button.hidden = isFixed(list);
  }
}

/** @returns {string[]} The names come from the library, by the number of seats. They mean nothing without blinds. */
function positions() {
  const known = one("[data-positions]")?.dataset.positions;
  const blinds = state.fields.get("blinds")?.trim();
  const count = state.players.findLastIndex((player) => !isBlank(player)) + 1;
  return (known && blinds && JSON.parse(known)[count]?.[/^0+\s*\//.test(blinds) ? 1 : 0]) || [];
}

/** Draws whatever lists the players by name or position. */
export function drawSeats() {
  const [players, seats] = [state.players.slice(0, shown.players), positions()];
  all('[data-rows="players"] [data-row] > span').forEach((label, row) => (label.textContent = seats[row] ?? row + 1));
  const titles = players.map((player, row) => (seats[row] ? `${nameOf(player, row)} (${seats[row]})` : nameOf(player, row)));
  for (const select of all("select[data-seat]")) {
    const nobody = "optional" in select.dataset ? [new Option(select.dataset.optional, "")] : [];
    drawBox(select, titles, () => [...nobody, ...titles.map((title, row) => new Option(title, String(row + 1)))]);
    const usual = select.dataset.seat === "last" ? players.findLastIndex((player) => !isBlank(player)) + 1 : select.dataset.seat;
    select.value = state.fields.get(select.dataset.key) ?? usual;
  }
  for (const box of all("div[data-each]")) {
    const column = /** @type {Column} */ (box.dataset.each);
    drawBox(box, [shownIds(), titles], () =>
      players.map((player, row) => {
        // A phone's number pad has no minus.
        const keys = { inputmode: column === "skill" ? "text" : "decimal" };
        const control = playerInput(row, column, { ...AMOUNT, ...keys, "aria-label": `${WORDS[column]} for ${nameOf(player, row)}` });
        return make("label", { class: "field", "data-row": row }, make("span", {}, titles[row]), control);
      }),
    );
  }
}

/** @param {List} list */
export function showMore(list) {
  shown[list] += 200;
  drawRows();
  drawSeats();
}

/** @param {List} list */
export function addRow(list) {
  if (isFixed(list)) return;
  shown[list] = Math.max(shown[list], state[list].length + 1);
  update((record) => ({ ...record, [list]: [...record[list], list === "players" ? blankPlayer() : ""] }), { message: "A row was added." });
  one(`[data-rows="${list}"] [data-row="${state[list].length - 1}"] input`)?.focus();
}

/**
 * The message and the change that remove a row.
 * @param {List} list
 * @param {number} row
 * @returns {[string, (record: any) => any]}
 */
export function removal(list, row) {
  if (list === "players") {
    const player = state.players[row];
    return [`${nameOf(player, row)} removed.`, (game) => withoutPlayer(game, player.id)];
  }
  const what = list === "prizes" ? `${ordinal(row + 1)} prize` : `Hand ${row + 1}`;
  return [`${what} removed.`, (record) => ({ ...record, [list]: record[list].toSpliced(row, 1) })];
}
