// @ts-check
// The deal's page, for a game with a clock: the agreed amounts end the night.

import { go } from "./address.js";
import { choose } from "./choice.js";
import { one, onClick, sentence, toast } from "./dom.js";
import { latest } from "./live.js";
import { catchUpWithServer, caughtUp, takeStep } from "./night-store.js";
import { games, store } from "./state.js";
import { isSame } from "./store.js";

const button = one("#end-night");

document.addEventListener("filled", () => {
  const { night, standing } = games.current();
  button.hidden = !night || standing?.is_dealt || standing?.is_over;
  one("#night-save").hidden = button.hidden || !standing?.save;
});

onClick("#end-night", async () => {
  const [{ agreed, busted }, asked] = [latest.reply, games.current().standing];
  const amounts = `${new Intl.ListFormat("en").format(agreed.players)} are paid the amounts shown.`;
  const isPlayedOn = Number(agreed.reserve) > 0;
  const answer = await (isPlayedOn
    ? choose("Record this deal?", `${amounts} Play goes on for what is left for the winner.`, { "": "Not yet", deal: "Record the deal" })
    : choose("End the night with this deal?", `${amounts} The clock stops.`, { "": "Play on", deal: "End the night" }));
  if (!answer) return;
  store.reread(games.key());
  const fault = (await catchUpWithServer()) ?? (await caughtUp());
  if (fault) return toast(`Not recorded. ${sentence(fault.message)}`);
  if (!isSame(asked, games.current().standing)) {
    store.announce({ key: games.key(), cause: "opened" });
    return toast("Not recorded. The night has changed, so check the amounts again.");
  }
  const { message } = await takeStep({ ...agreed, busted });
  if (message) toast(`Not recorded in the night. ${sentence(message)}`);
  else go(button.value);
});
