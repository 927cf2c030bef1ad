// @ts-check
// The Clock page: a view of the open game's night.

import "./page.js";
import "./night-files.js";
import { go } from "./address.js";
import { pause, setLevels, tick } from "./clock.js";
import { all, clearNotes, one, onClick, toast } from "./dom.js";
import { form, inPageWords, showError } from "./form.js";
import { factsOf, gameOfNight, titleOf, withNight, withStanding } from "./game.js";
import { SHOWN } from "./games.js";
import { asRequest, changeEvents, newNight, read } from "./night-store.js";
import { ask } from "./server.js";
import { browser, games, store, subscribe } from "./state.js";
import { isSame } from "./store.js";

/** @typedef {import("./game.js").Night} Night */
/** @typedef {import("./game.js").NightEvent} NightEvent */

const RETRY_MS = 3000;
const DOUBLE_PRESS_MS = 400;
const DAY_MS = 86_400_000;
const PARTS = { "#board": "board", "#entrants": "players", "#log": "log", "#levels": "structure", "#account": "account", "#results": "html" };
/** The settings that make the pool and the prizes, which a save or a deal fixes. */
const POOL = ["buy_in", "currency", "fee", "bounty", "rebuy", "add_on", "staff", "guarantee", "places", "shares", "save", "unit"];
/** @type {HTMLInputElement[]} */
const controls = all("[name]", form);
const usual = Object.fromEntries(controls.map((control) => [control.name, control.type === "checkbox" ? "" : control.defaultValue]));
/** @type {{reply: any, night: Night} | null} The last reply that is drawn, with the night that it is for. */
let shown = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let [waiting, retry, lastEntry] = [0, 0, -Infinity];

/**
 * One at a time, so that each change starts from the one before.
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  one("#answer").dataset.state = "pending";
  waiting++;
  const done = queue.then(work).finally(() => --waiting || showStatus());
  queue = done.catch(() => {});
  return done;
}

let fault = "";

function showStatus() {
  one("#answer").dataset.state = fault ? "stale" : "fresh";
  for (const button of all("[data-fresh], #open-deal")) button.disabled = Boolean(fault);
  const text = fault || (store.isRefused(games.key()) ? "This browser keeps nothing, so a reload would lose the night. Save it to a file." : "");
  Object.assign(one("#status"), { textContent: text, hidden: !text });
  // A night that does not add up leaves these open, so that it can be corrected.
  const isFixed = !fault && read().events.some(({ kind }) => kind === "save" || kind === "deal");
  for (const control of controls) control.readOnly = isFixed && POOL.includes(control.name);
  one("#pool-fixed").hidden = !isFixed;
}

/** @type {(reply: any, night: Night) => void} */
function draw(reply, night) {
  const focused = document.activeElement?.ariaLabel;
  for (const [selector, key] of Object.entries(PARTS)) {
    if (reply[key] !== shown?.reply[key]) one(selector).innerHTML = reply[key]; // escaped by Python's templates
  }
  if (document.activeElement === document.body && focused) {
    (all("button").find((button) => button.ariaLabel === focused) ?? one("#log")).focus({ preventScroll: true });
  }
  one("#open-deal").hidden = !reply.can_deal;
  one("#backup").hidden = !reply.standing.is_over;
  const isSameNight = shown?.night.id === night.id;
  shown = { reply, night };
  setLevels(reply.levels, { isSameNight });
}

/** @type {(reply: any, night: Night) => void} */
function accept(reply, night) {
  fault = "";
  clearNotes(".error.live");
  draw(reply, night);
  browser.write(SHOWN, shown);
  if (reply.standing.is_over) pause();
}

/** @param {boolean} isForced Whether to ask even if the night is the one that is drawn. */
async function refresh(isForced = false) {
  clearTimeout(retry);
  const [key, night] = [games.key(), read()];
  if (!isForced && !fault && !games.current().isBehind && isSame(factsOf(night), factsOf(shown?.night))) return;
  const reply = await ask("night", asRequest(night));
  if (key !== games.key()) return;
  if (!reply.message) {
    accept(reply, night);
    // A night that nobody has touched is not stored, so that a look at the Clock adds no game to the list.
    if (games.isStored(games.current().id) || store.isRefused(key)) games.update((game) => withStanding(game, night, reply.standing));
    return;
  }
  showError(reply);
  fault = `Out of date. ${inPageWords(reply)}`;
  if (reply.unreachable) retry = setTimeout(() => inTurn(refresh), RETRY_MS);
}

/**
 * Resolves to whether the change was made.
 * @param {(events: NightEvent[]) => NightEvent[]} change
 * @param {(reply: any) => string} describe
 */
function record(change, describe = (reply) => `${reply.event_words.at(-1)}.`) {
  return inTurn(async () => {
    const key = games.key();
    const reply = await changeEvents(change, describe);
    toast(reply.message ? `Not done. ${inPageWords(reply)}` : describe(reply));
    if (reply.message || key !== games.key()) await refresh();
    else accept(reply, read());
    return !reply.message;
  });
}

onClick("[data-event]", (/** @type {HTMLElement} */ { dataset }) => {
  record((events) => [...events, { kind: dataset.event ?? "", player: dataset.player }]);
});

/**
 * The list on the screen may be behind the night's, so an event is changed only if it is the one shown.
 * @param {number} at
 * @param {(event: NightEvent, later: NightEvent[]) => NightEvent[]} change What replaces that event and the later ones.
 * @param {string} message
 */
function changeFrom(at, change, message) {
  const seen = shown?.night.events.slice(0, at + 1);
  let isShown = false;
  /** @param {NightEvent[]} events */
  const changeIfShown = (events) => {
    isShown = isSame(events.slice(0, at + 1), seen);
    return isShown ? [...events.slice(0, at), ...change(events[at], events.slice(at + 1))] : events;
  };
  record(changeIfShown, () => (isShown ? message : "Not done. The list had changed."));
}

onClick("[data-undo]", (/** @type {HTMLElement} */ { dataset }) => {
  // Whoever shared places with this bust must not come to share them with the one before.
  /** @type {(gone: NightEvent, later: NightEvent[]) => NightEvent[]} */
  const without = (gone, later) => later.map((event, at) => (!at && event.together ? { ...event, together: Boolean(gone.together) } : event));
  changeFrom(Number(dataset.undo), without, `Taken back: ${shown?.reply.event_words[Number(dataset.undo)]}.`);
});
onClick("[data-share]", (/** @type {HTMLElement} */ { dataset }) => {
  const { player, together } = shown?.night.events[Number(dataset.share)] ?? {};
  const message = `${player} ${together ? "no longer shares" : "shares"} places with the bust before.`;
  changeFrom(Number(dataset.share), (event, later) => [{ ...event, together: !together }, ...later], message);
});

one("#enter").addEventListener("submit", async (/** @type {Event} */ event) => {
  event.preventDefault();
  const [field, typed] = [one("#entrant"), one("#entrant").value.trim()];
  // A second press of Enter finds the field empty, and must not add a player with no name.
  if (!typed && document.activeElement === field && event.timeStamp - lastEntry < DOUBLE_PRESS_MS) return;
  lastEntry = event.timeStamp;
  field.value = "";
  const isDone = await record((events) => {
    const names = new Set(events.flatMap(({ player }) => player ?? []));
    let number = names.size + 1;
    while (names.has(`Player ${number}`)) number++;
    return [...events, { kind: "entry", player: typed || `Player ${number}` }];
  });
  if (!isDone) field.value ||= typed;
});

form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
form.addEventListener("input", (/** @type {{target: HTMLInputElement}} */ { target }) => {
  const typed = { [target.name]: target.type === "checkbox" && !target.checked ? "" : target.value };
  const step = { message: "A change to the night's settings.", typedIn: `night.${target.name}` };
  games.update((game) => withNight(game, { settings: { ...game.night?.settings, ...typed } }), step);
});

function fill() {
  const { settings } = read();
  for (const control of controls) {
    if (control.type === "checkbox") control.checked = Boolean(settings[control.name]);
    else if (control.value !== (settings[control.name] ?? "")) control.value = settings[control.name] ?? "";
  }
}

/** What to show when the open game has no clock: a night in play, or else the latest, or else a new one. */
function usualNight() {
  const nights = games.list().filter(({ night }) => night);
  const inPlay = nights.find(({ standing, changed }) => standing?.names.length && !standing.is_over && changed > Date.now() - DAY_MS);
  return inPlay ?? nights[0] ?? gameOfNight(newNight(usual));
}

function showNight() {
  if (!games.current().night) return games.show(usualNight());
  shown = null;
  // The engine may take seconds to start, and the clock must not wait for it.
  const last = browser.read(SHOWN);
  if (last?.night.id === read().id) draw(last.reply, last.night);
  fill();
  inTurn(() => refresh(true));
}

subscribe((cause) => {
  if (cause === "opened") return showNight();
  fill();
  tick();
  if (cause !== "note") inTurn(refresh);
});

onClick("#new-night", () => {
  const old = games.current();
  games.open(games.add(gameOfNight(newNight(read().settings))));
  toast(`A new night, with the same settings. ${titleOf(old)} is under Games.`);
});
onClick("#print", () => print());
onClick("#open-deal", (/** @type {HTMLButtonElement} */ button) => inTurn(async () => go(button.value)));

showNight();
one("main").inert = false;
