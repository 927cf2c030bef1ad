// The deal's page, when the Clock opened it: the agreed amounts go back to the night.

import { one, onClick, sentence, toast } from "./dom.js";
import { latest } from "./live.js";
import { asRequest, read, write } from "./night-store.js";
import { ask } from "./server.js";
import { state } from "./state.js";

const button = one("#end-night");

document.addEventListener("filled", () => (button.hidden = state.fields.get("deal.night") !== (read()?.id ?? null)));

onClick("#end-night", async () => {
  const { prizes, ...night } = read();
  night.events.push(latest.reply.agreed);
  const reply = await ask("night", asRequest(night));
  if (reply.message) return toast(`Not recorded. ${sentence(reply.message)}`);
  write({ ...night, clock: read().clock });
  location.assign(button.value);
});
