// @ts-check
// Draws the TV from a night's public view. It asks no server and keeps no time, so a night in the browser can use it too.

import { make, one } from "./dom.js";
import { faceLines, factItems, fill, pairItems } from "./night-face.js";
import { momentOf } from "./night-words.js";

const PAGE_MS = 8000;
const PRIZES_A_PAGE = 9;
const PANEL_LINES = 5;
const LONG_TITLE = 50;

/**
 * Call it a few times a second. The box needs a height, and the page needs room.css.
 * @param {HTMLElement} box
 * @param {import("./night-words.js").PublicView} view
 * @param {number} now The time in milliseconds, by the clock that the night runs on.
 * @param {string} [code] The address of a picture of the players' QR code.
 */
export function drawTv(box, view, now, code) {
  if (!box.firstChild) build(box);
  const moment = momentOf(view, now);
  box.dataset.phase = moment.phase;
  fill(one("header", box), [make("h1", moment.title.length > LONG_TITLE ? { class: "long" } : {}, moment.title)]);
  const panel = moment.agreed.length ? list(moment.agreedTitle, moment.agreed, PANEL_LINES, now) : list(view.clock.state === "new" ? "Seats" : "Seat moves", moment.moves, PANEL_LINES, now);
  const face = make("div", { class: "now" }, ...faceLines(moment));
  fill(one(".tv-centre", box), panel.length ? [face, make("section", { class: "tv-panel" }, ...panel)] : [face]);
  fill(one(".night-facts", box), factItems(moment.facts));
  fill(one(".tv-prizes", box), list(moment.prizesTitle, moment.prizes, PRIZES_A_PAGE, now));
  one(".tv-code", box).hidden = !code;
  if (code && one("img", box).getAttribute("src") !== code) one("img", box).src = code;
}

/** @param {HTMLElement} box */
function build(box) {
  const code = make("figure", { class: "tv-code" }, make("img", { alt: "QR code" }), make("figcaption", {}, "Scan for your seat and the standings"));
  const side = make("div", { class: "tv-side" }, make("section", { class: "tv-prizes" }), code);
  box.classList.add("tv", "night-colours");
  box.append(make("div", { class: "tv-layout" }, make("header"), make("div", { class: "tv-centre" }), make("dl", { class: "night-facts" }), side));
}

/**
 * A heading and its list. Nobody can scroll a TV, so a long list turns its pages by the time.
 * @param {string} title
 * @param {import("./night-words.js").Pair[]} pairs
 * @param {number} size
 * @param {number} now
 */
function list(title, pairs, size, now) {
  if (!pairs.length) return [];
  const pages = Math.ceil(pairs.length / size);
  const page = Math.floor(now / PAGE_MS) % pages;
  const heading = pages > 1 ? `${title} (${page + 1} of ${pages})` : title;
  return [make("h2", {}, heading), make("ul", { class: "pairs" }, ...pairItems(pairs.slice(page * size, (page + 1) * size)))];
}
