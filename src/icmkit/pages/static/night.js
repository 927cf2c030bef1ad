// The Clock page's night: its settings and events go to Python, which says how it stands.

import "./page.js";
import { pause, setLevels, tick } from "./clock.js";
import { all, clearNotes, download, one, onClick, sentence, toast } from "./dom.js";
import { form, inPageWords, showError } from "./form.js";
import { BEFORE, NIGHT, SHOWN, asRequest, isStored, newNight, read, readToChange, write } from "./night-store.js";
import { ask, upload } from "./server.js";
import { blankPlayer, clearTable, state } from "./state.js";
import { attempt } from "./storage.js";
import { downloadFrom, handOver } from "./taking.js";

const RETRY_MS = 3000;
const DOUBLE_TAP_MS = 400;
const PARTS = { "#board": "board", "#entrants": "players", "#log": "log", "#levels": "structure", "#account": "account", "#results": "html" };
const controls = all("[name]", form);
const usual = Object.fromEntries(controls.map((control) => [control.name, control.type === "checkbox" ? "" : control.defaultValue]));
let shown; // the last reply that is drawn, with the night that it is for
let queue = Promise.resolve();
let retry, lastTap;

// One at a time, so that each change starts from the one before.
const inTurn = (work) => (queue = queue.then(work, work));

function setStatus(text) {
  one("#answer").dataset.state = text ? "stale" : "fresh";
  for (const button of all("[data-fresh], #open-deal")) button.disabled = Boolean(text);
  text ||= isStored() ? "" : "This browser keeps nothing, so a reload would lose the night. Save it to a file.";
  Object.assign(one("#status"), { textContent: text, hidden: !text });
}

function draw(reply, night) {
  const focused = document.activeElement.ariaLabel;
  for (const [selector, key] of Object.entries(PARTS)) {
    if (reply[key] !== shown?.reply[key]) one(selector).innerHTML = reply[key]; // escaped by Python's templates
  }
  if (document.activeElement === document.body && focused) {
    (all("button").find((button) => button.ariaLabel === focused) ?? one("#log")).focus({ preventScroll: true });
  }
  one("#open-deal").hidden = !reply.deal;
  one("#last-night").hidden = !read(BEFORE);
  setLevels(reply.levels, { isSameNight: shown?.night.id === night.id });
  shown = { reply, night };
}

function accept(reply, night) {
  clearNotes(".error.live");
  draw(reply, night);
  write(shown, SHOWN);
  if (reply.is_over) pause();
  setStatus("");
}

async function refresh() {
  clearTimeout(retry);
  const night = read();
  const reply = await ask("night", asRequest(night));
  if (!reply.message) return accept(reply, night);
  showError(reply);
  setStatus(`Out of date. ${inPageWords(reply)}`);
  if (reply.unreachable) retry = setTimeout(() => inTurn(refresh), RETRY_MS);
}

// Events change only if Python accepts the night that they make.
function changeEvents(change) {
  one("#answer").dataset.state = "pending";
  return inTurn(async function propose() {
    const old = readToChange();
    const night = { ...old, events: change(old.events) };
    const reply = await ask("night", asRequest(night));
    if (reply.message) {
      toast(`Not done. ${inPageWords(reply)}`);
      return refresh().then(() => false);
    }
    const now = readToChange();
    if (asRequest(now).text !== asRequest(old).text) return propose(); // it has changed meanwhile
    write({ ...night, clock: now.clock });
    accept(reply, night);
    return true;
  });
}

// The rows move after a tap, so the second of a double tap would land on another player.
function onTap(selector, action) {
  onClick(selector, (button, event) => {
    if (event.detail > 1 && event.timeStamp - lastTap < DOUBLE_TAP_MS) return;
    lastTap = event.timeStamp;
    action(button.dataset);
  });
}

onTap("[data-event]", ({ event: kind, player }) => changeEvents((events) => [...events, { kind, player }]));

// The list on the screen may be behind the night's, so an event is changed only if it is the one shown.
// `change` gets that event and those after it.
function changeFrom(at, change) {
  const seen = JSON.stringify(shown.night.events.slice(0, at + 1));
  const isShown = (events) => JSON.stringify(events.slice(0, at + 1)) === seen;
  changeEvents((events) => (isShown(events) ? [...events.slice(0, at), ...change(...events.slice(at))] : events));
}

// Whoever shared places with this bust must not come to share them with the one before.
const without = (gone, ...later) => later.map((event, at) => (!at && event.together ? { ...event, together: Boolean(gone.together) } : event));

onTap("[data-undo]", ({ undo }) => changeFrom(Number(undo), without));
onTap("[data-share]", ({ share }) => changeFrom(Number(share), (event, ...later) => [{ ...event, together: !event.together }, ...later]));

one("#enter").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [field, typed] = [one("#entrant"), one("#entrant").value.trim()];
  field.value = "";
  const isDone = await changeEvents((events) => {
    let number = new Set(events.map(({ player }) => player)).size + 1;
    while (events.some(({ player }) => player === `Player ${number}`)) number++;
    return [...events, { kind: "entry", player: typed || `Player ${number}` }];
  });
  if (!isDone) field.value ||= typed;
});

function fill() {
  const { settings } = read();
  for (const control of controls) {
    if (control.type === "checkbox") control.checked = Boolean(settings[control.name]);
    else if (control.value !== (settings[control.name] ?? "")) control.value = settings[control.name] ?? "";
  }
  one("#answer").dataset.state = "pending";
  inTurn(refresh);
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  const night = readToChange();
  night.settings[target.name] = target.type === "checkbox" && !target.checked ? "" : target.value;
  write(night);
  fill();
});
addEventListener("storage", ({ key }) => {
  if (key !== NIGHT || !read()) return;
  tick();
  fill();
});

// The night that is replaced stays one tap away.
function replaceNight(night, message) {
  if (read().events.length || !read(BEFORE)) write(read(), BEFORE);
  write(night);
  shown = null;
  fill();
  toast(message);
}

onClick("#new-night", () => inTurn(() => replaceNight(newNight(read().settings), "A new night, with the same settings.")));
onClick("#last-night", () => inTurn(() => replaceNight(read(BEFORE), "This is the night from before.")));
onClick("#open-night", () => one("#night-file").click());
one("#night-file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const [reply, text] = await Promise.all([ask("night", { text: await upload(file) }), file.text()]);
  target.value = "";
  const night = attempt(() => JSON.parse(text));
  if (reply.message || !night) toast(`Not opened. ${sentence(reply.message ?? "the file is not UTF-8.")}`);
  else inTurn(() => replaceNight(night, `Opened ${file.name}.`));
});
onClick("#save-night", () =>
  inTurn(() => {
    if (one(".error.live")) return toast("Not saved. Correct the marked field first, or the file would not open.");
    const night = read();
    const prizes = one("#answer").dataset.state === "fresh" ? { prizes: shown.reply.prizes } : {};
    download(new Blob([JSON.stringify({ ...night, ...prizes }, null, 1)], { type: "application/json" }), `night-${night.settings.date}.json`);
  }),
);
onClick("#night-csv", () => downloadFrom("night.csv", asRequest(read())));
onClick("#print", () => print());

onClick("#open-deal", (button) => {
  const { names, prizes, fields } = shown.reply.deal;
  handOver(button.value, "These are the night's players and prizes.", () => {
    const isSame = state.fields.get("deal.night") === fields["deal.night"];
    const counts = new Map(isSame ? state.players.map(({ name, stack }) => [name, stack]) : []);
    clearTable();
    Object.assign(state, { prizes, players: names.map((name) => ({ ...blankPlayer(), name, stack: counts.get(name) ?? "" })) });
    for (const [key, value] of Object.entries(fields)) state.fields.set(key, value);
  });
});

if (!read()) write(newNight(usual));
// The engine may take seconds to start, and the clock must not wait for it.
const last = read(SHOWN);
if (last?.night.id === read().id) draw(last.reply, last.night);
fill();
one("main").inert = false;
