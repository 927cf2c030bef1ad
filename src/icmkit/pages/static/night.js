// @ts-check
// The Clock page: the director's view of the open game's night.

import "./shared-night.js";
import "./page.js";
import "./clock.js";
import "./night-files.js";
import "./night-log.js";
import "./night-players.js";
import "./night-sharing.js";
import "./night-tables.js";
import { go } from "./address.js";
import { one, onClick, toast } from "./dom.js";
import { gameOfNight, titleOf } from "./game.js";
import { inTurn, refresh, showOpenNight, shownView } from "./night-screen.js";
import { resetForm, settingsNow, usual } from "./night-settings.js";
import { newNight, room } from "./night-store.js";
import { games, subscribe } from "./state.js";

const DAY_MS = 86_400_000;

/** What to show when the open game has no clock: a night in play, or else the latest, or else a new one. */
function usualNight() {
  const nights = games.list().filter(({ night }) => night);
  const inPlay = nights.find(({ standing, changed }) => standing?.names.length && !standing.is_over && changed > Date.now() - DAY_MS);
  return inPlay ?? nights[0] ?? gameOfNight(newNight(usual));
}

function showNight() {
  if (!games.current().night) return games.show(usualNight());
  showOpenNight();
  resetForm();
}

subscribe((cause) => (cause === "opened" ? showNight() : inTurn(refresh)));

onClick("#new-night", () =>
  inTurn(async () => {
    const old = games.current();
    games.open(games.add(gameOfNight(newNight(settingsNow()))));
    toast(`A new night, with the same settings. ${titleOf(old)} is under Games.`);
  }),
);
onClick("#print", () => print());
onClick("#open-deal", (/** @type {HTMLButtonElement} */ button) => inTurn(async () => go(button.value)));
// Leaving the page would drop a step that is still on its way.
onClick("a[href]:not([download], [href^='#'])", (/** @type {HTMLAnchorElement} */ link, /** @type {MouseEvent} */ event) => {
  if (one("#answer").dataset.state !== "pending" || !shownView() || room.fault || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  inTurn(async () => location.assign(link.href));
});
// Safari otherwise deletes a site's storage after a week with no visit.
one("#enter").addEventListener("submit", () => navigator.storage?.persist?.().catch(() => {}), { once: true });

showNight();
one("main").inert = false;
