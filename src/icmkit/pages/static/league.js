// @ts-check
// The league's nights: the files that were dropped here, which are kept, and this browser's games that have ended.

import { make, one, onClick } from "./dom.js";
import { addFiles, files, showFiles } from "./dropping.js";
import { changed } from "./form.js";
import { latest } from "./live.js";
import { browser, games } from "./state.js";
import { attempt } from "./storage.js";
import { isSame } from "./store.js";

/** @typedef {{name: string, base64: string}} NightFile */
/** @typedef {{files: NightFile[], leftOut: string[]}} Kept `leftOut` has the ids of the games that do not count. */

const KEY = "icmkit.league";
/** @type {Kept | null} The league, while the browser refuses to store it. */
let unstored = null;

/** @returns {Kept} */
const kept = () => unstored ?? { files: [], leftOut: [], ...browser.read(KEY) };

/** @param {Partial<Kept>} change */
function keep(change) {
  const league = { ...kept(), ...change };
  unstored = browser.write(KEY, league) ? null : league;
}

/** @param {NightFile} file It is read as UTF-8, with the zero bytes of UTF-16 dropped. */
const textOf = ({ base64 }) => new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))).replaceAll("\0", "");
/** @param {NightFile} file */
const nightIn = (file) => attempt(() => JSON.parse(textOf(file)));
/** @param {any} night A title or a date that was typed later is in its events. */
function labelOf(night) {
  const changes = Array.isArray(night?.events) ? night.events.map((/** @type {any} */ event) => event?.settings) : [];
  const { title, date } = Object.assign({}, night?.settings, ...changes);
  return [title, date].filter(Boolean).join(" · ");
}
/** @param {string} text */
const base64Of = (text) => btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));

/** The games that have ended, without those whose backup file is here too. */
function endedGames() {
  const nights = kept().files.map(nightIn);
  /** @param {any} night */
  const isFiled = (night) => nights.some((other) => other?.id === night.id && isSame([other.settings, other.events], [night.settings, night.events]));
  return games.list().filter((game) => game.night && game.standing?.is_over && !isFiled(game.night));
}

/** Keeps the nights that were just dropped. Any other file stays for this visit only, to be named in the answer. */
function takeIn() {
  for (const [key, file] of files) {
    if (!file.base64 || !textOf(file).includes('"icmkit night"')) continue;
    keep({ files: [...kept().files.filter(({ base64 }) => base64 !== file.base64), { name: file.name, base64: file.base64 }] });
    files.delete(key);
  }
  showFiles();
}

/** @type {(title: string, detail: string, action: string, marks: Record<string, string>) => HTMLElement} */
function row(title, detail, action, marks) {
  const button = make("button", { type: "button", class: "quiet", "aria-label": `${action}: ${title}`, ...marks }, action);
  return make("li", {}, make("span", {}, make("b", {}, title), make("small", {}, detail)), button);
}

/** @type {NightFile[]} The files as they are listed, which another tab may have changed since. */
let listed = [];

function draw() {
  listed = kept().files;
  const rows = [
    ...listed.map((file, at) => row(labelOf(nightIn(file)) || file.name, file.name, "Remove", { "data-drop-night": String(at) })),
    ...endedGames().map(({ id, night, standing }) => {
      const [detail, action] = kept().leftOut.includes(id) ? ["Not counted", "Count"] : ["From your games", "Remove"];
      return row(labelOf({ settings: standing?.about ?? night?.settings }) || "A night", detail, action, { "data-count-game": id });
    }),
  ];
  one("#nights ul").replaceChildren(...rows);
  one("#nights").hidden = !rows.length;
  one("#not-kept").hidden = !unstored;
}

latest.amend = (asked) => {
  takeIn();
  draw();
  addFiles(asked);
  const played = endedGames().filter(({ id }) => !kept().leftOut.includes(id));
  const asFiles = played.map(({ night }) => ({ name: labelOf(night) || "A night", base64: base64Of(JSON.stringify(night)) }));
  asked.text.unshift(...kept().files, ...asFiles);
  if (asked.text.length) latest.wanting = null;
};

/** @param {Partial<Kept>} change */
function edit(change) {
  keep(change);
  draw();
  (one("#nights button") ?? one('[data-pick="files"]')).focus({ preventScroll: true });
  changed();
}

onClick("[data-drop-night]", (/** @type {HTMLElement} */ { dataset }) => {
  const gone = listed[Number(dataset.dropNight)];
  // The game that the file was saved from must not take its place.
  const twins = games.list().filter(({ night }) => night && night.id === nightIn(gone)?.id && isSame(night.events, nightIn(gone).events));
  edit({ files: kept().files.filter(({ base64 }) => base64 !== gone.base64), leftOut: [...kept().leftOut, ...twins.map(({ id }) => id)] });
});
onClick("[data-count-game]", (/** @type {HTMLElement} */ { dataset: { countGame = "" } }) => {
  const { leftOut } = kept();
  edit({ leftOut: leftOut.includes(countGame) ? leftOut.filter((id) => id !== countGame) : [...leftOut, countGame] });
});
addEventListener("storage", ({ key }) => key === KEY && changed());
