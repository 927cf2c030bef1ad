// Filling in many rows at once: from pasted text, a file, or a curve.

import { all, clearNotes, make, one, onClick } from "./dom.js";
import { replace, request, showError } from "./form.js";
import { ask, upload } from "./server.js";
import { blankPlayer, state } from "./state.js";

function given(attribute) {
  const pairs = all(`[${attribute}]`).map((control) => [control.getAttribute(attribute), control.value.trim()]);
  return Object.fromEntries(pairs.filter(([, value]) => value));
}

export function take(reply) {
  if (reply.stacks) {
    state.players = reply.stacks.map((stack, row) => ({ ...blankPlayer(), stack, name: reply.names?.[row] ?? "" }));
    for (const key of state.fields.keys()) if (/^call\.(hero|against)|^pushfold\.fix/.test(key)) state.fields.delete(key);
  }
  if (reply.prizes) state.prizes = reply.prizes;
  if (reply.currency) state.fields.set("currency", reply.currency);
}

async function fillFrom(view, asked, box) {
  const reply = await ask(view, asked);
  clearNotes(".error.filling, .warning.filling");
  if (reply.message) return showError({ field: box, message: reply.message }, "filling");
  const counts = [reply.stacks && `${reply.stacks.length} players`, reply.prizes && `${reply.prizes.length} prizes`];
  replace(`Filled in ${counts.filter(Boolean).join(" and ")}.`, () => take(reply));
  if (reply.warnings?.length) {
    one(`#${box}`).after(make("ul", { class: "warning filling", id: "read-warnings" }, ...reply.warnings.map((text) => make("li", {}, text))));
  }
  one(`#${box}`).open = false;
}

function read(field, source) {
  const { column, ...options } = given("data-reading");
  return fillFrom("read", { [field]: source, ...options, [field === "prizes" ? "prize_column" : "column"]: column }, "paste");
}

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
