// @ts-check
// The parts of a night that the TV and a player's phone both draw.

import { make } from "./dom.js";

/** @typedef {import("./night-words.js").Moment} Moment */
/** @typedef {import("./night-words.js").Pair} Pair */

const LONG_LINE = 17;

/**
 * Replaces an element's contents only if they differ, so that drawing often disturbs no reader or selection.
 * @param {Element} element
 * @param {Element[]} children
 */
export function fill(element, children) {
  const isSame = element.children.length === children.length && children.every((child, at) => child.isEqualNode(element.children[at]));
  if (!isSame) element.replaceChildren(...children);
}

/** @param {string} name As it is searched, so that "zoe" finds Zoë. */
export const plainName = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** @param {Pair[]} pairs */
export const pairItems = (pairs) => pairs.map(([label, value]) => make("li", {}, make("span", {}, label), make("b", {}, value)));

/** @param {Pair[]} facts */
export const factItems = (facts) => facts.map(([label, value]) => make("div", {}, make("dt", {}, label), make("dd", {}, value)));

/**
 * The level, the time and the blinds, or the winner. Each line that has words is a paragraph with the line's name as its class.
 * @param {Moment} moment
 */
export const faceLines = ({ lines }) =>
  Object.entries(lines)
    .filter(([, words]) => words)
    .map(([name, words]) => make("p", { class: words.length > LONG_LINE ? `${name} long` : name }, words));
