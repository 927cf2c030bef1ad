// @ts-check
// The Games list, which every page can open, and the note that says what kind of game is open.

import { go } from "./address.js";
import { choose } from "./choice.js";
import { make, one, onClick, toast } from "./dom.js";
import { emptyAfter, gameOf, termsOf, titleOf } from "./game.js";
import { only } from "./link.js";
import { isBlank } from "./seats.js";
import { games, page, store } from "./state.js";

/** @typedef {import("./game.js").Game} Game */

const dialog = one("#games");

/** @param {Game} game */
function summaryOf(game) {
  const count = game.players.filter((player) => !isBlank(player)).length;
  const players = `${count} ${count === 1 ? "player" : "players"}`;
  const night = game.isBehind ? "Clock" : game.standing?.is_over ? "Clock, ended" : `Clock, ${players} left`;
  const when = new Date(game.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return [game.night ? night : players, ...termsOf(game).slice(0, 2), when].join(" · ");
}

/** @param {Game} game */
function row(game) {
  const title = titleOf(game);
  /** @type {(action: string, words: string) => HTMLElement} */
  const button = (action, words) => make("button", { type: "button", class: "quiet", [action]: "", "aria-label": `${words}: ${title}` }, words);
  const opener = make("button", { type: "button", "data-open-game": "" }, make("b", {}, title), make("small", {}, summaryOf(game)));
  const marks = game.id === games.current().id ? { "aria-current": "true" } : {};
  return make("li", { "data-game": game.id, ...marks }, opener, button("data-rename-game", "Rename"), button("data-delete-game", "Delete"));
}

function draw() {
  const kept = games.list().filter(({ isExample }) => !isExample);
  one("ul", dialog).replaceChildren(...kept.map(row));
  one("#no-games").hidden = kept.length > 0;
}

/** @param {HTMLElement} button */
const gameAt = (button) => games.find(button.closest("li")?.dataset.game ?? null);

/**
 * Opens a game here if this page can show it, and otherwise on the page that can.
 * @param {Game} game
 */
function open(game) {
  dialog.close();
  if (page === "clock" ? game.night : one('main:not(.prose) [data-rows="players"]')) {
    history.pushState(null, ""); // so that Back returns to the game before
    games.open(game);
    toast(`Opened ${titleOf(game)}.`);
  } else {
    games.open(game);
    go(game.night ? dialog.dataset.clockPage : dialog.dataset.dealPage);
  }
}

onClick("[data-games]", () => {
  draw();
  dialog.showModal();
});
onClick("#close-games", () => dialog.close());
onClick("[data-new-game]", () => open(games.add(gameOf(emptyAfter({ ...games.current(), fields: only(games.current().fields, (key) => key.startsWith("currency")) })))));
onClick("#copy-game", () => {
  const { players, prizes, fields } = games.current();
  open(games.add({ ...gameOf({ players, prizes, fields }), name: `Copy of ${titleOf(games.current())}` }));
});
onClick("[data-open-game]", (/** @type {HTMLElement} */ button) => {
  const game = gameAt(button);
  if (game) open(game);
});

onClick("[data-rename-game]", (/** @type {HTMLElement} */ button) => {
  const game = gameAt(button);
  if (!game) return;
  const field = make("input", { "aria-label": "The game's name", value: titleOf(game), enterkeyhint: "done" });
  const form = make("form", {}, field, make("button", { class: "primary" }, "Save"));
  field.addEventListener("input", () => games.rename(game.id, field.value));
  form.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    draw();
    one(`[data-game="${game.id}"] button`)?.focus();
  });
  button.closest("li")?.replaceChildren(form);
  field.focus();
  field.select();
});

onClick("[data-delete-game]", async (/** @type {HTMLElement} */ button) => {
  const game = gameAt(button);
  if (!game || !(await choose(`Delete ${titleOf(game)}?`, "This cannot be undone.", { "": "Keep it", delete: "Delete" }))) return;
  games.remove(game.id);
  draw();
  one("#close-games").focus();
});

store.subscribe(({ key }) => {
  if (key !== games.key()) return;
  const game = games.current();
  const hasSave = Boolean(game.fields["deal.save"]);
  const notes = { example: game.isExample, night: game.night, save: hasSave, refused: store.isRefused(key) };
  for (const [name, isShown] of Object.entries(notes)) one(`[data-game-note="${name}"]`)?.toggleAttribute("hidden", !isShown);
  for (const title of document.querySelectorAll("[data-game-title]")) title.textContent = titleOf(game);
});
