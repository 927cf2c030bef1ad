// Both solvers' pages: editing a range, and holding it fixed.

import { one } from "./dom.js";
import { changed, remember } from "./form.js";

export function edit(range) {
  one("#edited").value = range;
  one("#edited").dispatchEvent(new Event("reread"));
}

export function hold(decision) {
  const spot = `${decision}=`;
  const others = one("#fixed").value.split("\n").filter((line) => line.trim() && !line.startsWith(spot));
  one("#fixed").value = [...others, spot + (one("#edited").value.trim() || "none")].join("\n");
  remember(one("#fixed"));
  changed();
}
