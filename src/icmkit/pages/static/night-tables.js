// @ts-check
// The tables, and what the floor needs next: a move, a bounty's winner, or the next hand on the bubble.

import { choose } from "./choice.js";
import { make, one, onClick } from "./dom.js";
import { fill } from "./night-face.js";
import { onView, record, redraw, shownView, stepButton } from "./night-screen.js";

/** @typedef {import("./night-screen.js").Part} Part */

/** @type {Record<string, string>} */
const ACCEPT = { break_table: "Break the table", final_table: "Draw the final table" };
/** @type {number | null} The player who has been tapped, and waits for a seat. */
let moving = null;

/** @type {(words: string, ...buttons: HTMLElement[]) => HTMLElement} */
const task = (words, ...buttons) => make("div", {}, make("p", {}, words), make("div", { class: "buttons" }, ...buttons));

/** @param {Part} advice */
function adviceOf({ kind, words, step, players, seats }) {
  if (kind !== "move") return task(words, stepButton(ACCEPT[kind], step, { class: "primary" }));
  const buttons = players.map((/** @type {Part} */ { player, name, seat }) => stepButton(`${seat}. ${name}`, { ...step, player }, { "aria-label": `Move ${name}` }));
  const choice = seats.length > 1 ? " Their seat is drawn. To choose it, move them under Tables." : "";
  return make("div", {}, make("p", {}, words), make("div", { class: "seats" }, ...buttons), make("span", { class: "hint" }, `Tap who moves.${choice}`));
}

/** @type {(table: Part, mayBreak: boolean) => HTMLElement} */
function tableOf({ table, seats, free, waits }, mayBreak) {
  /** @type {Part[]} */
  const places = [...seats, ...free.map((/** @type {number} */ seat) => ({ seat }))].sort((first, second) => first.seat - second.seat);
  const buttons = places.map(({ seat, player, name }) => {
    const state = name ? { "data-player": player, "aria-pressed": player === moving } : { class: "free" };
    const label = `Table ${table}, seat ${seat}: ${name ?? "free"}`;
    return make("button", { type: "button", "data-table": table, "data-seat": seat, "aria-label": label, ...state }, `${seat}. ${name ?? "Free"}`);
  });
  const breaking = mayBreak ? stepButton("Break", { kind: "break_table", table }, { class: "quiet", "aria-label": `Break table ${table}` }) : "";
  return make("div", {}, make("h3", {}, `Table ${table}${waits ? " · waits for a player" : ""}`, breaking), make("div", { class: "seats" }, ...buttons));
}

onView(({ advice, hand_for_hand, unassigned, tables, roster, is_over, players_left }) => {
  const tasks = unassigned.map(({ event, words, amount }) =>
    task(`${words} The bounty of ${amount} has no winner yet.`, make("button", { type: "button", "data-assign": event, "data-question": words }, "Say who")),
  );
  if (hand_for_hand) {
    const { words, is_on, is_due } = hand_for_hand;
    tasks.unshift(task(words, is_due ? stepButton(is_on ? "Next hand" : "Deal a hand", { kind: "hand" }) : stepButton("Start the clock", { kind: "start" })));
  }
  if (advice && advice.kind !== "draw") tasks.unshift(adviceOf(advice));
  fill(one("#to-do"), tasks);
  one("#to-do").hidden = !tasks.length;

  const mover = roster.find(({ player, table }) => player === moving && table);
  if (!mover) moving = null;
  one("#seating").hidden = is_over || players_left < 2;
  one("#draw").textContent = tables.length ? "Draw again" : "Draw the seats";
  one("#moving").textContent = mover ? `Now tap a seat for ${mover.name}.` : tables.length ? "To move a player, tap them and then a seat." : "";
  fill(one("#tables"), tables.map((/** @type {Part} */ table) => tableOf(table, tables.length > 1)));
});

onClick("#draw", async () => {
  if (!shownView()?.tables.length) return record({ kind: "draw" });
  const answer = await choose("Draw every seat again?", "Everyone gets a new seat.", { "": "Keep the seats", again: "Draw again" });
  return answer && record({ kind: "draw", again: true });
});

onClick("#tables [data-seat]", async (/** @type {HTMLElement} */ { dataset }) => {
  const [player, sitting] = [moving, dataset.player ? Number(dataset.player) : null];
  moving = player === null ? sitting : null;
  redraw();
  if (player === null || player === sitting) return;
  if (sitting !== null && !(await choose("That seat is taken", "The two players can change places.", { swap: "Swap them", "": "Cancel" }))) return;
  record({ kind: "move", player, table: Number(dataset.table), seat: Number(dataset.seat), swap: sitting !== null });
});
