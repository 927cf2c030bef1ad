// @ts-check
// The deal's page, for a game with a clock: the agreed amounts end the night.

import { go } from "./address.js";
import { choose } from "./choice.js";
import { one, onClick, sentence, toast } from "./dom.js";
import { factsOf } from "./game.js";
import { latest } from "./live.js";
import { changeEvents } from "./night-store.js";
import { games, store } from "./state.js";
import { isSame } from "./store.js";

const button = one("#end-night");

document.addEventListener("filled", () => {
  const { night, standing } = games.current();
  const kinds = night?.events.map(({ kind }) => kind) ?? [];
  button.hidden = !night || kinds.includes("deal") || standing?.is_over;
  one("#night-save").hidden = button.hidden || !kinds.includes("save");
});

onClick("#end-night", async () => {
  const [{ agreed, busted }, asked] = [latest.reply, factsOf(games.current().night)];
  const amounts = `${new Intl.ListFormat("en").format(agreed.players)} are paid the amounts shown.`;
  const isPlayedOn = Number(agreed.reserve) > 0;
  const answer = await (isPlayedOn
    ? choose("Record this deal?", `${amounts} Play goes on for what is left for the winner.`, { "": "Not yet", deal: "Record the deal" })
    : choose("End the night with this deal?", `${amounts} The clock stops.`, { "": "Play on", deal: "End the night" }));
  if (!answer) return;
  if (!isSame(asked, factsOf(store.reread(games.key()).night))) {
    store.announce({ key: games.key(), cause: "opened" });
    return toast("Not recorded. The night has changed, so check the amounts again.");
  }
  // Those with no chips have busted together.
  const busts = busted.map((/** @type {string} */ player, /** @type {number} */ at) => ({ kind: "bust", player, together: at > 0 }));
  const { message } = await changeEvents((events) => [...events, ...busts, agreed], () => "A deal is agreed.");
  if (message) toast(`Not recorded in the night. ${sentence(message)}`);
  else go(button.value);
});
