// @ts-check
// The browser's storage, which can be full or switched off.

/**
 * The action's result, or null if it throws.
 * @template T
 * @param {() => T} action
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/**
 * @typedef {object} Shelf JSON values by key.
 * @property {(key: string) => any} read Null if there is none.
 * @property {(key: string) => string | null} text
 * @property {(key: string, value: unknown) => boolean} write Whether the value will outlast the page.
 * @property {(key: string) => void} remove
 * @property {() => string[]} keys
 */

/**
 * @param {() => Storage} storage A function, since naming `localStorage` throws where it is off.
 * @returns {Shelf}
 */
export function shelf(storage) {
  /** @param {string} key */
  const text = (key) => attempt(() => storage().getItem(key));
  return {
    text,
    read: (key) => attempt(() => JSON.parse(text(key) ?? "null")),
    write: (key, value) => attempt(() => (storage().setItem(key, JSON.stringify(value)), true)) ?? false,
    remove: (key) => void attempt(() => storage().removeItem(key)),
    keys: () => attempt(() => Array.from({ length: storage().length }, (_, at) => storage().key(at) ?? "")) ?? [],
  };
}
