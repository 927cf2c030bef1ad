// The clock's face and buttons, its sound, and keeping the screen awake.

import { CONTROLS, levelOf, sameLevel, settled, timeWords } from "./clock-time.js";
import { one, onClick } from "./dom.js";
import { read, write } from "./night-store.js";

const TICK_MS = 250;
let levels = [];
let shownLevel, audio, wakeLock;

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
  keepAwake(since !== null);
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

function ring() {
  navigator.vibrate?.([300, 100, 300]);
  if (audio?.state !== "running") return;
  [660, 880, 1320, 660, 880, 1320].forEach((pitch, at) => {
    const [tone, start] = [new OscillatorNode(audio, { frequency: pitch, type: "triangle" }), audio.currentTime + at * 0.3];
    tone.connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.25);
  });
}

// The browser lets go of the lock whenever the tab is hidden, and has none on plain HTTP.
function keepAwake(isRunning) {
  if (isRunning && !wakeLock && !document.hidden && navigator.wakeLock) {
    wakeLock = navigator.wakeLock.request("screen").catch(() => null);
  } else if (wakeLock && (!isRunning || document.hidden)) {
    wakeLock.then((lock) => lock?.release());
    wakeLock = null;
  }
  const needs = [audio?.state !== "running" && "Tap anywhere for sound.", !navigator.wakeLock && "Set this screen not to sleep."];
  put("#device", isRunning ? needs.filter(Boolean).join(" ") : "");
}

// A browser plays no sound before a tap or a key.
for (const type of ["click", "keydown"]) addEventListener(type, () => (audio ??= new AudioContext()).resume(), { capture: true });
onClick("[data-clock]", (button) => control(button.dataset.clock));
onClick("#full-screen", () => (document.fullscreenElement ? document.exitFullscreen() : one("#clock").requestFullscreen()));
one("#full-screen").hidden = !document.fullscreenEnabled;
document.addEventListener("visibilitychange", tick);
setInterval(tick, TICK_MS);
