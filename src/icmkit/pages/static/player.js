// @ts-check
// A player's phone: the clock, their seat, the prizes and the standings.

import { one } from "./dom.js";
import { faceLines, factItems, fill, pairItems, plainName } from "./night-face.js";
import { momentOf, standingsOf } from "./night-words.js";
import { watchNight } from "./viewing.js";

/** @typedef {import("./night-words.js").Pair} Pair */

const NAME = "icmkit.my-name";
const MOST_FOUND = 8;

/** @type {Pair[]} */
let standings = [];
let drawnVersion = "";

function find() {
  const typed = plainName(one("#name").value);
  const found = typed ? standings.filter(([name]) => plainName(name).includes(typed)) : [];
  // Ann must find her own seat first, however many Annas and Joannes there are.
  found.sort(([first], [second]) => Number(plainName(second) === typed) - Number(plainName(first) === typed));
  fill(one("#found"), pairItems(found.slice(0, MOST_FOUND)));
  one("#not-found").hidden = !typed || found.length > 0;
}

/**
 * @param {string} name
 * @param {Pair[]} pairs
 */
function fillCard(name, pairs) {
  one(`#${name}-card`).hidden = !pairs.length;
  fill(one(`#${name}`), pairItems(pairs));
}

try {
  one("#name").value = localStorage.getItem(NAME) ?? "";
} catch {
  // Storage is off, so the name must be typed again.
}

one("#name").addEventListener("input", () => {
  find();
  try {
    localStorage.setItem(NAME, one("#name").value);
  } catch {
    // The name then lasts for this page only.
  }
});

watchNight(location.pathname.split("/")[2], one("#player"), ({ view, version }, now) => {
  const moment = momentOf(view, now);
  one("#face").dataset.phase = moment.phase;
  fill(one("#now"), faceLines(moment));
  fill(one("#facts"), factItems(moment.facts));
  fillCard("moves", moment.moves);
  if (version === drawnVersion) return;
  drawnVersion = version;
  one("#title").textContent = moment.title;
  one("#prizes-title").textContent = moment.agreed.length ? moment.agreedTitle : moment.prizesTitle;
  fillCard("prizes", moment.agreed.length ? moment.agreed : moment.prizes);
  standings = standingsOf(view);
  fillCard("standings", standings);
  find();
});
