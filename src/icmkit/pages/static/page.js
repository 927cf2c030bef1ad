// What every page does: it loads the table, and hands it on.

import { encode } from "./state.js";
import { isBorrowed, load } from "./storage.js";

load();

// The table carries over from page to page, also into a new tab.
for (const type of ["pointerdown", "focusin", "click"]) {
  addEventListener(type, ({ target }) => {
    const link = target.closest?.("a[href]:not([data-hand], [download])");
    if (link?.origin === location.origin && !/\.\w+$/.test(link.pathname)) link.hash = isBorrowed() ? "" : encode();
  });
}
