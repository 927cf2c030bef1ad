// @ts-check
// The director's list of players: entering them, what each has bought and owes, and their busts.

import { choose } from "./choice.js";
import { clockNow } from "./clock.js";
import { make, one, onClick } from "./dom.js";
import { askFor, textField, tickBoxes } from "./night-dialog.js";
import { fill, plainName } from "./night-face.js";
import { onView, record, redraw, shownView } from "./night-screen.js";
import { keyOf } from "./seats.js";
import { games, store } from "./state.js";

/** @typedef {import("./night-screen.js").Part} Part */

const DOUBLE_PRESS_MS = 400;
const CONFIRMED_MS = 5000;
const SEARCH_FROM = 8;
/** @type {Record<string, string>} */
const ACTIONS = { rebuy: "Rebuy", add_on: "Add-on", enter: "Enter again", bust: "Bust" };
const field = one("#entrant");
/** @type {{player: number, words: string} | null} The last tap, which is confirmed beside its row. */
let confirmed = null;
let lastEntry = -Infinity;

const roster = () => shownView()?.roster ?? [];
/** @param {string | number | undefined} id */
const playerOf = (id) => roster().find(({ player }) => player === Number(id));

/** @param {Part} row */
function rowOf({ player, name, place, is_playing, table, seat, bought, owes_words, head, total, can }) {
  /** @type {(kind: string, label: string, ...children: unknown[]) => HTMLElement} */
  const button = (kind, label, ...children) => make("button", { type: "button", "data-event": kind, "data-player": player, "aria-label": `${label}: ${name}` }, ...children);
  const facts = [table && `Table ${table}, seat ${seat}`, bought, owes_words, is_playing ? head && `Bounty ${head}` : total && `Wins ${total}`];
  const mark = confirmed && confirmed.player === player ? [make("mark", {}, `✓ ${confirmed.words}`), " "] : [];
  return make(
    "li",
    { class: is_playing ? "" : "out" },
    button("more", "Payment and name", make("b", {}, name, ...(place ? [" ", make("small", {}, place)] : []))),
    ...Object.entries(ACTIONS).flatMap(([kind, words]) => (can.includes(kind) ? [button(kind, words, words)] : [])),
    make("span", { class: "detail" }, ...mark, facts.filter(Boolean).join(" · ")),
  );
}

onView((view) => {
  one("#find").hidden = view.roster.length < SEARCH_FROM;
  const sought = one("#find").hidden ? "" : plainName(one("#find").value);
  const ordered = view.standings.flatMap((/** @type {Part} */ { player }) => playerOf(player) ?? []);
  const rows = ordered.filter(({ name }) => plainName(name).includes(sought)).map(rowOf);
  fill(one("#entrants"), rows.length || !sought ? rows : [make("li", {}, "Nobody has that name.")]);
  one("#owed").textContent = view.roster.length ? `Still to collect: ${view.owed}. Tap a name to mark it paid, or to change it.` : "";
  one("#earlier").hidden = view.is_over || !earlierNames().length;
});
one("#find").addEventListener("input", redraw);
store.subscribe(({ cause }) => cause === "opened" && (one("#find").value = ""));

/**
 * Asks who won a bust's bounty. Resolves to that part of the step, or to null if the director cancels.
 * @param {string} question
 * @param {Part[]} candidates
 * @param {string} action
 * @param {boolean} hasEnvelope
 * @param {Part} [bust] Its line of the log, if it is being corrected.
 */
async function askWinners(question, candidates, action, hasEnvelope, bust) {
  const hint = make("p", {}, "Tick several for a split pot. You can also leave this until later.");
  const envelope = hasEnvelope ? [textField("Amount in the envelope", "envelope", { inputmode: "decimal", value: bust?.envelope ?? "" })] : [];
  const asked = await askFor(question, [hint, tickBoxes(candidates.map(({ player, name }) => [player, name]), bust?.by), ...envelope], action);
  if (!asked) return null;
  const [by, amount] = [asked.getAll("picked").map(Number), String(asked.get("envelope") ?? "").trim()];
  // A correction sends even what is empty, which clears what was recorded.
  return { ...((by.length || bust) && { by }), ...((amount || (bust && hasEnvelope)) && { envelope: amount }) };
}

/**
 * Once the bubble has burst, a bust in the same hand shares places and a later one does not. Only the director knows which it is.
 * @param {string} name
 */
async function isHandSettled(name) {
  const play = shownView()?.hand_for_hand;
  if (!play?.is_on || play.is_due) return true;
  const answers = { same: "In that hand", later: "In a later hand", "": "Cancel" };
  const answer = await choose(`Did ${name} bust in the hand that burst the bubble?`, "If it was later, the clock starts again.", answers);
  return answer === "later" ? Boolean(await record({ kind: "start" }, { isQuiet: true })) : Boolean(answer);
}

/** @param {Part} row */
async function bustOf({ player, name, table }) {
  if (!(await isHandSettled(name))) return null;
  const view = shownView();
  if (!view?.bounty_kind) return { kind: "bust", player };
  // The players at the same table come first, since one of them won the pot.
  const others = roster().filter((other) => other.is_playing && other.player !== player);
  const elsewhere = others.filter((other) => other.table !== table).map((other) => ({ ...other, name: `${other.name}, table ${other.table}` }));
  const candidates = [...others.filter((other) => other.table === table), ...elsewhere];
  const winners = await askWinners(`Who knocked out ${name}?`, candidates, "Record the bust", view.asks_envelope);
  return winners && { kind: "bust", player, ...winners };
}

/**
 * A purchase, which the director may allow after its closing time. Resolves to null if they do not.
 * @param {import("./night-store.js").NightStep} step
 */
async function allowed(step) {
  if (!clockNow()?.playing.closed?.includes(step.kind === "enter" ? "entry" : step.kind)) return step;
  const answer = await choose("The time for that has passed", "You can still allow it.", { "": "Cancel", allow: "Allow it" });
  return answer ? { ...step, overrule: true } : null;
}

/** @param {Part} row */
async function moreOf({ player, name, bought, cost, paid, owes_words, is_paid, can, past_limit }) {
  const settle = can.includes("paid") && { paid: is_paid ? "Mark as refunded" : "Mark as paid" };
  const extras = Object.fromEntries(past_limit.map((/** @type {string} */ kind) => [kind, `${ACTIONS[kind]}, past the limit`]));
  const answer = await choose(name, `${bought}, for ${cost}. Has paid ${paid}. ${owes_words}.`, { ...settle, ...extras, rename: "Rename", "": "Cancel" });
  if (answer in extras) return { kind: answer, overrule: true, ...(answer === "enter" ? { names: [name] } : { player }) };
  if (answer !== "rename") return answer ? { kind: answer, player } : null;
  const asked = await askFor(`Rename ${name}`, [textField("New name", "name", { value: name, required: "" })], "Rename");
  return asked && { kind: "rename", player, name: asked.get("name") };
}

onClick("[data-event]", async (/** @type {HTMLElement} */ { dataset: { event: kind = "", player } }) => {
  const row = playerOf(player);
  if (!row) return;
  const purchase = kind === "enter" ? { kind, names: [row.name] } : { kind, player: row.player };
  const step = await (kind === "more" ? moreOf(row) : kind === "bust" ? bustOf(row) : allowed(purchase));
  const words = step && (await record(step));
  if (!words) return;
  const own = (confirmed = { player: row.player, words });
  redraw();
  setTimeout(() => {
    if (confirmed === own) confirmed = null;
    redraw();
  }, CONFIRMED_MS);
});

onClick("[data-assign]", async (/** @type {HTMLElement} */ { dataset: { assign: event, question = "" } }) => {
  const log = shownView()?.log ?? [];
  const at = log.findIndex(({ id }) => id === event);
  // Those who were playing then are playing still, or have bust since. The log is newest first, and leaves out the oldest lines.
  const bustSince = log.slice(0, at).flatMap(({ kind, player }) => (kind === "bust" ? [player] : []));
  const others = roster().filter(({ player }) => player !== log[at]?.player);
  const candidates = others.filter(({ player, is_playing }) => is_playing || bustSince.includes(player));
  const winners = await askWinners(question, at < 0 || shownView()?.result ? others : candidates, "Give the bounty", shownView()?.bounty_kind === "mystery", log[at]);
  if (winners) record({ kind: "assign", event, ...winners });
});

function unusedName() {
  let number = roster().length + 1;
  while (roster().some(({ name }) => name === `Player ${number}`)) number++;
  return `Player ${number}`;
}

field.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  one("#enter").requestSubmit();
});
one("#enter").addEventListener("submit", async (/** @type {Event} */ event) => {
  event.preventDefault();
  const typed = field.value.trim();
  // A second press of Enter finds the field empty, and must not add a player with no name.
  if (!typed && document.activeElement === field && event.timeStamp - lastEntry < DOUBLE_PRESS_MS) return;
  lastEntry = event.timeStamp;
  field.value = "";
  const step = await allowed({ kind: "enter" });
  if (!step || !(await record(() => ({ ...step, names: typed || [unusedName()] })))) field.value ||= typed;
});

/** Those who played in this browser's other nights, and are not in this one. */
function earlierNames() {
  /** @type {Map<string, string>} */
  const found = new Map();
  for (const { night } of games.list()) {
    const undone = new Set();
    for (const { id, kind, event } of night?.events.toReversed() ?? []) if (kind === "undo" && !undone.has(id)) undone.add(event);
    const named = night?.events.filter(({ id, kind }) => (kind === "entry" || kind === "rename") && !undone.has(id)) ?? [];
    // A player's last name stands. Version 1 has the name in `player`.
    for (const name of new Map(named.map(({ player, name }) => [player, String(name ?? player)])).values()) found.set(keyOf(name), name);
  }
  for (const { name } of roster()) found.delete(keyOf(name));
  return [...found.values()].filter((name) => !/^Player \d+$/.test(name)).sort((first, second) => first.localeCompare(second));
}

onClick("#earlier", async () => {
  const asked = await askFor("Who is playing?", [tickBoxes(earlierNames().map((name) => [name, name]))], "Enter them");
  const step = asked?.has("picked") && (await allowed({ kind: "enter", names: asked.getAll("picked") }));
  if (step) record(step);
});
