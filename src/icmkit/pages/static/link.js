// @ts-check
// A table as the text of a link. docs/web.md has the format, which stays at v=1.

import { newId } from "./store.js";

/** @typedef {{id: string, name: string, stack: string, lock: string, invested: string, skill: string}} Player */
/** @typedef {"name" | "stack" | "lock" | "invested" | "skill"} Column */
/** @typedef {Record<string, string>} Fields */
/** @typedef {{players: Player[], prizes: string[], fields: Fields}} Table Everything is text, as it was typed. */
/** @typedef {{ranges: string[], fields: Fields}} Form What is typed on a page that has no table. */

/** @type {Column[]} */
const COLUMNS = ["name", "stack", "lock", "invested", "skill"];
const POSTS = ["blinds", "ante", "bb_ante"];
/** @type {Fields} Older links keep each solver's blinds apart, and leave them out to mean these. */
const OLD_BLINDS = { pushfold: "15000/30000", preflop: "5000/10000" };
/** The pages whose fields belong to no game. */
export const FORM_PAGES = ["payouts", "charts", "odds", "review", "results", "league", "entry", "variance"];

/** @returns {Player} */
export const blankPlayer = () => ({ id: newId(), name: "", stack: "", lock: "", invested: "", skill: "" });

/** @type {(fields: Fields, isKept: (key: string) => boolean) => Fields} */
export const only = (fields, isKept) => Object.fromEntries(Object.entries(fields).filter(([key]) => isKept(key)));

/** @param {Partial<Table & Form>} parts */
export function encode({ players = [], prizes = [], ranges = [], fields = {} }) {
  const link = new URLSearchParams({ v: "1" });
  const used = COLUMNS.filter((column) => column === "stack" || players.some((player) => player[column]));
  for (const player of players) for (const column of used) link.append(column, player[column]);
  for (const prize of prizes) link.append("prize", prize);
  for (const range of ranges) link.append("hands", range);
  for (const key of Object.keys(fields).sort()) link.append(key, fields[key]);
  return link.toString();
}

/**
 * The table in a link, with the blinds as `page` reads them.
 * @param {string} text
 * @returns {Table}
 */
export function tableIn(text, page = "") {
  const link = new URLSearchParams(text);
  const columns = COLUMNS.map((column) => link.getAll(column));
  const players = link.getAll("stack").map((_, row) => ({
    ...blankPlayer(),
    ...Object.fromEntries(COLUMNS.map((column, at) => [column, columns[at][row] ?? ""])),
  }));
  const others = [...COLUMNS, ...FORM_PAGES, "v", "prize", "hands"];
  const fields = only(Object.fromEntries(link), (key) => !others.includes(key.split(".")[0]) && !key.startsWith("deal.night"));
  return { players, prizes: link.getAll("prize"), fields: withSharedBlinds(fields, page) };
}

/**
 * A page's own part of a link, or null if it has none.
 * @param {string} text
 * @param {string} page
 * @returns {Form | null}
 */
export function formIn(text, page) {
  const link = new URLSearchParams(text);
  const fields = only(Object.fromEntries(link), (key) => key.startsWith(`${page}.`));
  const ranges = page === "odds" ? link.getAll("hands") : [];
  if (!Object.keys(fields).length && !ranges.length) return null;
  const currency = page === "payouts" ? link.get("currency") : null;
  return { ranges, fields: currency === null ? fields : { ...fields, currency } };
}

/**
 * Moves a solver's own blinds, from an older link, to the keys that every page now shares.
 * @param {Fields} fields
 * @param {string} page
 */
export function withSharedBlinds(fields, page) {
  const isOld = POSTS.some((name) => `${page}.${name}` in fields);
  if (!(page in OLD_BLINDS) || ("blinds" in fields && !isOld)) return fields;
  return POSTS.reduce((found, name) => {
    const value = fields[isOld ? `${page}.${name}` : name] ?? (name === "blinds" ? OLD_BLINDS[page] : "");
    return withField(found, name, value);
  }, fields);
}

/**
 * The fields with one set, and without those that it overrules.
 * @param {Fields} fields
 * @param {string} key
 * @param {string} value
 */
export function withField(fields, key, value) {
  const overruled = POSTS.includes(key) ? Object.keys(OLD_BLINDS).map((page) => `${page}.${key}`) : [`${key}.from`];
  return { ...only(fields, (other) => !overruled.includes(other)), [key]: value };
}
