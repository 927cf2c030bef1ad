// @ts-check
// What a running clock needs of the device: an alarm that is heard, and a screen that stays on.

const ALARM_HZ = [660, 880, 1320, 660, 880, 1320];
/** @type {AudioContext | undefined} */
let audio;
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;
let isLockLost = false;

export function ring() {
  navigator.vibrate?.([300, 100, 300]);
  if (audio?.state !== "running") return;
  for (const [index, frequency] of ALARM_HZ.entries()) {
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const start = audio.currentTime + index * 0.3;
    tone.connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.25);
  }
}

/**
 * Readies the device, or lets it rest. Returns what the director must do by hand, if anything.
 * @param {boolean} isRunning
 */
export function prepareDevice(isRunning) {
  overrideSilentSwitch(isRunning);
  // The browser lets go of the lock whenever the tab is hidden.
  keepAwake(isRunning && !document.hidden);
  if (!isRunning) return "";
  const needs = [];
  if (audio?.state !== "running") needs.push("Tap anywhere for sound.");
  if (!navigator.wakeLock) needs.push("This browser cannot keep the screen on. Set this screen not to sleep.");
  else if (isLockLost) needs.push("This device refused to keep the screen on. Set this screen not to sleep.");
  return needs.join(" ");
}

/**
 * An iPhone's silent switch mutes Web Audio unless its type is "playback". That type also pauses
 * other apps' music, so it is set only while the clock runs.
 * @param {boolean} isRunning
 */
function overrideSilentSwitch(isRunning) {
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  const type = isRunning ? "playback" : "auto";
  if (audioSession && audioSession.type !== type) audioSession.type = type;
}

/** @param {boolean} isWanted */
function keepAwake(isWanted) {
  if (isWanted) {
    if (navigator.wakeLock) wakeLock ??= requestLock();
  } else {
    wakeLock?.then((lock) => {
      if (!lock) return;
      lock.onrelease = null;
      lock.release();
    });
    wakeLock = null;
  }
}

async function requestLock() {
  const lock = await navigator.wakeLock.request("screen").catch(() => null);
  isLockLost = !lock;
  // A device can take the lock back, as when its battery runs low.
  if (lock) lock.onrelease = () => (isLockLost = true);
  return lock;
}

// A browser plays no sound before a tap or a key, and Safari may grant the lock only after one.
function onGesture() {
  (audio ??= new AudioContext()).resume();
  if (wakeLock && isLockLost) {
    keepAwake(false);
    keepAwake(true);
  }
}
for (const type of ["click", "keydown"]) addEventListener(type, onGesture, { capture: true });
