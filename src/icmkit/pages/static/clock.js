// The clock's face and buttons.

import { CONTROLS, levelOf, sameLevel, settled, timeWords } from "./clock-time.js";
import { prepareDevice, ring } from "./device.js";
import { one, onClick } from "./dom.js";
import { read, write } from "./night-store.js";

const TICK_MS = 250;
let levels = [];
let shownLevel;

function put(selector, text) {
  if (one(selector).textContent !== text) one(selector).textContent = text;
}

export function tick() {
  if (!levels.length) return;
  const stored = read().clock;
  const { level, left, since } = settled(stored, levels);
  const [now, next] = [levelOf(level, levels), levels[level + 1]];
  const isNew = since === null && !level && stored.left === null;
  put("#level", since === null && !isNew ? `${now.name} · paused` : now.name);
  put("#time", timeWords(left));
  put("#blinds-now", now.blinds);
  put("#blinds-more", now.more);
  put("#next", next ? `Next: ${[next.blinds, next.more].filter(Boolean).join(" · ")}` : "This is the last level");
  put("#toggle", isNew ? "Start" : since === null ? "Resume" : "Pause");
  if (level > shownLevel && since !== null) ring();
  shownLevel = level;
  put("#device", prepareDevice(since !== null));
}

// The time so far was counted by the old levels, so it is settled before they change.
export function setLevels(fresh, { isSameNight }) {
  const night = read();
  const hasBegun = night.clock.since !== null || night.clock.left !== null;
  if (isSameNight && hasBegun && levels.length && JSON.stringify(fresh) !== JSON.stringify(levels)) {
    const clock = settled(night.clock, levels);
    write({ ...night, clock: { ...clock, level: sameLevel(clock.level, levels, fresh) } });
  }
  if (!isSameNight) shownLevel = undefined;
  levels = fresh;
  tick();
}

function control(action) {
  if (!levels.length) return;
  const night = read();
  write({ ...night, clock: CONTROLS[action](settled(night.clock, levels), levels) });
  tick();
}

export const pause = () => read().clock.since === null || control("toggle");

onClick("[data-clock]", (button) => control(button.dataset.clock));
onClick("#full-screen", () => (document.fullscreenElement ? document.exitFullscreen() : one("#clock").requestFullscreen()));
one("#full-screen").hidden = !document.fullscreenEnabled;
document.addEventListener("visibilitychange", tick);
setInterval(tick, TICK_MS);
