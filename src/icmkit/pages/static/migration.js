// @ts-check
// Moves the one table and the two nights that earlier releases stored into the list of games.

import { gameOf, gameOfNight, isExampleTable } from "./game.js";
import { formKey } from "./games.js";
import { encode, formIn, tableIn } from "./link.js";

const [TABLE, NIGHT, BEFORE] = ["icmkit.table", "icmkit.night", "icmkit.night.before"];

/**
 * An old key goes only once its game is stored, so a full storage loses nothing.
 * @param {import("./games.js").Games} games
 * @param {import("./storage.js").Shelf} browser
 */
export function migrate(games, browser) {
  const text = browser.text(TABLE);
  const table = text === null ? null : tableIn(text);
  // The Clock used to hand its players to the deal as a copy. The two become one game again.
  const dealtFor = new URLSearchParams(text ?? "").get("deal.night");
  /** @type {import("./game.js").Game | undefined} */
  let tableGame;
  const now = Date.now();
  browser.remove("icmkit.night.shown");

  for (const [age, key] of [NIGHT, BEFORE].entries()) {
    const night = browser.read(key);
    if (!(night?.settings && night.clock && Array.isArray(night.events))) continue;
    const isDealt = !tableGame && night.id === dealtFor;
    const game = games.holderOf(night) ?? games.add({ ...gameOfNight(night), ...(isDealt && table), changed: now - 1 - age });
    if (isDealt) tableGame = game;
    if (games.isStored(game.id)) browser.remove(key);
  }

  if (text === null || !table) return;
  for (const page of ["payouts", "charts", "odds"]) {
    const form = formIn(text, page);
    if (form && !games.store.get(formKey(page))) games.store.add(formKey(page), form);
  }
  tableGame ??= games.list().find((game) => encode(game) === encode(table));
  tableGame ??= games.add({ ...gameOf(table), ...(isExampleTable(table) && { isExample: true }) });
  games.open(tableGame);
  if (games.isStored(tableGame.id)) browser.remove(TABLE);
}
