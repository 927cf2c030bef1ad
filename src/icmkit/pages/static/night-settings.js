// @ts-check
// The night's form. What is typed becomes one step once the typing pauses, so that the log has no line for each key.

import { all, clearNotes, one, toast } from "./dom.js";
import { form, inPageWords, showError } from "./form.js";
import { inTurn, onView, shownView, take } from "./night-screen.js";
import { read } from "./night-store.js";
import { games } from "./state.js";

const PAUSE_MS = 700;
/** @type {HTMLInputElement[]} */
const controls = all("[name]", form);
export const usual = Object.fromEntries(controls.map((control) => [control.name, control.type === "checkbox" ? "" : (control.defaultValue ?? "")]));
/** @type {Map<string, string>} What has been typed, and is not yet in the night. A refused value stays here. */
const typed = new Map();
/** @type {(() => void) | null} Ends the wait for more typing. */
let endPause = null;
let timer = 0;

export const settingsNow = () => shownView()?.settings ?? read().settings;

function fill() {
  const [settings, fixed] = [settingsNow(), shownView()?.fixed_settings ?? []];
  for (const control of controls) {
    // A list and a tick box cannot be made read-only.
    control[control.type === "text" ? "readOnly" : "disabled"] = fixed.includes(control.name);
    if (typed.has(control.name)) continue;
    const text = settings[control.name] ?? "";
    if (control.type === "checkbox") control.checked = Boolean(text) && text !== "false";
    else if (control.value !== text) control.value = control.name === "bounty_kind" ? text.toLowerCase().replace("fixed", "") : text;
  }
  one("#pool-fixed").hidden = !fixed.length;
}

/** Shows the settings of a night that has just been opened. */
export function resetForm() {
  typed.clear();
  one("#unsaved").hidden = true;
  clearNotes(".error.live");
  fill();
}

async function send() {
  const settings = Object.fromEntries([...typed].filter(([name, text]) => text !== (settingsNow()[name] ?? "")));
  const sent = new Map(typed);
  const outcome = Object.keys(settings).length ? await take({ kind: "settings", settings }) : {};
  if (outcome.message) {
    if (!showError(outcome)) toast(`Not changed. ${inPageWords(outcome)}`);
  } else {
    clearNotes(".error.live");
    for (const [name, text] of sent) if (typed.get(name) === text) typed.delete(name);
  }
  one("#unsaved").hidden = !outcome.message;
}

form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
form.addEventListener("input", (/** @type {{target: HTMLInputElement}} */ { target }) => {
  typed.set(target.name, target.type === "checkbox" && !target.checked ? "" : target.value);
  clearTimeout(timer);
  timer = setTimeout(() => endPause?.(), PAUSE_MS);
  if (endPause) return;
  const key = games.key();
  const paused = new Promise((resolve) => {
    endPause = () => {
      endPause = null;
      resolve(null);
    };
  });
  // The step takes its place in the queue now, so that a later tap finds the new settings.
  inTurn(async () => paused.then(() => (key === games.key() ? send() : undefined)));
});
form.addEventListener("focusout", () => endPause?.());
onView(fill);
