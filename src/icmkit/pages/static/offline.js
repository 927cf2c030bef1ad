// On the static site: shows the engine loading, and has the site saved for use with no network.

import { events, load, loading } from "./engine.js";

const [IDLE_MS, AGAIN_MS] = [5000, 10_000];
const box = document.querySelector("#engine");
const note = document.querySelector("#saved");

events.addEventListener("change", () => {
  const share = loading();
  box.hidden = share === null;
  // Once all is downloaded, Python still has to start, and that has no measure.
  if (share < 1) box.querySelector("progress").value = share;
  else box.querySelector("progress").removeAttribute("value");
});

function show(state, text) {
  note.dataset.state = state;
  note.textContent = text;
}

let again;

async function save() {
  clearTimeout(again);
  // A weak signal comes back without the browser ever having said that it was gone.
  const unsaved = () => {
    show("unsaved", "Not saved on this device, so it needs the network.");
    clearTimeout(again);
    if (navigator.serviceWorker) again = setTimeout(save, AGAIN_MS);
  };
  try {
    const registration = await navigator.serviceWorker.register(new URL("../service-worker.js", import.meta.url));
    const update = () => {
      const { active, installing, waiting } = registration;
      installing?.addEventListener("statechange", update);
      if (active && waiting) show("saved", "Works with no network. An update starts once every icmkit tab is closed.");
      else if (active) show("saved", "Saved on this device. Works with no network.");
      else if (installing || waiting) show("saving", "Saving for use with no network…");
      else unsaved();
    };
    registration.addEventListener("updatefound", update);
    update();
  } catch {
    if (navigator.serviceWorker?.controller) show("saved", "Saved on this device. Works with no network.");
    else unsaved();
  }
}

// The first figures come first. A page that asks for none is saved all the same.
const idle = setInterval(() => loading() === null && saveOnce(), IDLE_MS);
function saveOnce() {
  clearInterval(idle);
  events.removeEventListener("answered", saveOnce);
  addEventListener("online", save);
  save();
}
events.addEventListener("answered", saveOnce);
load();
