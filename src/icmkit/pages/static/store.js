// @ts-check
// The one owner of the state. It holds records by key, and every change goes through `update`.
//
// A change starts from the stored record, not from this tab's copy, so two tabs never undo each other's work.

/** @typedef {import("./storage.js").Shelf} Shelf */

/**
 * @typedef {object} Step What the user did. A change with no step cannot be undone by itself.
 * @property {string} message
 * @property {string} [typedIn] The field. Keystrokes in one field make one step.
 */

/** @typedef {Step & {snapshot: any}} Snapshot */
/** @typedef {{revision?: string, undo: Snapshot[], redo: Snapshot[]}} Stacks */

/**
 * @typedef {object} Change
 * @property {string} key
 * @property {"typing" | "step" | "note" | "undo" | "elsewhere" | "opened"} cause A note is a change with no step.
 */

const MOST_STEPS = 50;

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 10);

/** @type {(first: unknown, second: unknown) => boolean} */
export const isSame = (first, second) => JSON.stringify(first) === JSON.stringify(second);

/**
 * @param {object} options
 * @param {(key: string) => Shelf} options.shelfFor Where a record is kept.
 * @param {Shelf} options.tab Where the undo stacks are kept.
 * @param {(snapshot: any, now: any) => any} options.restore The snapshot, with whatever undo must leave alone.
 */
export function createStore({ shelfFor, tab, restore }) {
  /** @type {Map<string, any>} */
  const records = new Map();
  /** @type {Set<string>} The records that are newer here than in storage, because it refused them. */
  const refused = new Set();
  /** @type {Map<string, Stacks>} */
  const stacks = new Map();
  /** @type {Set<(change: Change) => void>} */
  const subscribers = new Set();

  /** @param {Change} change */
  const announce = (change) => subscribers.forEach((subscriber) => subscriber(change));

  /**
   * A record that another tab has deleted stays here, and is stored again at its next change.
   * @param {string} key
   */
  function reread(key) {
    const stored = refused.has(key) ? null : shelfFor(key).read(key);
    if (stored) records.set(key, stored);
    return records.get(key);
  }

  /** @param {string} key */
  const get = (key) => records.get(key) ?? reread(key);

  /** @type {(key: string, record: any) => void} */
  function write(key, record) {
    records.set(key, record);
    if (shelfFor(key).write(key, record)) refused.delete(key);
    else refused.add(key);
  }

  /**
   * A step in another tab ends this tab's undo, since an older snapshot would wipe that step out.
   * @param {string} key
   * @returns {Stacks}
   */
  function stacksOf(key) {
    const revision = get(key)?.revision;
    if (stacks.get(key)?.revision !== revision) stacks.set(key, tab.read(`${key}.undo`));
    const found = stacks.get(key);
    return found && found.revision === revision ? found : { undo: [], redo: [] };
  }

  /** @type {(key: string, record: any, steps: Stacks) => void} */
  function writeStep(key, record, steps) {
    const revision = newId();
    stacks.set(key, { ...steps, revision });
    write(key, { ...record, revision, changed: Date.now() });
    if (!tab.write(`${key}.undo`, stacks.get(key))) tab.remove(`${key}.undo`);
  }

  /**
   * Returns whether anything changed.
   * @param {string} key
   * @param {(record: any) => any} change It returns a new record, and leaves the old one as it is.
   * @param {Step} [step]
   */
  function update(key, change, step) {
    const seen = get(key);
    const before = reread(key);
    const after = change(before);
    const isChanged = !isSame(before, after);
    if (isChanged && step) {
      const { undo, redo } = stacksOf(key);
      const isTypingOn = step.typedIn && undo.at(-1)?.typedIn === step.typedIn && !redo.length;
      writeStep(key, after, { undo: isTypingOn ? undo : [...undo, { ...step, snapshot: before }].slice(-MOST_STEPS), redo: [] });
    } else if (isChanged) {
      write(key, after);
    }
    if (!isSame(seen, before)) announce({ key, cause: "elsewhere" });
    if (isChanged) announce({ key, cause: !step ? "note" : step.typedIn ? "typing" : "step" });
    return isChanged;
  }

  /**
   * Undoes or redoes one step. Returns its message, or null if there is none.
   * @param {string} key
   * @param {"undo" | "redo"} from
   */
  function takeBack(key, from) {
    const now = reread(key);
    const [steps, to] = [stacksOf(key), /** @type {"undo" | "redo"} */ (from === "undo" ? "redo" : "undo")];
    const step = steps[from].at(-1);
    if (step) {
      const moved = { [from]: steps[from].slice(0, -1), [to]: [...steps[to], { message: step.message, snapshot: now }] };
      writeStep(key, restore(step.snapshot, now), { ...steps, ...moved });
    }
    announce({ key, cause: "undo" });
    return step?.message ?? null;
  }

  return {
    get,
    reread,
    update,
    takeBack,
    announce,

    /** @type {(key: string, from: "undo" | "redo") => boolean} */
    canTakeBack: (key, from) => stacksOf(key)[from].length > 0,

    /** @param {(change: Change) => void} subscriber */
    subscribe: (subscriber) => void subscribers.add(subscriber),

    /** @type {(key: string, record: any) => void} Adds a record, and stores it. */
    add: write,

    /** @type {(key: string, record: any) => void} Adds a record that is stored only once it changes. */
    draft: (key, record) => void records.set(key, record),

    /** @param {string} key */
    remove(key) {
      for (const held of [records, refused, stacks]) held.delete(key);
      shelfFor(key).remove(key);
      tab.remove(`${key}.undo`);
    },

    /** @param {string} start */
    keys: (start) => [...new Set([...shelfFor(start).keys(), ...refused])].filter((key) => key.startsWith(start)),

    /** @param {string} key */
    isRefused: (key) => refused.has(key),

    /**
     * Takes in what another tab has stored.
     * @param {string} key
     */
    catchUp(key) {
      if (!isSame(records.get(key), reread(key))) announce({ key, cause: "elsewhere" });
    },
  };
}

/** @typedef {ReturnType<typeof createStore>} Store */
