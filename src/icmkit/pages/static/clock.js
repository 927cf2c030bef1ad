// @ts-check
// The clock's face and buttons, and the full screen for a night on one device.

import { timeWords } from "./clock-time.js";
import { prepareDevice, ring } from "./device.js";
import { all, one, onClick } from "./dom.js";
import { askFor, listField, textField } from "./night-dialog.js";
import { onView, record, shownView } from "./night-screen.js";
import { nightNow } from "./night-store.js";
import { position } from "./night-words.js";
import { codeFor } from "./shared-night.js";
import { games } from "./state.js";
import { drawTv } from "./tv-drawing.js";

const TICK_MS = 250;
const MINUTE_MS = 60_000;
/** @type {Record<string, string>} */
const UNDO_WORDS = { next: "Undo Next", back: "Undo Back", set_time: "Undo the new time" };
const wall = one("#wall");
let rung = { id: "", level: 0 };

/** @type {(selector: string, text: string) => void} */
function put(selector, text) {
  if (one(selector).textContent !== text) one(selector).textContent = text;
}

/** Where the clock stands now, if it has levels. */
export function clockNow() {
  const clock = shownView()?.clock;
  return clock?.levels.length ? position(clock, nightNow()) : null;
}

function tick() {
  const [view, now] = [shownView(), clockNow()];
  if (!view) return;
  if (!now) {
    put("#time", "–:––");
    for (const selector of ["#blinds-now", "#blinds-more"]) put(selector, "");
    return put("#next", view.notices.find((/** @type {{code: string}} */ { code }) => code === "no_structure_yet")?.message ?? "");
  }
  const [{ state, levels }, { level, playing, left }] = [view.clock, now];
  const next = levels[level + 1];
  put("#level", view.is_over && view.result ? view.result.words : state === "paused" ? `${playing.name} · paused` : playing.name);
  put("#time", timeWords(left));
  put("#blinds-now", playing.blinds);
  put("#blinds-more", playing.more ?? "");
  put("#next", next ? `Next: ${[next.blinds, next.more].filter(Boolean).join(" · ")}` : "This is the last level");
  put("#toggle", state === "new" ? "Start" : state === "running" ? "Pause" : "Resume");
  if (view.id === rung.id && level > rung.level && state === "running") ring();
  rung = { id: view.id, level };
  put("#device", prepareDevice(state === "running"));
  const { shared } = games.current();
  if (!wall.hidden) drawTv(wall, view, nightNow(), shared && codeFor(shared));
}

onView(({ log: [last], is_over }) => {
  for (const button of all("[data-clock], #set-time")) button.hidden = is_over;
  // A night of version 1 comes with the time that its clock had, which nobody has just set.
  const words = last?.at ? UNDO_WORDS[last.kind] : "";
  Object.assign(one("#undo-clock"), { hidden: !words, textContent: words ?? "" });
  one("#undo-clock").dataset.step = JSON.stringify({ kind: "undo", step: last?.step });
  tick();
});

onClick("[data-clock]", (/** @type {HTMLElement} */ { dataset: { clock: action = "" } }) => {
  const toggle = { kind: shownView()?.clock.state === "running" ? "pause" : "start" };
  const step = action === "toggle" ? toggle : action === "minute" ? { kind: "add_time", ms: MINUTE_MS } : () => ({ kind: action, level: clockNow()?.level });
  record(step, { isQuiet: true });
});

onClick("#set-time", async () => {
  const digits = { inputmode: "numeric", pattern: "\\d{1,4}" };
  const [minutes] = timeWords(clockNow()?.left ?? 0).split(":");
  /** @type {{name: string, blinds: string, is_break: boolean, ms: number}[]} */
  const structure = shownView()?.structure ?? [];
  const levels = structure.map(({ name, blinds, is_break }) => (is_break ? name : `${name}: ${blinds}`));
  const fields = [
    listField("Level", "level", ["The one being played", ...levels]),
    textField("Minutes left", "minutes", { ...digits, placeholder: minutes }),
    textField("Seconds", "seconds", { ...digits, placeholder: "00" }),
  ];
  const asked = await askFor("Set the clock", fields, "Set");
  if (!asked) return;
  const level = Number(asked.get("level")) - 1;
  const isTyped = asked.get("minutes") || asked.get("seconds");
  const left = isTyped ? Number(asked.get("minutes") || minutes) * MINUTE_MS + Number(asked.get("seconds")) * 1000 : structure[level]?.ms;
  if (left !== undefined) record({ kind: "set_time", left, ...(level >= 0 && { level, afresh: true }) });
});

onClick("#full-screen", () => {
  wall.hidden = false;
  tick();
  wall.requestFullscreen().catch(() => (wall.hidden = true));
});
onClick("#wall", () => document.exitFullscreen());
document.addEventListener("fullscreenchange", () => (wall.hidden = !document.fullscreenElement));
one("#full-screen").hidden = !document.fullscreenEnabled;
document.addEventListener("visibilitychange", tick);
setInterval(tick, TICK_MS);
