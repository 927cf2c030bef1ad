// @ts-check
// What has happened in the night, with a way to undo or correct each line.

import { make, one } from "./dom.js";
import { fill } from "./night-face.js";
import { onView, stepButton } from "./night-screen.js";

/** @typedef {import("./night-screen.js").Part} Part */

/** @type {(line: Part, mayShare: boolean, hasBounties: boolean) => HTMLElement} */
function lineOf({ id, step, kind, words, is_undone, together }, mayShare, hasBounties) {
  if (is_undone) return make("li", {}, make("span", { class: "undone" }, words));
  const sharing = { class: "quiet", "aria-pressed": together, "aria-label": `Share places with the bust before: ${words}` };
  const assigning = { type: "button", class: "quiet", "data-assign": id, "data-question": "Who won this bounty?", "aria-label": `Change the bounty: ${words}` };
  // One name of a pasted list can be taken back by itself.
  const undo = kind === "entry" ? { kind: "undo", event: id } : { kind: "undo", step };
  return make(
    "li",
    {},
    make("span", {}, words),
    kind === "bust" && hasBounties ? make("button", assigning, "Bounty") : "",
    mayShare ? stepButton(together ? "Don't share" : "Share places", { kind: "share", event: id, together: !together }, sharing) : "",
    stepButton("Undo", undo, { class: "quiet", "aria-label": `Undo: ${words}` }),
  );
}

onView(({ log, bounty_kind }) => {
  const laterBusts = log.filter(({ kind, is_undone }) => kind === "bust" && !is_undone).slice(0, -1);
  fill(one("#log"), log.map((line) => lineOf(line, laterBusts.includes(line), Boolean(bounty_kind))));
});
