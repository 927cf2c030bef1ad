// Taking the answer away: print, copy, download.

import "./filling.js";
import { go } from "./address.js";
import { bring } from "./arrivals.js";
import { make, onClick, sentence, toast } from "./dom.js";
import { downloadFrom } from "./downloads.js";
import { latest, question } from "./live.js";
import { linkText } from "./state.js";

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

onClick("#copy-text", () => copy(latest.reply.text, "Deal"));
onClick("#copy-link", () => copy(`${location.origin}${location.pathname}#${linkText()}`, "Link"));
onClick("#print", () => print());
onClick("[data-go]", (button) => go(button.dataset.go));

onClick("#use-ladder", async (button) => {
  const said = await bring(latest.reply, "The prizes are from Payouts.");
  if (said) go(button.value, said);
});

onClick("[data-download]", async ({ dataset }) => {
  const { asked: whole, refusal } = await question();
  if (refusal) return toast(sentence(refusal.message));
  // These are the deal page's own, and no options of the command. The split is the one that is shown.
  const { amount, amount_from, unfolded, recorded, ...asked } = whole;
  downloadFrom(dataset.download, { ...asked, split: latest.reply?.split });
});
