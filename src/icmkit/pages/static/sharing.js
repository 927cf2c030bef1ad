// Taking the answer away: print, copy, download.

import { make, onClick, sentence, toast } from "./dom.js";
import { take } from "./filling.js";
import { latest, question } from "./live.js";
import { post } from "./server.js";
import { encode, store } from "./state.js";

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

onClick("#copy-text", () => copy(latest.reply.text, "Deal"));
onClick("#copy-link", () => copy(`${location.origin}${location.pathname}#${encode()}`, "Link"));
onClick("#print", () => print());
onClick("[data-go]", (button) => go(button.dataset.go));

onClick("#use-ladder", () => {
  take(latest.reply);
  store(true);
  go("/");
});

onClick("[data-download]", async ({ dataset: { download } }) => {
  // These two are the deal page's own, and no options of the command.
  const { split, amount, ...asked } = await question();
  try {
    const response = await post(download, asked);
    if (!response.ok) return toast(sentence((await response.json()).message));
    const href = URL.createObjectURL(await response.blob());
    make("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch {
    toast("Cannot reach the icmkit server.");
  }
});
