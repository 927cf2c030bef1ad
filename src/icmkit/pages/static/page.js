// What every page does: it loads the table, and hands it on.

import { encode, isBorrowed, load } from "./state.js";

load();

// The table carries over from page to page, also into a new tab.
for (const type of ["pointerdown", "focusin", "click"]) {
  addEventListener(type, ({ target }) => {
    const link = target.closest?.('a[href^="/"]:not([data-hand])');
    if (link && !link.pathname.includes(".")) link.hash = isBorrowed() ? "" : encode();
  });
}
