// Taking back a change that replaced what was typed. What was typed since then stays, where it can.

import { SEATED } from "./seats.js";
import { LISTS, become, decode, encode } from "./state.js";
import { attempt, open } from "./storage.js";

const MOST_STEPS = 50;
const DOUBLE_TAP_MS = 700;
const unsaved = {}; // for a browser that stores nothing

export function steps() {
  const stored = attempt(() => JSON.parse(sessionStorage.getItem(`${open.slot}.undo`)));
  return unsaved[open.slot] ?? stored ?? { undo: [], redo: [] };
}

function save(stacks) {
  const isSaved = attempt(() => sessionStorage.setItem(`${open.slot}.undo`, JSON.stringify(stacks)) ?? true);
  unsaved[open.slot] = isSaved ? null : stacks;
}

// Notes that the state was `before`, until a change with this message.
export function record(message, before) {
  const { undo } = steps();
  const last = undo.at(-1);
  if (before === encode()) return;
  if (last?.message === message && last.after === before && Date.now() - last.time < DOUBLE_TAP_MS) before = undo.pop().before;
  save({ undo: [...undo, { message, before, after: encode(), time: Date.now() }].slice(-MOST_STEPS), redo: [] });
}

// `from` is "undo" or "redo". Returns what to tell the user.
export function takeBack(from) {
  const stacks = steps();
  const { message, before, after } = stacks[from].pop();
  const [now, to] = [encode(), from === "undo" ? "redo" : "undo"];
  const kept = merged(...[before, after, now].map(decode));
  become(kept ? encode(kept) : before);
  stacks[to].push({ message, before: now, after: encode() });
  save(stacks);
  const done = from === "undo" ? "Undone" : "Redone";
  return `${done}: ${message}` + (kept ? "" : ` What you typed since then comes back with ${to === "redo" ? "Redo" : "Undo"}.`);
}

const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);
const newer = (before, after, now) => (now === after ? before : now);

// `before`, with the typing that turned `after` into `now`. Null if that was into rows that now go.
function merged(before, after, now) {
  const lists = LISTS.map((list) => [list, mergedRows(before[list], after[list], now[list])]);
  if (lists.some(([, rows]) => !rows)) return null;
  const isReseated = !same(before.players, after.players);
  const fields = [...new Set([...before.fields.keys(), ...now.fields.keys()])].map((key) => {
    const values = [before, after, now].map(({ fields }) => fields.get(key));
    return [key, isReseated && SEATED.test(key) ? values[0] : newer(...values)];
  });
  return { ...Object.fromEntries(lists), fields: new Map(fields.filter(([, value]) => value !== undefined)) };
}

// Rows only come at the end between two steps, so `after` and `now` number them alike.
function mergedRows(before, after, now) {
  const rows = [...before];
  let next = 0;
  let hasNew = false;
  for (const [at, row] of after.entries()) {
    const was = before.findIndex((old, index) => index >= next && (row.name ? old.name === row.name : same(old, row)));
    const typed = now[at] ?? row;
    if (was < 0 && !same(row, typed)) return null;
    hasNew ||= was < 0;
    if (was < 0) continue;
    const cells = () => Object.keys(row).map((column) => [column, newer(before[was][column], row[column], typed[column])]);
    rows[was] = typeof row === "string" ? typed : Object.fromEntries(cells());
    next = was + 1;
  }
  const added = now.slice(after.length);
  return hasNew && added.length ? null : [...rows, ...added];
}
