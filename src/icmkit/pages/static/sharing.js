// Taking the answer away: print, copy, download.

import { make, onClick, sentence, toast } from "./dom.js";
import { take } from "./filling.js";
import { latest, question } from "./live.js";
import { UNREACHABLE, post } from "./server.js";
import { clearTable, encode, hasExamplePlayers } from "./state.js";
import { attempt, store } from "./storage.js";
import { record } from "./undo.js";

const ARRIVAL = "icmkit.arrival"; // a message for the next page

export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // The clipboard API is missing on plain HTTP, as over the room's Wi-Fi.
    const box = make("textarea", { class: "unseen", readonly: "" }, text);
    document.body.append(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    if (!copied) return prompt("Copy this:", text);
  }
  toast(`${what} copied.`);
}

export const go = (path) => location.assign(`${path}#${encode()}`);

const arrival = attempt(() => sessionStorage.getItem(ARRIVAL));
if (arrival) {
  sessionStorage.removeItem(ARRIVAL);
  toast(arrival);
}

onClick("#copy-text", () => copy(latest.reply.text, "Deal"));
onClick("#copy-link", () => copy(`${location.origin}${location.pathname}#${encode()}`, "Link"));
onClick("#print", () => print());
onClick("[data-go]", (button) => go(button.dataset.go));

onClick("#use-ladder", (button) => {
  const [before, message] = [encode(), "The prizes are from Payouts."];
  if (hasExamplePlayers()) clearTable();
  take(latest.reply);
  record(message, before);
  store(true);
  attempt(() => sessionStorage.setItem(ARRIVAL, `${message} Undo brings back the old ones.`));
  go(button.value);
});

onClick("[data-download]", async ({ dataset: { download } }) => {
  // These are the deal page's own, and no options of the command.
  const { split, amount, amount_from, unfolded, ...asked } = await question();
  try {
    const response = await post(download, asked);
    if (!response.ok) return toast(sentence((await response.json()).message));
    const href = URL.createObjectURL(await response.blob());
    make("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch {
    toast(UNREACHABLE.message);
  }
});
