// @ts-check
// The list of games, and which of them this tab has open. A game stays in the list until the user deletes it.

import { exampleGame, factsOf, gameOf, isExampleTable, restored, titleOf } from "./game.js";
import { encode, tableIn, withSharedBlinds } from "./link.js";
import { isBlank } from "./seats.js";
import { createStore, isSame, newId } from "./store.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./storage.js").Shelf} Shelf */

const GAME = "icmkit.game.";
/** The id of the open game: in a tab's storage for that tab, and in the browser's for a new one. */
const OPEN = "icmkit.open";
/** The table of a hand from a review. It is only borrowed, and so is in no list. */
export const HAND = "hand";
/** The Clock's last reply, which it draws while the engine starts. */
export const SHOWN = "icmkit.clock.shown";
/** These go with their tab: a borrowed table, and the fields that describe dropped files. */
const IN_TAB = /^icmkit\.(hand|form\.(review|results))$/;

/** @param {string} page */
export const formKey = (page) => `icmkit.form.${page}`;
/** @param {string} id */
const keyOf = (id) => (id === HAND ? "icmkit.hand" : GAME + id);

/**
 * @param {Shelf} browser
 * @param {Shelf} tab
 */
export function createGames(browser, tab) {
  const store = createStore({ shelfFor: (key) => (IN_TAB.test(key) ? tab : browser), tab, restore: restored });
  let openId = "";

  /** @type {(id: string | null) => Game | undefined} */
  const find = (id) => (id ? store.reread(keyOf(id)) : undefined);

  /** @returns {Game[]} The last to be changed comes first. */
  function list() {
    const games = store.keys(GAME).map(store.reread);
    return games.filter((game) => game?.players).sort((first, second) => second.changed - first.changed);
  }

  /**
   * Shows a game on this page alone. The tab's other pages follow once the user changes it.
   * @param {Game} game It is stored at its first change, if it is not yet.
   */
  function show(game) {
    if (!store.get(keyOf(game.id))) store.draft(keyOf(game.id), game);
    openId = game.id;
    store.announce({ key: keyOf(openId), cause: "opened" });
  }

  function claim(isForNewTabs = true) {
    if (openId === HAND) return;
    tab.write(OPEN, openId);
    if (isForNewTabs || !find(browser.read(OPEN))) browser.write(OPEN, openId);
  }

  /** @param {Game} game */
  function add(game) {
    store.add(keyOf(game.id), game);
    return game;
  }

  /**
   * @param {Game} game
   * @param {boolean} isForNewTabs Someone's link must not replace what a new tab opens on.
   */
  function open(game, isForNewTabs = true) {
    openId = game.id;
    claim(isForNewTabs);
    show(game);
  }

  const openLast = () => open(find(tab.read(OPEN)) ?? find(browser.read(OPEN)) ?? list()[0] ?? exampleGame(), false);

  return {
    store,
    find,
    list,
    show,
    claim,
    add,
    open,
    openLast,
    key: () => keyOf(openId),

    /** @returns {Game} */
    current: () => store.get(keyOf(openId)),

    /**
     * Changes the open game. Returns whether anything changed.
     * @param {(game: Game) => Game} change
     * @param {import("./store.js").Step} [step]
     */
    update(change, step) {
      if (step) claim();
      return store.update(keyOf(openId), change, step);
    },

    /**
     * Opens a link's table. It joins the list, unless a game there is the very same.
     * @param {string} text
     * @param {string} page
     */
    openLink(text, page) {
      // A link with no blinds gets empty ones. Otherwise a solver that is opened later would take it for an
      // older link, and fill in its own default.
      const withBlinds = (/** @type {import("./link.js").Fields} */ fields) =>
        Object.keys(fields).some((key) => /(^|\.)(blinds|ante|bb_ante)$/.test(key)) ? fields : { ...fields, blinds: "" };
      const linked = tableIn(text, page);
      const table = { ...linked, fields: withBlinds(linked.fields) };
      const isTheSame = (/** @type {Game} */ game) =>
        encode({ ...game, fields: withBlinds(withSharedBlinds(game.fields, page)) }) === encode(table) && !game.isBehind;
      if ("played.id" in table.fields) {
        const known = find(HAND);
        return show(known && isTheSame(known) ? known : add({ ...gameOf(table), id: HAND }));
      }
      if (!isExampleTable(table)) return open(list().find(isTheSame) ?? add(gameOf(table)), false);
      const example = list().find(({ isExample }) => isExample) ?? exampleGame();
      return open(isTheSame(example) ? example : add({ ...gameOf(table), id: example.id, isExample: true }), false);
    },

    /**
     * The game in the list that has this very night, if any.
     * @param {import("./game.js").Night} night
     */
    holderOf: (night) => list().find((game) => isSame(factsOf(game.night)?.slice(0, 3), factsOf(night)?.slice(0, 3))),

    /**
     * Keeps the open game in the list as it is now, before another table takes its place.
     * Returns what to tell the user, which is nothing if it held nothing of theirs.
     */
    setAside() {
      const game = /** @type {Game} */ (store.get(keyOf(openId)));
      if (game.isExample || openId === HAND || game.players.every(isBlank)) return "";
      add({ ...game, id: newId() });
      store.update(keyOf(openId), (now) => ({ ...now, name: "" }));
      return ` ${titleOf(game)} is under Games.`;
    },

    /** @type {(id: string, name: string) => void} */
    rename: (id, name) => void store.update(keyOf(id), (game) => game && { ...game, name: name.trim() }),

    /** @param {string} id */
    remove(id) {
      if (find(id)?.night) browser.remove(SHOWN);
      store.remove(keyOf(id));
      if (id === openId) openLast();
    },

    /** @param {string} id */
    isStored: (id) => browser.text(keyOf(id)) !== null && !store.isRefused(keyOf(id)),
  };
}

/** @typedef {ReturnType<typeof createGames>} Games */
