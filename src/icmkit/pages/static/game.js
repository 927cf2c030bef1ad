// @ts-check
// A game: its players, its prizes and its terms, and its night if it has a clock. Deal, Game and Study are
// views of it. Each function here returns a new game, and leaves the old one as it is.

import { blankPlayer, encode, only, tableIn } from "./link.js";
import { SEATED, counted, isBlank, keyOf, withPlayers } from "./seats.js";
import { isSame, newId } from "./store.js";

/** @typedef {import("./link.js").Fields} Fields */
/** @typedef {import("./link.js").Player} Player */
/** @typedef {import("./link.js").Table} Table */
/** @typedef {{kind: string} & Record<string, any>} NightEvent */

/**
 * @typedef {object} Night As in a saved file. docs/night.md has the format.
 * @property {string} format
 * @property {number} version
 * @property {string} id
 * @property {Fields} settings
 * @property {NightEvent[]} events
 * @property {object} [clock] Only version 1 has this and `prizes`. Python brings it to version 2 at its next step.
 * @property {string[]} [prizes]
 */

/**
 * Python's word on a night. `save` is the id of the step that agreed one, and `about` has its title and date as they now stand.
 * @typedef {{ids?: number[], names: string[], heads?: string[] | null, prizes: string[], fields: Fields, is_over: boolean, is_dealt?: boolean, recorded?: {amounts: Fields, reserve: string} | null, save?: string | null, about?: Fields}} Standing
 */

/**
 * @typedef {object} About
 * @property {string} id
 * @property {string} name Empty until the user gives one.
 * @property {number} changed When the user last changed it.
 * @property {boolean} [isExample]
 * @property {Player[]} [away] Rows that a bust or a reading took away, kept in case that is taken back.
 * @property {Night} [night] Where there is one, it decides the players' names and the prizes.
 * @property {string} [shared] The night's id on the server. The night here is then a copy that follows it.
 * @property {Standing} [standing] What the table was last made from.
 * @property {boolean} [isBehind] Whether the night has changed since then. No view may answer until it has caught up.
 */

/** @typedef {Table & About} Game */
/** @typedef {{stacks?: string[], names?: string[] | null, prizes?: string[], currency?: string | null}} Arrival */

const EXAMPLE = tableIn(
  "v=1&name=Ann&stack=450,000&name=Bo&stack=320,000&name=Cy&stack=190,000&name=Di&stack=120,000" +
    "&name=Eli&stack=45,000&prize=2,000&prize=1,200&prize=800&prize=550&prize=450&currency=USD" +
    "&currency.from=example&blinds=15000/30000",
);
/** The fields of an agreed save. */
export const SAVE = /^deal\.(save|from$)/;
const TERMS = /^deal\.(save|from|amount|reserve|tip|split)/;

/** @returns {Game} */
export const gameOf = (/** @type {Table} */ table) => ({ id: newId(), name: "", changed: Date.now(), ...table });

/** @returns {Game} */
export const exampleGame = () => ({ ...gameOf(EXAMPLE), isExample: true });

/** @param {Table} table */
export const isExampleTable = ({ players, prizes, fields }) =>
  fields["currency.from"] === "example" && encode({ players, prizes }) === encode({ ...EXAMPLE, fields: {} });

/**
 * Only what the user typed as the currency may overrule a sign.
 * @param {Table} table
 */
export const typedCurrency = ({ fields }) => ("currency.from" in fields ? "" : (fields.currency ?? ""));

/**
 * An empty table, in the currency that the user typed for this one.
 * @param {Table} table
 * @returns {Table}
 */
export function emptyAfter(table) {
  const currency = typedCurrency(table);
  const fields = { blinds: "", ...(currency && { currency }), ...only(table.fields, (key) => key === "played.id") };
  return { players: [blankPlayer(), blankPlayer()], prizes: ["", ""], fields };
}

/**
 * The game with nothing of the example left in it. Its rows stay, empty, so that the cursor keeps its place.
 * @param {Game} game
 * @returns {Game}
 */
export function withoutExample({ isExample, ...game }) {
  if (!isExample) return game;
  const isOwn = (/** @type {string} */ key) => game.fields[key] !== EXAMPLE.fields[key] && !TERMS.test(key) && !SEATED.test(key);
  const currency = typedCurrency(game);
  return {
    ...game,
    players: game.players.map(({ id }) => ({ ...blankPlayer(), id })),
    prizes: game.prizes.map(() => ""),
    fields: { blinds: "", ...only(game.fields, isOwn), ...(currency && { currency }) },
  };
}

/** @type {(game: Game, id: string, column: import("./link.js").Column, text: string) => Game} */
export function withCell(game, id, column, text) {
  const own = column === "name" || column === "stack" ? withoutExample(game) : game;
  /** @param {Player} player */
  const typed = (player) => {
    // A name that is typed over from its first letter is somebody else's, who must not inherit a lock.
    const isOther = column === "name" && player.name.trim() && keyOf(text)[0] !== keyOf(player.name)[0];
    return { ...player, [column]: text, ...(isOther && { lock: "" }) };
  };
  return { ...own, players: own.players.map((player) => (player.id === id ? typed(player) : player)) };
}

/**
 * The row that a player had before they were taken away, or else an empty one.
 * @type {(game: Game, name: string) => Player}
 */
const rowOf = (game, name) => (keyOf(name) && game.away?.find((player) => keyOf(player.name) === keyOf(name))) || blankPlayer();

/**
 * As `withPlayers`, but the rows that go are kept for `rowOf`.
 * @type {(game: Game, players: Player[]) => Game}
 */
function withReturnable(game, players) {
  const here = new Set(players.map(({ name }) => keyOf(name)));
  const away = [...game.players, ...(game.away ?? [])].filter((player) => keyOf(player.name) && !here.has(keyOf(player.name)));
  return { ...withPlayers(game, players), away };
}

/**
 * Whether everyone in the arrival is new to a game that has players, so that it is another table.
 * @type {(game: Game, arrival: Arrival) => boolean}
 */
export function isOtherTable(game, { names }) {
  const known = new Set(game.players.map(({ name }) => keyOf(name)).filter(Boolean));
  return Boolean(!game.isExample && names && known.size) && !names?.some((name) => known.has(keyOf(name)));
}

/** @type {(game: Game, row: number, text: string) => Game} */
export function withPrize(game, row, text) {
  const own = withoutExample(game);
  // A table from an earlier release may still be in the example's dollars, which a sign overrules.
  const isOverruled = own.fields["currency.from"] === "example" && /\p{Sc}/u.test(text);
  const fields = only(own.fields, (key) => !(isOverruled && key.startsWith("currency")));
  return { ...own, fields, prizes: own.prizes.map((prize, at) => (at === row ? text : prize)) };
}

/** @type {(game: Game, id: string) => Game} */
export const withoutPlayer = (game, id) => withPlayers(game, game.players.filter((player) => player.id !== id));

/** @type {(game: Game) => Game} */
export const withoutSave = (game) => ({ ...game, fields: only(game.fields, (key) => !SAVE.test(key)) });

/**
 * Words for each term that is set, like "a save" or "Ann's lock".
 * @param {Game} game
 */
export function termsOf({ fields, players }) {
  const named = { save: "a save", reserve: "money left for the winner", tip: "a tip" };
  return [
    ...Object.entries(named).flatMap(([name, words]) => (fields[`deal.${name}`]?.trim() ? [words] : [])),
    ...players.filter(({ lock }) => lock.trim()).map(({ name }) => (name.trim() ? `${name.trim()}'s lock` : "a lock")),
  ];
}

/**
 * Whether `prizes` are `ladder`, or its top places. An amount that is not plain digits counts as different.
 * @param {string[]} prizes
 * @param {string[]} ladder
 */
export function isTopOf(prizes, ladder) {
  const amount = (/** @type {string} */ text) => Number(text.replaceAll(",", ""));
  return prizes.every((prize, at) => amount(prize) === amount(ladder[at] ?? ""));
}

/**
 * What arrives that is not this game's: "players", "prizes", both or neither. A recount brings no new name.
 * @param {Game} game
 * @param {Arrival} arrival
 */
export function strangersIn(game, { stacks, names, prizes }) {
  const ids = new Set(game.players.map(({ id }) => id));
  const hasPlayers = game.night || !game.players.every(isBlank);
  const hasPrizes = game.night || game.prizes.some((prize) => prize.trim());
  const isRecount = !stacks || counted(game.players, stacks, names).every(({ id }) => ids.has(id));
  const isSameLadder = !prizes || (isTopOf(prizes, game.prizes) && (game.night || isTopOf(game.prizes, prizes)));
  return [...(hasPlayers && !isRecount ? ["players"] : []), ...(hasPrizes && !isSameLadder ? ["prizes"] : [])];
}

/**
 * Whether the user must say if this is a new game, because its terms or its night would otherwise apply.
 * @type {(game: Game, arrival: Arrival) => boolean}
 */
export const mustAsk = (game, arrival) =>
  !game.isExample && Boolean(game.night || termsOf(game).length) && strangersIn(game, arrival).length > 0;

/**
 * The game with pasted counts or prizes. A night takes only counts, for the players that it has.
 * @param {Game} game
 * @param {Arrival} arrival
 * @returns {Game}
 */
export function withArrival(game, { stacks, names, prizes, currency }) {
  let own = withoutExample(game);
  if (own.night) {
    if (!stacks) return own;
    const fresh = counted(own.players, stacks, names);
    const known = new Map(own.players.map((player) => [player.id, player]));
    const found = fresh.flatMap((player) => (known.has(player.id) ? [{ ...player, name: known.get(player.id)?.name ?? "" }] : []));
    const missing = own.players.filter(({ id }) => !found.some((player) => player.id === id));
    return withPlayers(own, [...found, ...missing.map((player) => ({ ...player, stack: "" }))]);
  }
  if (prizes) own = { ...own, prizes };
  if (currency && currency !== own.fields.currency) own = { ...own, fields: { ...own.fields, currency, "currency.from": "prizes" } };
  return stacks ? withPlayers(own, counted(own.players, stacks, names)) : own;
}

/**
 * The game after the same paste is read another way. Only the rows that the two readings differ in come or
 * go, so what the user has corrected since stays. Also returns the id of each row in the new reading.
 * @param {Game} game
 * @param {Arrival} old
 * @param {string[]} oldIds
 * @param {Arrival} fresh
 * @returns {[Game, string[]]}
 */
export function withRereading(game, old, oldIds, fresh) {
  const linesOf = (/** @type {Arrival} */ { stacks = [], names }) => stacks.map((stack, row) => ({ name: names?.[row] ?? "", stack }));
  const unmatched = new Map(linesOf(old).map((line, row) => [oldIds[row], line]));
  const players = [...game.players];
  /** @type {string[]} */
  const ids = [];
  for (const line of linesOf(fresh)) {
    let id = [...unmatched.keys()].find((other) => isSame(unmatched.get(other), line));
    if (id) {
      unmatched.delete(id);
    } else {
      const added = { ...rowOf(game, line.name), ...line };
      players.splice(players.findLastIndex((player) => ids.includes(player.id)) + 1, 0, added);
      id = added.id;
    }
    ids.push(id);
  }
  const reseated = withReturnable(game, players.filter(({ id }) => !unmatched.has(id)));
  return [isSame(old.prizes, fresh.prizes) ? reseated : withArrival(reseated, { prizes: fresh.prizes ?? ["", ""], currency: fresh.currency }), ids];
}

/** @type {(night: Night) => Game} */
export const gameOfNight = (night) => ({ ...gameOf({ players: [], prizes: [], fields: { blinds: "" } }), night, isBehind: true });

/**
 * What decides how a night stands.
 * @param {Night} [night]
 */
export const factsOf = (night) => night && [night.id, night.settings, night.events, night.prizes];

/**
 * The game with its night changed, which is then in the latest format.
 * @param {Game} game
 * @param {Partial<Night>} change
 * @returns {Game}
 */
export function withNight(game, change) {
  if (!game.night || isSame(game.night, { ...game.night, ...change })) return game;
  const night = { ...game.night, ...change };
  delete night.prizes;
  delete night.clock;
  return { ...game, night, isBehind: true };
}

/**
 * The game with the players and prizes that Python found for `night`, if that is still its night.
 * @param {Game} game
 * @param {Night} night
 * @param {Standing} standing
 * @returns {Game}
 */
export function withStanding(game, night, standing) {
  if (!isSame(factsOf(game.night), factsOf(night))) return game;
  const known = new Map(game.players.map((player, row) => [keyOf(player.name), { player, row }]));
  // The rows keep their order. A player who comes, or comes back, follows the one before them in the night.
  let row = -1;
  const placed = standing.names.map((name, at) => {
    // A player who has been renamed is still found, by their id in the night.
    const oldName = game.standing?.names[game.standing.ids?.indexOf(standing.ids?.[at] ?? -1) ?? -1];
    const found = known.get(keyOf(oldName ?? name));
    row = found?.row ?? row;
    return { player: { ...(found?.player ?? rowOf(game, name)), name }, row };
  });
  const seated = withReturnable(game, placed.toSorted((first, second) => first.row - second.row).map(({ player }) => player));
  // The user may round a deal more coarsely than the night, so a field follows only when the night changes it.
  const news = only(standing.fields, (key) => standing.fields[key] !== game.standing?.fields[key]);
  const fields = { ...only(seated.fields, (key) => !SAVE.test(key) && key !== "currency.from"), ...news };
  if (standing.heads || game.standing?.heads) {
    fields.bounties = standing.heads ? seated.players.map(({ name }) => standing.heads?.[standing.names.indexOf(name)]).join(" ") : "";
  }
  return { ...seated, prizes: standing.prizes, fields, standing, isBehind: false };
}

/**
 * A snapshot to go back to. Undo leaves the game's name alone, and its night, whose log is only added to.
 * @type {(snapshot: Game, now: Game) => Game}
 */
export function restored(snapshot, now) {
  if (!now.night) return { ...snapshot, name: now.name };
  const isBehind = snapshot.isBehind || !isSame(factsOf(snapshot.night), factsOf(now.night));
  return { ...snapshot, name: now.name, night: now.night, shared: now.shared, isBehind };
}

/**
 * What to say when the example goes, with any terms that were typed for it.
 * @param {Game} example
 */
export function farewellTo(example) {
  const terms = new Intl.ListFormat("en").format(new Set(termsOf(example)));
  return terms ? `The example has gone, and with it ${terms}.` : "The example has gone.";
}

/** @param {Game} game */
export function titleOf({ name, isExample, night, standing, players }) {
  if (name) return name;
  if (isExample) return "Example";
  const about = standing?.about ?? night?.settings;
  if (about) return [about.title?.trim() || "Night", about.date].filter(Boolean).join(" · ");
  const names = players.map((player) => player.name.trim()).filter(Boolean);
  if (names.length) return names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");
  return players.every(isBlank) ? "New game" : `${players.filter((player) => !isBlank(player)).length} players`;
}
