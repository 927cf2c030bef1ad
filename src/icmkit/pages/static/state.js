// @ts-check
// The store as this page sees it. A page with a table edits the open game, and any other a form of its own.

import { createGames, formKey, HAND } from "./games.js";
import { FORM_PAGES, encode, only, withField } from "./link.js";
import { shelf } from "./storage.js";

/** @typedef {import("./link.js").Fields} Fields */
/** @typedef {import("./store.js").Step} Step */

export const page = document.body.dataset.page ?? "";
export const browser = shelf(() => localStorage);
export const tab = shelf(() => sessionStorage);
export const games = createGames(browser, tab);
export const { store } = games;
export const hasOwnForm = FORM_PAGES.includes(page);

/** The record that this page's form edits, and that its Undo takes back. */
export const pageKey = () => (hasOwnForm ? formKey(page) : games.key());
export const isBorrowed = () => games.current().id === HAND;

if (hasOwnForm && !store.get(pageKey())) store.draft(pageKey(), { ranges: page === "odds" ? ["AhKh", "QQ"] : [], fields: {} });

/** @returns {Fields} Payouts is in the open game's currency, until it is given its own. */
function fields() {
  const own = store.get(pageKey()).fields;
  return page === "payouts" ? { ...only(games.current().fields, (key) => key === "currency"), ...own } : own;
}

/** What the form shows. It is for reading only: a change goes through `update`. */
export const state = {
  get players() {
    return hasOwnForm ? [] : games.current().players;
  },
  get prizes() {
    return hasOwnForm ? [] : games.current().prizes;
  },
  /** @returns {string[]} */
  get ranges() {
    return store.get(pageKey()).ranges ?? [];
  },
  /** @returns {ReadonlyMap<string, string>} */
  get fields() {
    return new Map(Object.entries(fields()));
  },
};

/**
 * Changes this page's record. Returns whether anything changed.
 * @param {(record: any) => any} change
 * @param {Step} [step]
 */
export const update = (change, step) => (hasOwnForm ? store.update(pageKey(), change, step) : games.update(change, step));

/**
 * Sets a field. With no step it is the page's own note, such as the decision that is shown.
 * @param {string} key
 * @param {string} value
 * @param {Step} [step]
 */
export const setField = (key, value, step) => update((record) => ({ ...record, fields: withField(record.fields, key, value) }), step);

/** @param {(key: string) => boolean} isDropped */
export const dropFields = (isDropped) => update((record) => ({ ...record, fields: only(record.fields, (key) => !isDropped(key)) }));

/**
 * The fields whose keys start with this, by the rest of the key.
 * @param {string} start
 */
export function fieldsOf(start) {
  const own = Object.entries(fields()).filter(([key]) => key.startsWith(start));
  return Object.fromEntries(own.map(([key, value]) => [key.slice(start.length), value]));
}

/** The text of a link to what this page shows. */
export const linkText = () => encode({ players: state.players, prizes: state.prizes, ranges: state.ranges, fields: fields() });

/**
 * Calls `redraw` after each change to this page's record.
 * @param {(cause: import("./store.js").Change["cause"]) => void} redraw
 */
export const subscribe = (redraw) => store.subscribe(({ key, cause }) => key === pageKey() && redraw(cause));
