// @ts-check
// What every page does: it opens a game, keeps up with other tabs, and hands the game on to the next page.

import "./double-tap.js";
import "./games-list.js";
import { hashForGame, openAddress, showArrival, writeAddress } from "./address.js";
import { migrate } from "./migration.js";
import { browser, games, page, pageKey, store } from "./state.js";

migrate(games, browser);
openAddress();
showArrival();

let hasAskedToPersist = false;
store.subscribe(({ cause }) => {
  writeAddress();
  // Safari otherwise deletes a site's storage after a week with no visit. Firefox asks the user, so this waits for their work.
  if (hasAskedToPersist || !["typing", "step"].includes(cause) || games.current().isExample) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
});

addEventListener("storage", ({ key }) => key && [games.key(), pageKey()].includes(key) && store.catchUp(key));
// A page that comes back from the browser's cache has missed what later pages stored.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  openAddress();
  store.catchUp(pageKey());
});
addEventListener("popstate", openAddress);
document.addEventListener("visibilitychange", () => document.hidden || store.catchUp(pageKey()));

// A link to another page names the game, so that it also carries over into a new tab.
for (const type of ["pointerdown", "focusin", "click"]) {
  addEventListener(type, ({ target }) => {
    const link = target instanceof Element && target.closest("a[href]:not([data-hand], [download], [href^='#'])");
    if (!(link instanceof HTMLAnchorElement) || link.origin !== location.origin || /\.\w+$/.test(link.pathname)) return;
    // The Clock may show a night that has no players yet, and a look at that must not put the user's table away.
    const game = games.current();
    const isOnlyShown = page === "clock" && (!game.night?.events.some(({ kind }) => kind === "entry") || game.standing?.is_over);
    link.hash = isOnlyShown ? "" : hashForGame();
  });
}
