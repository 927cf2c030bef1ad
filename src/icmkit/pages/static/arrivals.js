// @ts-check
// Counts or prizes that arrive whole: from a paste, a file, a curve or Payouts. They may be another game's.

import { choose } from "./choice.js";
import { emptyAfter, farewellTo, gameOf, isOtherTable, isTopOf, mustAsk, strangersIn, termsOf, titleOf, withArrival, withoutSave } from "./game.js";
import { caughtUp } from "./night-store.js";
import { savedPrizes } from "./saves.js";
import { lossWords } from "./seats.js";
import { games } from "./state.js";

/** @typedef {import("./game.js").Arrival} Arrival */
/** @typedef {import("./game.js").Game} Game */

/** @type {(game: Game, arrival: Arrival) => Promise<string>} */
function askWhose(game, arrival) {
  const strangers = strangersIn(game, arrival);
  const other = `These are other ${strangers.join(" and ")}.`;
  const stays = `If you start a new game, the old one (${titleOf(game)}) stays under Games.`;
  if (game.night) return choose("Is this a new game?", `${other} This game takes its own from the clock. ${stays}`, { new: "New game", "": "Cancel" });
  /** @type {Record<string, string>} */
  const same =
    game.fields["deal.save"] && strangers.includes("prizes")
      ? { same: "Same game: the save still comes off these", saved: "Same game: the save is already in these" }
      : { same: "Same game" };
  const terms = new Intl.ListFormat("en").format(new Set(termsOf(game)));
  return choose("Is this a new game?", `${other} This game has ${terms}. ${stays}`, { new: "New game", ...same, "": "Cancel" });
}

/**
 * Puts what has arrived into the open game, or into a new one. Returns what to tell the user, or "" if they cancel.
 * @param {Arrival} arrival
 * @param {string} message
 */
export async function bring(arrival, message) {
  await caughtUp();
  const game = games.current();
  let more = "";
  if (arrival.prizes && game.fields["deal.save"] && strangersIn(game, arrival).includes("prizes")) {
    const saved = await savedPrizes(game);
    if (!saved.message && isTopOf(arrival.prizes, saved.prizes)) {
      arrival = { ...arrival, prizes: undefined };
      more = "These are the prizes after the agreed save, so it counts once.";
      if (!arrival.stacks) return more;
    }
  }
  const answer = mustAsk(game, arrival) ? await askWhose(game, arrival) : "same";
  if (!answer) return "";
  if (answer === "new") {
    games.open(games.add(withArrival(gameOf(emptyAfter(game)), arrival)));
    return `${message} This is a new game, and ${titleOf(game)} is under Games.`;
  }
  if (!mustAsk(game, arrival) && isOtherTable(game, arrival)) more += games.setAside();
  games.update((now) => withArrival(answer === "saved" ? withoutSave(now) : now, arrival), { message });
  return `${message}${game.isExample ? ` ${farewellTo(game)}` : lossWords(game, games.current())} ${more.trim()}`.trim();
}
