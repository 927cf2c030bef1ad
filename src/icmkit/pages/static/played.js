// The solvers' pages, when they are opened on a hand from a review.

import { one } from "./dom.js";
import { fieldsOf, isBorrowed, setField, state } from "./state.js";

// The parts of a request that make the table and what it is played for.
const TABLE = "stacks prizes blinds ante bb_ante chip_ev field players_left chips_in_play bounties progressive bounty_pool";
// These count only when they are given, so that the digest in an older link still holds.
const OPTIONAL = ["mystery", "mystery_from", "online"];
const card = one("#played");
let isFirst = true;

function digest(asked) {
  const table = TABLE.split(" ").map((name) => [asked[name] ?? []].flat().join(" "));
  for (const name of OPTIONAL) if (asked[name]) table.push(`${name}=${asked[name]}`);
  const text = JSON.stringify(table).replace(/(\d),(?=\d{3}\b)/g, "$1"); // 3,000 is 3000
  return [...text].reduce((sum, letter) => (Math.imul(sum, 16777619) ^ letter.codePointAt(0)) >>> 0, 1).toString(36);
}

export function addPlayed(asked) {
  if (!isBorrowed()) return;
  // A link from the review comes with the hand's own table.
  if (!state.fields.has("played.table")) setField("played.table", digest(asked));
  asked.played = fieldsOf("played.");
  one("#table-edited").hidden = !asked.played.cards || asked.played.table === digest(asked);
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
