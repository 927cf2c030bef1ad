// The deal's page, when the Clock opened it: the agreed amounts go back to the night.

import { one, onClick, sentence, toast } from "./dom.js";
import { latest } from "./live.js";
import { asRequest, read, readToChange, write } from "./night-store.js";
import { ask } from "./server.js";
import { state } from "./state.js";

const button = one("#end-night");

const isLinked = () => state.fields.get("deal.night") === (read()?.id ?? null);

// Saves from before this table was opened are in its prizes already.
const isOwnSave = ({ kind }, at) => kind === "save" && at >= Number(state.fields.get("deal.night_events"));

// The night changes only if these are still its prizes, and if Python accepts it.
async function record(events) {
  const night = readToChange();
  const before = await ask("night", asRequest({ ...read(), events: night.events.filter((event, at) => !isOwnSave(event, at)) }));
  const isStale = !before.message && before.deal?.prizes.join(" ") !== state.prizes.join(" ").trim();
  const { message } = isStale
    ? { message: "these are not its prizes. Open the deal again from the Clock." }
    : await ask("night", asRequest({ ...night, events }));
  if (message) toast(`Not recorded in the night. ${sentence(message)}`);
  else write({ ...night, events, clock: read().clock });
  return !message;
}

document.addEventListener("filled", () => (button.hidden = !isLinked()));

// Play goes on after a save, so the night's prizes follow it at once.
document.addEventListener("answered", ({ detail: { agreed } }) => {
  if (!isLinked() || read().events.some(({ kind }) => kind === "deal")) return;
  const { events } = read();
  const at = events.findIndex(isOwnSave);
  const saves = state.fields.get("deal.save") ? [{ kind: "save", prizes: agreed.prizes }] : [];
  const wanted = at < 0 ? [...events, ...saves] : events.toSpliced(at, 1, ...saves);
  if (JSON.stringify(wanted) !== JSON.stringify(events)) record(wanted);
});

// Those with no chips have busted together.
onClick("#end-night", async () => {
  const { agreed, busted } = latest.reply;
  const { events } = read();
  const isOut = (name) => events.findLast(({ player }) => player?.toLowerCase() === name.toLowerCase())?.kind === "bust";
  const busts = busted.filter((name) => !isOut(name)).map((player, at) => ({ kind: "bust", player, together: at > 0 }));
  if (await record([...events, ...busts, agreed])) location.assign(button.value);
});
