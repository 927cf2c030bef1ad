// Filling in many rows at once: from pasted text, a file, or a curve.

import { drawAccount } from "./account.js";
import { all, clearNotes, make, one, onClick } from "./dom.js";
import { replace, request, showError } from "./form.js";
import { recount } from "./seats.js";
import { ask, upload } from "./server.js";
import { state, typedCurrency } from "./state.js";

function given(attribute) {
  const pairs = all(`[${attribute}]`).map((control) => [control.getAttribute(attribute), control.value.trim()]);
  return Object.fromEntries(pairs.filter(([, value]) => value));
}

export function take(reply) {
  if (reply.prizes) state.prizes = reply.prizes;
  if (reply.currency && reply.currency !== state.fields.get("currency")) {
    state.fields.set("currency", reply.currency).set("currency.from", "prizes");
  }
  return reply.stacks ? recount(reply.stacks, reply.names) : "";
}

async function fillFrom(view, asked, box) {
  const reply = await ask(view, asked);
  // A refusal of the prizes stands when counts are read after it, and the other way round.
  const list = "stacks" in asked ? "stacks" : "prizes";
  clearNotes(`.error.filling[data-list="${list}"], .warning.filling`);
  if (view === "read") drawAccount(reply.lines ?? []);
  if (reply.message) {
    one("#toast").hidden = true; // it tells of an earlier paste, and would cover this one
    const beside = view === "read" ? "reading" : box;
    const note = showError({ field: beside, message: reply.message }, "filling");
    note.dataset.list = list;
    return note.scrollIntoView({ block: "center" });
  }
  const counts = [reply.stacks && `${reply.stacks.length} players`, reply.prizes && `${reply.prizes.length} prizes`];
  replace(`Filled in ${counts.filter(Boolean).join(" and ")}.`, () => take(reply));
  if (reply.warnings?.length) {
    one(`#${box}`).after(make("ul", { class: "warning filling", id: "read-warnings" }, ...reply.warnings.map((text) => make("li", {}, text))));
  }
  one(`#${box}`).open = false;
}

// The source that was read last, and the user's word on its lines: by number, whether each counts.
let last;

async function reread() {
  const { field, source, choices } = last;
  const { column, ...options } = given("data-reading");
  const of = field === "prizes" ? "prize_" : "";
  const lines = (counts) => [...choices].filter(([, wanted]) => wanted === counts).map(([number]) => number);
  const asked = { [field]: source, ...options, [`${of}column`]: column, [`count_${of}lines`]: lines(true), [`skip_${of}lines`]: lines(false) };
  await fillFrom("read", { ...asked, currency: typedCurrency() || undefined }, "paste");
}

async function read(field, source) {
  last = { field, source, choices: new Map() };
  await reread();
  if (!one(".error.filling")) (one("#account .doubtful") ?? one("#account")).scrollIntoView({ block: "center" });
}

onClick("[data-line]", async ({ dataset }) => {
  // Counting a prize among the chip counts means taking back its removal, not making it a player.
  const isPrize = last.field === "stacks" && last.prizes?.has(dataset.line);
  if (dataset.counts === "true" && isPrize) last.choices.delete(dataset.line);
  else last.choices.set(dataset.line, dataset.counts === "true");
  if ("prize" in dataset) (last.prizes ??= new Set()).add(dataset.line);
  await reread();
  one(`[data-line="${dataset.line}"]`)?.focus({ preventScroll: true });
});

onClick("[data-read]", (button) => read(button.dataset.read, one("#pasted").value));

for (const picker of all("[data-upload]")) {
  picker.addEventListener("change", async () => {
    if (picker.files.length) await read(picker.dataset.upload, await upload(picker.files[0]));
    picker.value = "";
  });
}

onClick("#fill", () => {
  const wishes = given("data-curve");
  const { stacks, currency } = request();
  if (["standard", "flat", "top-heavy"].includes(wishes.curve)) wishes.places ??= stacks?.length;
  if (wishes.curve !== "satellite") delete wishes.seat_value;
  fillFrom("payouts", { ...wishes, currency }, "curve");
});
