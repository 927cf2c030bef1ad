// @ts-check
// Filling in many rows at once: from pasted text, a file, or a curve.

import { drawAccount } from "./account.js";
import { bring } from "./arrivals.js";
import { all, clearNotes, make, one, onClick, toast } from "./dom.js";
import { replace, request, showError } from "./form.js";
import { typedCurrency, withRereading } from "./game.js";
import { ask, upload } from "./server.js";
import { games, subscribe } from "./state.js";
import { isSame } from "./store.js";

/** @typedef {import("./game.js").Arrival} Arrival */

/**
 * @typedef {object} Paste The source that was read last.
 * @property {string} field
 * @property {unknown} source
 * @property {Map<string, boolean>} choices The user's word on its lines: by number, whether each counts.
 * @property {Set<string>} prizeLines
 * @property {{reading: Arrival, ids: string[]}} [taken] The reading that is in the game, with each row's player.
 */

/** @type {Paste | undefined} */
let last;

/** @param {string} attribute */
function given(attribute) {
  const pairs = all(`[${attribute}]`).map((control) => [control.getAttribute(attribute), control.value.trim()]);
  return Object.fromEntries(pairs.filter(([, value]) => value));
}

/** @param {Arrival} reading */
function filledIn({ stacks, prizes }) {
  const counts = [stacks && `${stacks.length} players`, prizes && `${prizes.length} prizes`];
  return `Filled in ${counts.filter(Boolean).join(" and ")}.`;
}

/**
 * Asks Python, and hands the reply to `take` unless it is a refusal. `take` says whether it was used.
 * @param {"read" | "payouts"} view
 * @param {object} asked
 * @param {(reading: Arrival) => Promise<boolean>} take
 */
async function fillFrom(view, asked, take) {
  const reply = await ask(view, asked);
  const box = one(view === "read" ? "#paste" : "#curve");
  // A refusal of the prizes stands when counts are read after it, and the other way round.
  const list = "stacks" in asked ? "stacks" : "prizes";
  clearNotes(`.error.filling[data-list="${list}"], .warning.filling`);
  const isTaken = !reply.message && (await take(reply));
  if (view === "read") drawAccount(isTaken || reply.message ? (reply.lines ?? []) : []);
  if (reply.message) {
    one("#toast").hidden = true; // it tells of an earlier paste, and would cover this one
    const note = showError({ field: view === "read" ? "reading" : "curve", message: reply.message }, "filling");
    note?.setAttribute("data-list", list);
    note?.scrollIntoView({ block: "center" });
  }
  if (!isTaken) return;
  const warnings = (reply.warnings ?? []).map((/** @type {string} */ text) => make("li", {}, text));
  if (warnings.length) box.after(make("ul", { class: "warning filling", id: "read-warnings" }, ...warnings));
  box.open = false;
}

/** @param {Arrival} reading */
async function takeWhole(reading) {
  const said = await bring(reading, filledIn(reading));
  if (said) toast(said);
  return Boolean(said);
}

/**
 * A second reading of a paste changes only the rows that it reads differently, so that corrections stay.
 * @param {Paste} paste
 * @param {Arrival} reading
 */
async function takeReading(paste, reading) {
  const { taken } = paste;
  const { night, fields } = games.current();
  const isLadderHeld = fields["deal.save"] && !isSame(taken?.reading.prizes, reading.prizes);
  if (taken && !night && !isLadderHeld) {
    replace(filledIn(reading), (game) => {
      const [changed, ids] = withRereading(game, taken.reading, taken.ids, reading);
      paste.taken = { reading, ids };
      return changed;
    });
    return true;
  }
  if (!(await takeWhole(reading))) return false;
  paste.taken = { reading, ids: games.current().players.map(({ id }) => id) };
  return true;
}

/** @param {Paste} paste */
async function read(paste) {
  const { column, ...options } = given("data-reading");
  const of = paste.field === "prizes" ? "prize_" : "";
  const lines = (/** @type {boolean} */ counts) => [...paste.choices].filter(([, wanted]) => wanted === counts).map(([number]) => number);
  const asked = { [paste.field]: paste.source, ...options, [`${of}column`]: column, [`count_${of}lines`]: lines(true), [`skip_${of}lines`]: lines(false) };
  await fillFrom("read", { ...asked, currency: typedCurrency(games.current()) || undefined }, (reading) => takeReading(paste, reading));
}

/** @type {(field: string, source: unknown) => Promise<void>} */
async function readNew(field, source) {
  await read((last = { field, source, choices: new Map(), prizeLines: new Set() }));
  if (!one(".error.filling")) (one("#account .doubtful") ?? one("#account")).scrollIntoView({ block: "center" });
}

// The account of a paste is about the rows that it made, which another game or an older snapshot does not have.
subscribe((cause) => ["opened", "undo"].includes(cause) && one("#account") && drawAccount([]));

onClick("[data-line]", async (/** @type {HTMLElement} */ { dataset }) => {
  const [line, counts] = [dataset.line ?? "", dataset.counts === "true"];
  if (!last) return;
  // Counting a prize among the chip counts means taking back its removal, not making it a player.
  if (counts && last.field === "stacks" && last.prizeLines.has(line)) last.choices.delete(line);
  else last.choices.set(line, counts);
  if ("prize" in dataset) last.prizeLines.add(line);
  await read(last);
  one(`[data-line="${line}"]`)?.focus({ preventScroll: true });
});

onClick("[data-read]", (/** @type {HTMLElement} */ { dataset }) => readNew(dataset.read ?? "", one("#pasted").value));

for (const picker of all("[data-upload]")) {
  picker.addEventListener("change", async () => {
    if (picker.files.length) await readNew(picker.dataset.upload, await upload(picker.files[0]));
    picker.value = "";
  });
}

onClick("#fill", () => {
  const [wishes, game] = [given("data-curve"), games.current()];
  const { stacks, currency } = request();
  if (["standard", "flat", "top-heavy"].includes(wishes.curve)) wishes.places ??= stacks?.length;
  if (wishes.curve !== "satellite") delete wishes.seat_value;
  fillFrom("payouts", { ...wishes, currency: game.isExample ? typedCurrency(game) || undefined : currency }, takeWhole);
});
