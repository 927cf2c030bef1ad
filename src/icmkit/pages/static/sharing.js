// Taking the answer away: print, copy, download.

import { make, onClick, toast } from "./dom.js";
import { take } from "./filling.js";
import { latest, question } from "./live.js";
import { clearTable, encode, hasExamplePlayers } from "./state.js";
import { downloadFrom, go, handOver } from "./taking.js";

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
onClick("#copy-link", () => copy(`${location.origin}${location.pathname}#${encode()}`, "Link"));
onClick("#print", () => print());
onClick("[data-go]", (button) => go(button.dataset.go));

onClick("#use-ladder", (button) =>
  handOver(button.value, "The prizes are from Payouts.", () => {
    if (hasExamplePlayers()) clearTable();
    take(latest.reply);
  }),
);

onClick("[data-download]", async ({ dataset }) => {
  // These are the deal page's own, and no options of the command. The split is the one that is shown.
  const { amount, amount_from, unfolded, ...asked } = await question();
  downloadFrom(dataset.download, { ...asked, split: latest.reply?.split });
});
