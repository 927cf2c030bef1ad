// Keeps the results in step with the form. Only the newest request may draw.

import { all, clearNotes, one } from "./dom.js";
import { inPageWords, request, showError } from "./form.js";
import { caughtUp } from "./night-store.js";
import { savedPrizes } from "./saves.js";
import { ask } from "./server.js";
import { games, hasOwnForm, page } from "./state.js";

// Typing waits for a pause only where the last answer was slow.
const [QUICK_MS, PAUSE_MS] = [150, 250];
const RETRY_MS = [1000, 2000, 5000];
const answer = one("#answer");
// A page's own script may `amend` the request, and `recall` a reply that it has kept for this state.
/** @type {{reply: any, amend: (asked: any) => unknown, recall: () => any, wanting?: string | null}} */
export const latest = { reply: null, amend: () => {}, recall: () => null };

// The form's request, with whatever the page's own script adds. It comes with a refusal if the game's prizes are not known.
export async function question() {
  let refusal = hasOwnForm ? null : await caughtUp();
  const asked = request();
  await latest.amend(asked);
  // The deal takes the save itself, to show what it moved. Every other page gets the prizes that it leaves.
  if (!hasOwnForm && !["deal", "sheet"].includes(page) && asked.prizes && games.current().fields["deal.save"]) {
    const saved = await savedPrizes(games.current());
    if (saved.message) refusal = saved;
    else Object.assign(asked, { prizes: saved.prizes, pool: undefined, currency: saved.currency ?? undefined });
    for (const list of all("[data-saved-prizes]")) list.textContent = saved.message ? "" : `: ${saved.prizes.slice(0, 9).join(" / ")}${saved.prizes.length > 9 ? " …" : ""}`;
  }
  const recorded = !hasOwnForm && games.current().standing?.recorded;
  if (recorded && ["deal", "sheet"].includes(page)) asked.recorded = recorded.amounts;
  // After a deal, only what was left for the winner is still played for.
  else if (recorded && asked.prizes && Number(recorded.reserve)) asked.prizes = [recorded.reserve];
  return { asked, refusal };
}

let running, timer;
let [wasQuick, failures] = [false, 0];
const tell = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));

function setState(name, text = "") {
  answer.dataset.state = document.body.dataset.answer = name;
  for (const button of all("[data-fresh]")) button.disabled = name !== "fresh" && !(name === "partial" && button.closest("#more"));
  one("#status span").textContent = text;
  one("#status").hidden = !text;
  one("#status progress").hidden = true;
  for (const button of all("#status button")) button.hidden = true;
  document.body.classList.toggle("pending", name === "pending");
}

function showProgress(done, total, compiling) {
  setState("pending", compiling ? "Compiling code for first use. This can take a minute…" : "Working…");
  const bar = one("#status progress");
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
  bar.hidden = false;
  if (one("#cancel")) one("#cancel").hidden = false;
}

export function cancel(text) {
  clearTimeout(timer);
  running?.abort();
  setState("stale", text);
}

export function refresh(pause = wasQuick ? 0 : PAUSE_MS) {
  cancel();
  setState("pending");
  // With no pause, the request is on its way before the browser paints.
  if (pause) timer = setTimeout(run, pause);
  else run();
}

function noPlayers() {
  const { night, standing } = games.current();
  if (!night) return "Add the players and their chips.";
  return standing?.is_over ? "This night has ended. For another table, tap “New game”." : "Add the entries on the clock, or tap “New game”.";
}

async function run() {
  const { signal } = (running = new AbortController());
  const { asked, refusal } = await question();
  if (signal.aborted) return;
  const hasSave = asked.amount || asked.save; // which needs only the prizes
  const wanting = asked.stacks?.length === 0 && !hasSave ? noPlayers() : latest.wanting;
  if (wanting && !refusal) {
    clearNotes(".error.live");
    for (const box of all(".results")) box.replaceChildren();
    for (const cell of all("[data-total]")) cell.textContent = "–";
    tell("replied", {});
    return setState("stale", wanting);
  }
  const onProgress = (...step) => signal.aborted || showProgress(...step);
  const start = performance.now();
  const reply = refusal ?? latest.recall() ?? (await ask(document.body.dataset.page, asked, { signal, onProgress }));
  if (signal.aborted) return;
  if (!reply.message) wasQuick = performance.now() - start < QUICK_MS;
  failures = reply.unreachable ? failures + 1 : 0;
  if (failures) timer = setTimeout(run, RETRY_MS[failures - 1] ?? RETRY_MS.at(-1));
  tell("replied", reply); // before an error is shown, since its field may come with it
  for (const cell of all("[data-total]")) cell.textContent = reply.totals?.[cell.dataset.total] ?? "–";
  // A refusal with `html` explains itself there.
  if (reply.message && !reply.html) {
    if (reply.field === "prizes" && !asked.prizes?.length && one('[data-rows="prizes"]')) reply.message = "Add the prizes.";
    showError(reply);
    setState("stale", `${one(".results > *") ? "Out of date. " : ""}${inPageWords(reply)}${failures ? " Trying again…" : ""}`);
    return;
  }
  clearNotes(".error.live");
  latest.reply = reply;
  draw(one("#results"), reply.html);
  draw(one("#more"), reply.more);
  for (const time of all("[data-today]")) time.textContent = new Date().toLocaleString([], { dateStyle: "long", timeStyle: "short" });
  setState(reply.wanting ? "partial" : "fresh", reply.wanting);
  tell("answered", reply);
}

addEventListener("online", () => failures && refresh(0));

function draw(box, html) {
  if (!box) return;
  const open = all("details", box).map((details) => details.open);
  box.innerHTML = html; // escaped by the server's templates
  all("details", box).forEach((details, at) => (details.open = open[at] ?? details.open));
}
