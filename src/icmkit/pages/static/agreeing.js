// @ts-check
// Agreeing a save, and taking it back. A save is a preview or agreed, never both, so it cannot be taken twice.
//
// A game with a clock has its save among the night's events, and nowhere else. Any other has it as a term.

import { onClick, sentence, toast } from "./dom.js";
import { replace } from "./form.js";
import { withoutSave } from "./game.js";
import { only } from "./link.js";
import { latest } from "./live.js";
import { takeStep } from "./night-store.js";
import { savedPrizes } from "./saves.js";
import { games } from "./state.js";

/** @typedef {import("./game.js").Game} Game */

const [AGREED, TAKEN_BACK] = ["Save agreed.", "Save taken back."];

/** @type {(game: Game) => Game} */
const withoutPreview = (game) => ({ ...game, fields: only(game.fields, (key) => !key.startsWith("deal.amount")) });

/** @type {(game: Game, offer: Record<string, string>) => Game} */
function withSave(game, offer) {
  if (!game.fields["deal.amount"]) return game;
  const terms = { save: game.fields["deal.amount"], from: game.fields["deal.amount_from"] ?? "", ...offer };
  const fields = Object.fromEntries(Object.entries(terms).map(([name, value]) => [`deal.${name}`, value]));
  return withoutPreview({ ...game, fields: { ...game.fields, ...fields } });
}

/** @type {(game: Game) => Game} */
function withSaveAsPreview(game) {
  const preview = { "deal.amount": game.fields["deal.save"], "deal.amount_from": game.fields["deal.from"] ?? "" };
  return game.fields["deal.save"] ? withoutSave({ ...game, fields: { ...game.fields, ...preview } }) : game;
}

/** @type {(reply: {message?: string}, done: string) => void} */
const report = ({ message }, done) => toast(message ? `Not done. ${sentence(message)}` : done);

onClick("#agree-save", async (/** @type {HTMLButtonElement} */ button) => {
  const [game, { offer }] = [games.current(), latest.reply];
  if (!game.night) return replace(AGREED, (now) => withSave(now, offer));
  button.disabled = true;
  const saved = await savedPrizes(withSave(game, offer));
  const step = { kind: "save", prizes: saved.exact };
  report(saved.message ? saved : await takeStep(step, withoutPreview), `${AGREED} Play goes on.`);
  button.disabled = false;
});

onClick("#drop-save, [data-drop-save]", async () => {
  if (!games.current().night) return replace(TAKEN_BACK, withSaveAsPreview);
  report(await takeStep({ kind: "undo", step: games.current().standing?.save }), TAKEN_BACK);
});
