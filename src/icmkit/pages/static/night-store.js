// The open night, kept in this browser. Every tab reads it afresh before a change, so that none undoes another's.

import { attempt } from "./storage.js";

export const [NIGHT, BEFORE, SHOWN] = ["icmkit.night", "icmkit.night.before", "icmkit.night.shown"];
const NOT_STARTED = { level: 0, left: null, since: null };
const unsaved = new Map(); // for a browser that stores nothing

export const read = (key = NIGHT) => attempt(() => JSON.parse(unsaved.get(key) ?? localStorage.getItem(key)));

// An opened file's prizes are those it was saved with. After a change they are worked out afresh.
export function readToChange() {
  const { prizes, ...night } = read();
  return night;
}

export function write(value, key = NIGHT) {
  const text = JSON.stringify(value);
  if (attempt(() => localStorage.setItem(key, text) ?? true)) unsaved.delete(key);
  else unsaved.set(key, text);
}

export const isStored = () => !unsaved.has(NIGHT);

export function newNight(settings) {
  const [now, two] = [new Date(), (number) => String(number).padStart(2, "0")];
  return {
    format: "icmkit night",
    version: 1,
    id: `${now.getTime().toString(36)}-${Math.random().toString(36).slice(2, 8)}`,
    settings: { ...settings, save: "", date: `${now.getFullYear()}-${two(now.getMonth() + 1)}-${two(now.getDate())}` },
    events: [],
    clock: NOT_STARTED,
  };
}

// What Python is asked about a night. The time is no part of that.
export const asRequest = (night) => ({ text: JSON.stringify({ ...night, clock: NOT_STARTED }) });
