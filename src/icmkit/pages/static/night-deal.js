// The deal's page, when the Clock opened it: the agreed amounts go back to the night.

import { one, onClick, sentence, toast } from "./dom.js";
import { latest } from "./live.js";
import { asRequest, read, write } from "./night-store.js";
import { ask } from "./server.js";
import { state } from "./state.js";

const button = one("#end-night");

const isLinked = () => state.fields.get("deal.night") === (read()?.id ?? null);

// The night changes only if Python accepts it.
async function record(events) {
  const { prizes, ...night } = { ...read(), events };
  const reply = await ask("night", asRequest(night));
  if (reply.message) toast(`Not recorded in the night. ${sentence(reply.message)}`);
  else write({ ...night, clock: read().clock });
  return !reply.message;
}

document.addEventListener("filled", () => (button.hidden = !isLinked()));

// Play goes on after a save, so the night's prizes follow it at once. Saves from before this table was opened are in its prizes already.
document.addEventListener("answered", ({ detail: { agreed } }) => {
  if (!isLinked() || read().events.some(({ kind }) => kind === "deal")) return;
  const { events } = read();
  const at = events.findIndex(({ kind }, index) => kind === "save" && index >= Number(state.fields.get("deal.night_events")));
  const saves = state.fields.get("deal.save") ? [{ kind: "save", prizes: agreed.prizes }] : [];
  const wanted = at < 0 ? [...events, ...saves] : events.toSpliced(at, 1, ...saves);
  if (JSON.stringify(wanted) !== JSON.stringify(events)) record(wanted);
});

onClick("#end-night", async () => {
  if (await record([...read().events, latest.reply.agreed])) location.assign(button.value);
});
