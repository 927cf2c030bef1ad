// The review's tournaments with their fields, and the fields for all of them.

import { all, make, one, onClick } from "./dom.js";
import { changed, fillControl, isFilledIn, remember } from "./form.js";
import { note, notes } from "./keeping.js";
import { dropFields, fieldsOf } from "./state.js";

const list = one("#tournaments");
const forAll = one("#for-all-fields");
const heldBack = one("#held-back");
// A tournament's own field ends in its key.
const OWN = /_[0-9a-f]{10}$/;
let listed; // the key of all the tournaments in the list

export function addTyped(asked) {
  const own = Object.entries(fieldsOf("review.")).filter(([name, value]) => OWN.test(name) && value.trim());
  Object.assign(asked, Object.fromEntries(own), { typed_for: notes.typedFor });
}

function draw(html) {
  list.innerHTML = html; // escaped by the server's templates
  all("[name]", list).forEach(fillControl);
  for (const box of all("details", list)) box.open ||= isFilledIn(box);
}

// Only what was found is redrawn, so that focus and the order stay put.
function update(html) {
  const fresh = Object.assign(make("div"), { innerHTML: html });
  for (const entry of all("[data-entry]", fresh)) {
    const old = all(`[data-entry="${entry.dataset.entry}"] > [data-found]`, list);
    all(":scope > [data-found]", entry).forEach((part, at) => {
      if (old[at].innerHTML !== part.innerHTML) old[at].replaceChildren(...part.childNodes);
    });
  }
}

function dropUnlisted() {
  dropFields((key) => OWN.test(key) && !document.getElementById(key.replace("review.", "")));
}

const listedKeys = () => all("[data-entry]", list).map((entry) => entry.dataset.entry);

// `waiting` counts the tournaments that the fields for all do not reach.
function showHeldBack(waiting) {
  const isUnused = waiting > 0 && waiting >= listedKeys().length;
  one("span", heldBack).textContent = isUnused
    ? "These were typed for other files, and are not used."
    : `These still apply where you typed them, but not to the ${waiting > 1 ? `${waiting} tournaments` : "tournament"} added since.`;
  one("#use-for-all").textContent = isUnused ? "Use them here" : "Use them for all";
  heldBack.hidden = !waiting;
  forAll.inert = isUnused;
  one("#for-all").open ||= waiting > 0;
}

document.addEventListener("replied", ({ detail: { key, tournaments = "", held_back, message, html } }) => {
  if (message && !key && !html) return;
  if (key !== listed) draw(tournaments);
  else if (!message) update(tournaments);
  listed = key;
  showHeldBack(Number(held_back ?? 0));
  if (!key) return;
  dropUnlisted();
  if ([true, key].includes(notes.typedFor)) claim();
});

// The fields for all are for the tournaments in the list; before there are any, for the first to come.
const claim = () => note({ typedFor: listed ? listedKeys() : true });

forAll.addEventListener("input", () => heldBack.hidden && claim());
document.addEventListener("forgotten", () => {
  draw("");
  listed = undefined;
  dropUnlisted();
  note({ typedFor: null });
});
onClick("[data-fill]", ({ dataset, value }) => {
  remember(Object.assign(document.getElementById(dataset.fill), { value }));
  changed();
});
onClick("#use-for-all", () => {
  claim();
  showHeldBack(0);
  changed();
});
onClick("#clear-for-all", () => {
  for (const control of all("[name]", forAll)) {
    dropFields((key) => key === control.dataset.key);
    fillControl(control);
  }
  showHeldBack(0);
  changed();
});
