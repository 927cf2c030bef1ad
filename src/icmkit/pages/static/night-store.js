// @ts-check
// The open game's night. Every change to it is a step, which Python takes: through a page view for a night on
// this device, and on the server for a shared one. The game keeps a copy of a shared night's log.

import { factsOf, withNight, withStanding } from "./game.js";
import { ask } from "./server.js";
import { follow, serverNow, wholeNight } from "./shared-night.js";
import { games, store } from "./state.js";
import { isSame, newId } from "./store.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Night} Night */
/** @typedef {{kind: string} & Record<string, unknown>} NightStep director/nights/steps.py lists the kinds. */

/** @type {{id: string, client: ReturnType<typeof follow>} | null} */
let following = null;
/** How the server of a shared night is doing. The document gets a "room" event when this changes. */
export const room = { fault: "", link: "" };

/** The open game's night, on a page that has made sure of one. */
export const read = () => /** @type {Night} */ (games.current().night);

/** The time by the clock that the open night runs on. */
export const nightNow = () => Math.round(games.current().shared ? serverNow() : Date.now());

/**
 * @param {Record<string, string>} settings
 * @returns {Night}
 */
export function newNight(settings) {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
  return { format: "icmkit night", version: 2, id: newId(), settings: { ...settings, save: "", date }, events: [] };
}

/** @param {Night} night */
export const asRequest = (night) => ({ text: JSON.stringify(night) });

/** @param {Partial<typeof room>} news */
function report(news) {
  Object.assign(room, news);
  document.dispatchEvent(new Event("room"));
}

/** Follows the open game's night on the server, if it is shared, and no other. */
export function followOpenNight() {
  const id = games.current().shared;
  if (following?.id === id) return following?.client;
  following?.client.stop();
  following = null;
  report({ fault: "", link: "" });
  if (!id) return undefined;
  const client = follow(id, {
    asDirector: true,
    onNight({ link }) {
      report({ fault: "", link });
      catchUpWithServer().then(caughtUp);
    },
    onNetwork(isOnline) {
      report({ fault: isOnline ? "" : "No network. The clock runs on. Your steps wait until it is back, so keep this page open." });
      if (isOnline) catchUpWithServer().then(caughtUp);
    },
    onRefusal: ({ message }) => report({ fault: `This night is shared, and cannot be followed: ${message}` }),
  });
  following = { id, client };
  return client;
}

/** Copies a shared night's log from the server. Returns the refusal, if any. */
export async function catchUpWithServer() {
  const [key, { shared }] = [games.key(), games.current()];
  if (!shared) return null;
  const night = await wholeNight(shared);
  if ("message" in night) return night;
  // Replies may cross, and the log only grows, so a shorter one is older.
  const isOlder = (/** @type {Game} */ game) => night.events.length < (game.night?.events.length ?? 0);
  store.update(key, (game) => (isOlder(game) ? game : withNight(game, /** @type {Night} */ (night))));
  return null;
}

/**
 * Brings the open game's players and prizes up to date with its night. Returns Python's refusal, if any.
 * @returns {Promise<{message: string, unreachable?: boolean} | null>}
 */
export async function caughtUp() {
  followOpenNight();
  for (let game = games.current(); game.night && game.isBehind; game = games.current()) {
    const { night } = game;
    const reply = await ask("night", asRequest(night));
    if (reply.message) return { ...reply, field: null, message: reply.unreachable ? reply.message : `On the clock, ${reply.message}` };
    games.update((now) => withStanding(now, night, reply.standing));
  }
  return null;
}

/**
 * Takes a step. Returns a refusal, which has a `message`, or else the step's `id`, with the page view of a night on this device.
 * @param {NightStep} asked
 * @param {(game: Game) => Game} [also] A change to the game that goes with the step.
 * @param {number} [now] When it was asked for. A shared night goes by the time that the server gets it.
 * @returns {Promise<any>}
 */
export async function takeStep(asked, also = (game) => game, now = Date.now()) {
  const [key, step] = [games.key(), { ...asked, id: newId() }];
  /** @param {(game: Game) => Game} change */
  function keep(change) {
    games.claim();
    store.update(key, (game) => ({ ...also(change(game)), changed: Date.now() }));
  }
  for (;;) {
    const before = store.reread(key);
    if (before.shared) {
      const taken = await followOpenNight()?.send(step);
      if (!taken || "message" in taken) return taken ?? { message: "another game has been opened." };
      await catchUpWithServer();
      keep((game) => game);
      await caughtUp();
      return { id: step.id };
    }
    const reply = await ask("night", { ...asRequest(before.night), step, now });
    if (reply.message) return reply;
    // Another tab may have changed the night meanwhile. The step is then taken again, on the new one.
    const after = store.reread(key);
    if (after.shared || !isSame(factsOf(after.night), factsOf(before.night))) continue;
    keep((game) => withStanding(withNight(game, reply.night), reply.night, reply.standing));
    return { ...reply, id: step.id };
  }
}
