// @ts-check
// The open game's night. Its settings and events go to Python, which says who is left and what the prizes are.

import { factsOf, withNight, withStanding } from "./game.js";
import { ask } from "./server.js";
import { games, store } from "./state.js";
import { isSame, newId } from "./store.js";

/** @typedef {import("./game.js").Night} Night */
/** @typedef {import("./game.js").NightEvent} NightEvent */

const NOT_STARTED = { level: 0, left: null, since: null };

/** The open game's night, on a page that has made sure of one. */
export const read = () => /** @type {Night} */ (games.current().night);

/**
 * Sets the night's clock. That is no step, since Undo must never turn the time back.
 * @param {Pick<Night, "clock">} night
 */
export function write({ clock }) {
  games.claim();
  games.update((game) => (game.night ? { ...game, night: { ...game.night, clock } } : game));
}

/**
 * @param {Record<string, string>} settings
 * @returns {Night}
 */
export function newNight(settings) {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
  return { format: "icmkit night", version: 1, id: newId(), settings: { ...settings, save: "", date }, events: [], clock: NOT_STARTED };
}

/**
 * What Python is asked about a night. The time is no part of that.
 * @param {Night} night
 */
export const asRequest = (night) => ({ text: JSON.stringify({ ...night, clock: NOT_STARTED }) });

/**
 * Brings the open game's players and prizes up to date with its night. Returns Python's refusal, if any.
 * @returns {Promise<{message: string, unreachable?: boolean} | null>}
 */
export async function caughtUp() {
  for (let game = games.current(); game.night && game.isBehind; game = games.current()) {
    const { night } = game;
    const reply = await ask("night", asRequest(night));
    if (reply.message) return { ...reply, field: null, message: reply.unreachable ? reply.message : `On the clock, ${reply.message}` };
    games.update((now) => withStanding(now, night, reply.standing));
  }
  return null;
}

/**
 * Changes the night's events, if Python accepts the night that they make. Returns Python's reply.
 * @param {(events: NightEvent[]) => NightEvent[]} change
 * @param {(reply: any) => string} describe The step's message.
 * @param {(game: import("./game.js").Game) => import("./game.js").Game} [also] More that belongs to the same step.
 */
export async function changeEvents(change, describe, also = (game) => game) {
  const key = games.key();
  for (;;) {
    const before = store.reread(key);
    const events = change(before.night.events);
    const night = /** @type {Night} */ (withNight(before, { events }).night);
    const reply = await ask("night", asRequest(night));
    if (reply.message) return reply;
    // Another tab may have changed the night meanwhile. The change is then made again, to the new one.
    if (!isSame(factsOf(store.reread(key).night), factsOf(before.night))) continue;
    games.claim();
    store.update(key, (game) => also(withStanding(withNight(game, { events }), night, reply.standing)), { message: describe(reply) });
    return reply;
  }
}
