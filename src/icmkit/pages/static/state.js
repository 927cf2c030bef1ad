// Everything typed, as text. The form, the link, the sheet and every request are made from this alone.

const COLUMNS = ["name", "stack", "lock", "invested", "skill"];
export const LISTS = ["players", "prizes", "ranges"];
export const EXAMPLE =
  "v=1&name=Ann&stack=450,000&name=Bo&stack=320,000&name=Cy&stack=190,000&name=Di&stack=120,000" +
  "&name=Eli&stack=45,000&prize=2,000&prize=1,200&prize=800&prize=550&prize=450&currency=USD" +
  "&currency.from=example&blinds=15000/30000";
const POSTS = ["blinds", "ante", "bb_ante"];
// Older links keep each solver's blinds apart, and leave them out to mean these.
const OLD_BLINDS = { pushfold: "15000/30000", preflop: "5000/10000" };
// Fields of the pages that have no table.
const APART = /^(payouts|charts|odds|review|results|league)\./;

export const state = {};
export const blankPlayer = () => Object.fromEntries(COLUMNS.map((column) => [column, ""]));

export function encode({ players, prizes, ranges, fields } = state) {
  const link = new URLSearchParams({ v: "1" });
  const used = COLUMNS.filter((column) => column === "stack" || players.some((one) => one[column]));
  for (const player of players) for (const column of used) link.append(column, player[column]);
  for (const prize of prizes) link.append("prize", prize);
  for (const range of ranges) link.append("hands", range);
  for (const [key, value] of fields) link.append(key, value);
  return link.toString();
}

export function decode(text) {
  const link = new URLSearchParams(text);
  const columns = COLUMNS.map((column) => link.getAll(column));
  const player = (_, row) => Object.fromEntries(COLUMNS.map((column, at) => [column, columns[at][row] ?? ""]));
  return {
    players: link.getAll("stack").map(player),
    prizes: link.getAll("prize"),
    ranges: link.has("hands") ? link.getAll("hands") : ["AhKh", "QQ"],
    fields: new Map([...link].filter(([key]) => ![...COLUMNS, "v", "prize", "hands"].includes(key))),
  };
}

export function become(text, page = document.body.dataset.page) {
  const { fields } = Object.assign(state, decode(text));
  const isOld = POSTS.some((name) => fields.has(`${page}.${name}`));
  if (!(page in OLD_BLINDS) || (fields.has("blinds") && !isOld)) return;
  const old = POSTS.map((name) => fields.get(`${page}.${name}`) ?? (isOld ? undefined : fields.get(name)));
  POSTS.forEach((name, at) => setField(name, old[at] ?? (at ? "" : OLD_BLINDS[page])));
}

export function setField(key, value) {
  state.fields.set(key, value);
  if (POSTS.includes(key)) for (const page in OLD_BLINDS) state.fields.delete(`${page}.${key}`);
  if (key === "currency") state.fields.delete("currency.from");
}

// The fields whose keys start with this, by the rest of the key.
export function fieldsOf(start) {
  const own = [...state.fields].filter(([key]) => key.startsWith(start));
  return Object.fromEntries(own.map(([key, value]) => [key.slice(start.length), value]));
}

// Only what the user typed as the currency may overrule a sign.
export const typedCurrency = () => (state.fields.has("currency.from") ? "" : (state.fields.get("currency") ?? ""));

export function clearTable() {
  const isKept = (key) => APART.test(key) || key === "played.id" || (key === "currency" && typedCurrency());
  const fields = new Map([...state.fields].filter(([key]) => isKept(key))).set("blinds", "");
  Object.assign(state, { players: [blankPlayer(), blankPlayer()], prizes: ["", ""], fields });
}

export const hasExamplePlayers = () => JSON.stringify(state.players) === JSON.stringify(decode(EXAMPLE).players);

export function isSameTable(...texts) {
  const [first, second] = texts.map(decode).map(({ fields, ...lists }) => {
    const own = [...fields].filter(([key]) => !APART.test(key));
    return encode({ ...lists, ranges: [], fields: own.sort() });
  });
  return first === second;
}
