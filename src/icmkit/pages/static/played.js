// Both solvers' pages, when they are opened on a hand from a review.

import { one } from "./dom.js";
import { fieldsOf, isBorrowed } from "./state.js";

const card = one("#played");
let isFirst = true;

export function addPlayed(asked) {
  if (isBorrowed()) asked.played = fieldsOf("played.");
}

document.addEventListener("filled", () => (card.hidden = !isBorrowed()));
document.addEventListener("replied", ({ detail: reply }) => {
  if (!reply.message) one("div", card).innerHTML = reply.played ?? ""; // escaped by the server's templates
});
// On a phone the form comes first, and the hand is what was asked for.
for (const type of ["filled", "answered"]) {
  document.addEventListener(type, () => {
    if (isFirst && isBorrowed()) card.scrollIntoView();
    if (type === "answered") isFirst = false;
  });
}
