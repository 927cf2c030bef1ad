// A tab's review, kept in this browser so that Back finds it. Files are too large for its other storage.

import { attempt } from "./storage.js";

const TAB = "icmkit.review";
const DAY_MS = 86_400_000;

// Small things, which are written at once and go with the tab.
export const notes = attempt(() => JSON.parse(sessionStorage.getItem(TAB))) ?? {};
export function note(more) {
  attempt(() => sessionStorage.setItem(TAB, JSON.stringify(Object.assign(notes, more))));
}

// A tab that was closed cannot clear up after itself. So keys start with the time, and the old go.
const isRecent = (tab) => tab?.[0] > Date.now() - DAY_MS;
if (!isRecent(notes.tab)) note({ tab: [Date.now(), Math.random()] });
const keyOf = (part) => [...notes.tab, part];

const opened = new Promise((resolve, reject) => {
  const opening = indexedDB.open("icmkit", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("reviews");
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = reject;
});

// Storage can be full or off. Then the result is null.
async function transact(action) {
  try {
    const transaction = (await opened).transaction("reviews", "readwrite");
    const asked = action(transaction.objectStore("reviews"));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    return asked.result;
  } catch {
    return null;
  }
}

export const keep = (part, value) => transact((store) => store.put(value, keyOf(part)));
export const kept = (part) => transact((store) => store.get(keyOf(part)));

transact((store) => store.delete(IDBKeyRange.upperBound([Date.now() - DAY_MS])));
