// A browser's storage and its tabs, in memory, for testing the store.

import { createGames } from "../../src/icmkit/pages/static/games.js";
import { shelf } from "../../src/icmkit/pages/static/storage.js";

/** A shelf over `items`, which refuses to write while `isFull` says so. */
export function memoryShelf(items = new Map(), isFull = () => false) {
  const storage = {
    getItem: (key) => items.get(key) ?? null,
    setItem(key, text) {
      if (isFull()) throw new Error("The storage is full.");
      items.set(key, text);
    },
    removeItem: (key) => items.delete(key),
    key: (at) => [...items.keys()][at],
    get length() {
      return items.size;
    },
  };
  return shelf(() => storage);
}

/** A page that has just loaded. Given the same `tab` again, it is a reload. */
export function loadPage(browser, tab = memoryShelf()) {
  const games = createGames(browser, tab);
  games.openLast();
  return games;
}
