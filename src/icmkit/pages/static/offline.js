// @ts-check
// On the static site: shows the engine loading, and has the site saved for use with no network.

import { events, load, loading } from "./engine.js";

const [IDLE_MS, AGAIN_MS] = [5000, 10_000];
const WORDS = {
  saved: "Saved on this device. Works with no network.",
  saving: "Saving for use with no network…",
  unsaved: "Not saved on this device, so it needs the network.",
};
const UPDATE = "An update starts once every icmkit tab is closed.";
const box = /** @type {HTMLElement} */ (document.querySelector("#engine"));
const bar = /** @type {HTMLProgressElement} */ (box.querySelector("progress"));
const note = /** @type {HTMLElement} */ (document.querySelector("#saved"));
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** @type {number | undefined} */
let again;

events.addEventListener("change", () => {
  const share = loading();
  box.hidden = share === null;
  // Once all is downloaded, Python still has to start, and that has no measure.
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value");
});

/** @param {keyof typeof WORDS} state */
function show(state) {
  note.dataset.state = state;
  note.textContent = registration?.active && registration.waiting ? `${WORDS[state]} ${UPDATE}` : WORDS[state];
  // A weak signal comes back without the browser ever having said that it was gone.
  clearTimeout(again);
  if (state !== "saved" && navigator.serviceWorker) again = setTimeout(save, AGAIN_MS);
}

// Only the active worker can say "saved", and it looks at its cache first.
function check() {
  const { active, installing, waiting } = registration ?? {};
  (installing ?? waiting)?.addEventListener("statechange", check);
  if (active) active.postMessage("check");
  else show(installing || waiting ? "saving" : "unsaved");
}

async function save() {
  try {
    registration = await navigator.serviceWorker.register(new URL("../service-worker.js", import.meta.url));
  } catch {
    // With no network, the worker from an earlier visit may still be there.
    registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  }
  registration?.addEventListener("updatefound", check);
  check();
}

// The first figures come first. A page that asks for none is saved all the same.
const idle = setInterval(() => loading() === null && startSaving(), IDLE_MS);
function startSaving() {
  clearInterval(idle);
  events.removeEventListener("answered", startSaving);
  navigator.serviceWorker?.addEventListener("message", (event) => show(event.data));
  addEventListener("online", save);
  // A phone can keep a page open for weeks, and empty its cache meanwhile.
  document.addEventListener("visibilitychange", () => document.hidden || save());
  save();
}
events.addEventListener("answered", startSaving);
load();
