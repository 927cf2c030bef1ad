// @ts-check
// The page's address. It says which game to open, and then follows the game, so that a bookmark holds the table.

import { toast } from "./dom.js";
import { HAND } from "./games.js";
import { encode, formIn, tableIn, withSharedBlinds } from "./link.js";
import { games, hasOwnForm, isBorrowed, linkText, page, pageKey, store, tab, update } from "./state.js";
import { attempt } from "./storage.js";

const ARRIVAL = "icmkit.arrival"; // a message for the next page
const showsTable = !hasOwnForm && !["clock", "about"].includes(page);

/** @param {string} text */
function openLink(text) {
  const { players, prizes } = tableIn(text);
  if (showsTable || players.length || prizes.length) games.openLink(text, page);
  else games.openLast();
  const form = hasOwnForm && formIn(text, page);
  if (form) update((old) => ({ ...old, ...form }), { message: "A link was opened." });
}

export function openAddress() {
  const text = location.hash.slice(1);
  const link = new URLSearchParams(text);
  // After a reload or Back, the address is an old one of this page's own, and the store is newer.
  const visited = history.state?.game;
  const known = games.find(visited === HAND ? null : (visited ?? link.get("game")));
  if (known && page === "clock" && visited) games.show(known);
  else if (known) games.open(known, false);
  else if (link.has("v") && (!visited || visited === HAND)) openLink(text);
  else games.openLast();
  if (showsTable) games.update((game) => ({ ...game, fields: withSharedBlinds(game.fields, page) }));
  writeAddress();
}

export function writeAddress() {
  const hash = showsTable || hasOwnForm ? `#${linkText()}` : "";
  // Where the store cannot keep the page's input, a reload must read it from the address.
  const game = store.isRefused(pageKey()) ? null : games.current().id;
  // Browsers ration changes to the history.
  attempt(() => history.replaceState({ game }, "", location.pathname + location.search + hash));
}

/** What follows the # in a link to another page. Where nothing can be stored, it carries the whole table. */
export function hashForGame() {
  const game = games.current();
  if (isBorrowed()) return "";
  return store.isRefused(games.key()) ? encode(game) : `game=${game.id}`;
}

/**
 * Opens the game on another page.
 * @param {string} path
 * @param {string} [message] It is shown there.
 */
export function go(path, message) {
  if (message) tab.write(ARRIVAL, message);
  games.claim(false);
  location.assign(`${path}#${isBorrowed() ? linkText() : hashForGame()}`);
}

export function showArrival() {
  const message = tab.read(ARRIVAL);
  tab.remove(ARRIVAL);
  if (message) toast(message);
}
