// @ts-check
// What a late entry is worth, for as long as the night is in play and its entries are open.

import { clockNow } from "./clock.js";
import { one } from "./dom.js";
import { onView, shownView } from "./night-screen.js";
import { asRequest, read } from "./night-store.js";
import { ask } from "./server.js";

const CHECK_MS = 1000;
const box = one("#late-entry");
/** What `wanted` gave for the figure that is shown, and for the one that was last asked for. */
let [drawn, asked] = ["", ""];

/** All that the figure depends on, as text. It is "" when there is no figure to show. */
function wanted() {
  const view = shownView();
  const isOpen = view?.deal && view.clock.state !== "new" && !clockNow()?.playing.closed?.includes("entry");
  return isOpen ? JSON.stringify([view.id, view.settings, view.deal, view.fixed_settings]) : "";
}

async function update() {
  const now = wanted();
  box.classList.toggle("stale", now !== drawn);
  if (!now) box.hidden = true;
  if (now === asked) return;
  asked = now;
  if (!now) return;
  const reply = await ask("late_entry", asRequest(read()));
  if (now !== asked) return;
  if (reply.unreachable) asked = "";
  drawn = now;
  box.hidden = !reply.summary;
  box.classList.remove("stale");
  one("summary", box).textContent = reply.summary ?? "";
  one("div", box).innerHTML = reply.html ?? ""; // escaped by Python's templates
}

onView(update);
// Entries close by the clock, with no step to say so.
setInterval(update, CHECK_MS);
