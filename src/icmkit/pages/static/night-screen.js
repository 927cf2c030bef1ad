// @ts-check
// Keeps the director's screen up to date with the open night, and takes its steps one at a time.

import { all, make, one, onClick, toast } from "./dom.js";
import { inPageWords, showError } from "./form.js";
import { factsOf, withStanding } from "./game.js";
import { SHOWN } from "./games.js";
import { asRequest, followOpenNight, read, room, takeStep } from "./night-store.js";
import { ask } from "./server.js";
import { browser, games, store } from "./state.js";
import { isSame } from "./store.js";

/** @typedef {import("./game.js").Night} Night */
/** @typedef {import("./night-store.js").NightStep} NightStep */
/** @typedef {Record<string, any>} Part A row of the director's view. director/nights/steps.py lists the fields. */
/** @typedef {import("./night-words.js").PublicView & Record<"roster" | "log" | "tables" | "unassigned", Part[]> & Part} DirectorView */

const RETRY_MS = 3000;
const PARTS = { "#board": "board", "#levels": "structure", "#account": "account", "#results": "html" };

/** @type {{reply: any, night: Night} | null} The last reply that is drawn, with the night that it is for. */
let shown = null;
/** @type {((view: DirectorView) => void)[]} */
const drawers = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Set<string>} The steps of a shared night that the server has not answered yet, as JSON. */
const unanswered = new Set();
let [waiting, retry, fault] = [0, 0, ""];

/** @returns {DirectorView | undefined} */
export const shownView = () => shown?.reply.view;

/** @param {(view: DirectorView) => void} drawer */
export const onView = (drawer) => void drawers.push(drawer);

/**
 * One at a time, so that each change starts from the one before.
 * @template T
 * @param {() => Promise<T>} work
 */
export function inTurn(work) {
  one("#answer").dataset.state = "pending";
  waiting++;
  const done = queue.then(work).finally(() => (waiting -= 1) || showStatus());
  queue = done.catch(() => {});
  return done;
}

function showStatus() {
  if (!waiting) one("#answer").dataset.state = fault ? "stale" : "fresh";
  for (const button of all("[data-fresh], #open-deal")) button.disabled = Boolean(fault);
  const isLosable = store.isRefused(games.key()) && !games.current().shared;
  const text = room.fault || fault || (isLosable ? "This browser keeps nothing, so a reload would lose the night. Save it to a file." : "");
  Object.assign(one("#status"), { textContent: text, hidden: !text });
}

/** Draws the view again, and keeps the focus on the button that had it. */
export function redraw() {
  const [view, focused] = [shownView(), document.activeElement?.getAttribute("aria-label")];
  if (view) for (const drawer of drawers) drawer(view);
  if (document.activeElement === document.body && focused) {
    (all("button").find((button) => button.getAttribute("aria-label") === focused) ?? one("#log")).focus({ preventScroll: true });
  }
}

/** @type {(reply: any, night: Night) => void} */
function draw(reply, night) {
  for (const [selector, key] of Object.entries(PARTS)) {
    if (reply[key] !== shown?.reply[key]) one(selector).innerHTML = reply[key]; // escaped by Python's templates
  }
  one("#open-deal").hidden = !reply.view.deal;
  one("#backup").hidden = !reply.view.is_over;
  shown = { reply: { ...reply, night: null }, night };
  redraw();
}

/** @type {(reply: any, night: Night) => void} */
function accept(reply, night) {
  fault = "";
  draw(reply, night);
  browser.write(SHOWN, shown);
}

/** @param {boolean} isForced Whether to ask even if the night is the one that is drawn. */
export async function refresh(isForced = false) {
  clearTimeout(retry);
  followOpenNight();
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

/** Starts on the night that has just been opened. */
export function showOpenNight() {
  shown = null;
  // The engine may take seconds to start, and the clock must not wait for it.
  const last = browser.read(SHOWN);
  if (last?.reply.view && isSame(factsOf(last.night), factsOf(read()))) draw(last.reply, last.night);
  inTurn(() => refresh(true));
}

/**
 * Takes a step and draws the night after it. Call it in turn. Returns the refusal, or else the `words` for what was done.
 * @param {NightStep} step
 * @returns {Promise<{message?: string, field?: string, words?: string}>}
 */
export async function take(step, now = Date.now()) {
  const key = games.key();
  const reply = await takeStep(step, undefined, now);
  if (reply.view && key === games.key()) accept(reply, reply.night);
  else await refresh();
  if (reply.message) return reply;
  const lines = shownView()?.log.filter((line) => line.step === reply.id) ?? [];
  return { words: step.kind === "enter" && lines.length > 1 ? `${lines.length} players have entered` : (lines[0]?.words ?? "Done") };
}

/**
 * Notes a step of a shared night as waiting for the server, and returns "". If it must not be sent, returns the reason instead.
 * @param {NightStep | (() => NightStep)} step
 * @param {boolean} isOnTheClock Whether it works the clock. Such a step cannot wait, since the server goes by the time that it arrives.
 */
function holdFor(step, isOnTheClock) {
  if (isOnTheClock) return room.fault ? "Not done. The clock's buttons need the server." : "";
  if (typeof step === "function") return "";
  // A tap that shows no change invites a second, which would charge a player twice.
  if (unanswered.has(JSON.stringify(step))) return "That step is waiting already, and will count once.";
  unanswered.add(JSON.stringify(step));
  if (room.fault) toast("That step is waiting for the server, and will count once it is back.");
  return "";
}

/**
 * Takes a step in turn, and says how it went. Resolves to the words for what was done, or to "" if it was refused.
 * @param {NightStep | (() => NightStep)} step A function makes its step when its turn comes.
 */
export function record(step, { isQuiet = false } = {}) {
  // The engine may be slow to start, and a pause must count from the tap.
  const [key, now] = [games.key(), Date.now()];
  const held = games.current().shared ? holdFor(step, isQuiet) : "";
  if (held) {
    toast(held);
    return Promise.resolve("");
  }
  return inTurn(async () => {
    const outcome = key === games.key() ? await take(typeof step === "function" ? step() : step, now) : null;
    unanswered.delete(JSON.stringify(step));
    if (!outcome) return "";
    if (outcome.message) toast(`Not done. ${inPageWords(outcome)}`);
    else if (!isQuiet) toast(`${outcome.words?.replace(/\.$/, "")}.`);
    return outcome.words ?? "";
  });
}

/** @type {(words: string, step: NightStep, attributes?: object) => HTMLElement} A button that takes a step. */
export const stepButton = (words, step, attributes = {}) => make("button", { type: "button", "data-step": JSON.stringify(step), ...attributes }, words);

onClick("[data-step]", (/** @type {HTMLElement} */ { dataset }) => record(JSON.parse(dataset.step ?? "")));
document.addEventListener("room", showStatus);
