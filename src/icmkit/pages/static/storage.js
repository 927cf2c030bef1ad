// Where the state is kept: in the link's fragment, which no server sees, in this tab and in this browser.

import { EXAMPLE, become, decode, encode, isSameTable, state } from "./state.js";

// The user's own table, one from someone's link, and that of a hand from a review.
export const [OWN, GUEST, HAND] = ["icmkit.table", "icmkit.table.guest", "icmkit.table.hand"];
const SEEN = "icmkit.table.seen";
export const open = { slot: OWN };
export const isBorrowed = () => open.slot === HAND;

// Storage can be full or off, and browsers ration history. Any one copy is enough.
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const inTab = (slot) => attempt(() => sessionStorage.getItem(slot));
const inBrowser = () => attempt(() => localStorage.getItem(OWN));
export function ownTable() {
  const isCurrent = inBrowser() === null || isSameTable(inTab(SEEN) ?? "", inBrowser());
  if (!isCurrent) attempt(() => sessionStorage.removeItem(SEEN));
  return (isCurrent ? inTab(OWN) : null) ?? inBrowser() ?? EXAMPLE;
}

function slotFor(linked) {
  if (decode(linked).fields.has("played.id")) return HAND;
  const known = [OWN, GUEST].find((slot) => linked === inTab(slot));
  return known ?? (inBrowser() === null || isSameTable(linked, inBrowser()) ? OWN : GUEST);
}

export function load() {
  const linked = new URLSearchParams(location.hash.slice(1)).has("v") ? location.hash.slice(1) : null;
  // After Back or Forward the link is an old one of our own, and this tab has the newest table.
  const visited = history.state?.slot;
  const slot = visited ?? (linked === null ? OWN : slotFor(linked));
  const text = (visited && visited !== HAND ? inTab(slot) : null) ?? linked ?? ownTable();
  if (text !== inTab(slot)) attempt(() => sessionStorage.removeItem(`${slot}.undo`));
  show(slot, text);
}

export function show(slot, text) {
  open.slot = slot;
  become(text);
  store(false);
}

// A page that does not show the table must not put an old one over another tab's.
export function store(withTable = Boolean(document.querySelector('[data-rows="players"]'))) {
  const text = encode();
  if (open.slot === OWN && isOvertaken()) stepAside();
  attempt(() => sessionStorage.setItem(open.slot, text));
  attempt(() => history.replaceState({ slot: open.slot }, "", `#${text}`));
  if (open.slot !== OWN) return;
  if (withTable) attempt(() => localStorage.setItem(OWN, text));
  attempt(() => sessionStorage.setItem(SEEN, inBrowser() ?? ""));
}

// Whether another tab has saved a different table since this one last looked.
function isOvertaken() {
  const [seen, saved] = [inTab(SEEN), inBrowser()];
  return seen !== null && saved !== null && !isSameTable(seen, saved) && !isSameTable(encode(), saved);
}

// Neither table may replace the other, so this tab's goes on as a link's would.
function stepAside() {
  open.slot = GUEST;
  attempt(() => {
    sessionStorage.setItem(`${GUEST}.undo`, inTab(`${OWN}.undo`));
    for (const key of [OWN, SEEN, `${OWN}.undo`]) sessionStorage.removeItem(key);
  });
}

// Another page may have stored the field with its table, where a new tab would find it.
export function dropField(key) {
  state.fields.delete(key);
  const stored = new URLSearchParams(inBrowser() ?? "");
  if (!stored.has(key)) return;
  stored.delete(key);
  attempt(() => localStorage.setItem(OWN, stored));
}
