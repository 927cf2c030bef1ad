// Everything typed, as text. It lives in the link's fragment, which no server sees, and in this browser.

const STORE = "icmkit.table";
const COLUMNS = ["name", "stack", "lock", "invested"];
const EXAMPLE =
  "v=1&name=Ann&stack=450,000&name=Bo&stack=320,000&name=Cy&stack=190,000&name=Di&stack=120,000" +
  "&name=Eli&stack=45,000&prize=2,000&prize=1,200&prize=800&prize=550&prize=450&currency=USD";

export const state = {};
export const blankPlayer = () => Object.fromEntries(COLUMNS.map((column) => [column, ""]));

export function encode() {
  const link = new URLSearchParams({ v: "1" });
  const used = COLUMNS.filter((column) => column === "stack" || state.players.some((one) => one[column]));
  for (const player of state.players) for (const column of used) link.append(column, player[column]);
  for (const prize of state.prizes) link.append("prize", prize);
  for (const range of state.ranges) link.append("hands", range);
  for (const [key, value] of state.fields) link.append(key, value);
  return link.toString();
}

export function decode(text) {
  const link = new URLSearchParams(text);
  const columns = COLUMNS.map((column) => link.getAll(column));
  state.players = link
    .getAll("stack")
    .map((_, row) => Object.fromEntries(COLUMNS.map((column, at) => [column, columns[at][row] ?? ""])));
  state.prizes = link.getAll("prize");
  state.ranges = link.has("hands") ? link.getAll("hands") : ["AhKh", "QQ"];
  state.fields = new Map([...link].filter(([key]) => ![...COLUMNS, "v", "prize", "hands"].includes(key)));
}

// Storage can be full or off, and browsers ration history. Any one copy is enough.
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// The table of a hand from a review lives in its link alone, so that the user's own is left as it was.
export const isBorrowed = () => state.fields.has("played.id");

function keepInTab(text) {
  if (!isBorrowed()) attempt(() => sessionStorage.setItem(STORE, text));
  attempt(() => history.replaceState({ visited: true }, "", `#${text}`));
}

// The fields whose keys start with this, by the rest of the key.
export function fieldsOf(start) {
  const own = [...state.fields].filter(([key]) => key.startsWith(start));
  return Object.fromEntries(own.map(([key, value]) => [key.slice(start.length), value]));
}

export function load() {
  const linked = new URLSearchParams(location.hash.slice(1)).has("v") ? location.hash.slice(1) : null;
  const inTab = attempt(() => sessionStorage.getItem(STORE));
  // After Back or Forward the link is an old one of our own, and this tab has the newest table.
  const isOld = history.state?.visited && !new URLSearchParams(linked ?? "").has("played.id");
  const newest = isOld ? (inTab ?? linked) : (linked ?? inTab);
  const text = newest ?? attempt(() => localStorage.getItem(STORE)) ?? EXAMPLE;
  decode(text);
  keepInTab(text);
}

// Another page may have stored the field with its table, where a new tab would find it.
export function dropField(key) {
  state.fields.delete(key);
  attempt(() => {
    const stored = new URLSearchParams(localStorage.getItem(STORE) ?? "");
    if (!stored.has(key)) return;
    stored.delete(key);
    localStorage.setItem(STORE, stored);
  });
}

// A page that does not show the table must not put an old one over another tab's.
export function store(withTable = Boolean(document.querySelector('[data-rows="players"]'))) {
  keepInTab(encode());
  if (withTable && !isBorrowed()) attempt(() => localStorage.setItem(STORE, encode()));
}
