// @ts-check
// Makes a double tap one step. Rows move after a tap, so the second may land on another player's button.

const DOUBLE_TAP_MS = 400;
const NEAR_PIXELS = 30;
const STEPS = `[data-remove], [data-clear], [data-back], [data-line], [data-event], [data-step], #draw, #share-night, #enter button,
  [data-clock]:not([data-clock="minute"]), #agree-save, #drop-save, #end-night, #new-night, #use-ladder, dialog:not(#deck) button`;

/** @type {MouseEvent | null} */
let first = null;
let isFinger = false;

addEventListener("pointerdown", ({ pointerType }) => (isFinger = pointerType === "touch"), { capture: true });
addEventListener(
  "click",
  (event) => {
    // A key press has no `detail`. A mouse counts its clicks there, but not every phone counts its taps.
    const mayBeSecond = event.detail > 1 || (event.detail === 1 && isFinger);
    const isSoon = first && event.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
    const isNear = first && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < NEAR_PIXELS;
    if (mayBeSecond && isSoon && isNear) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      first = event.target instanceof Element && event.target.closest(STEPS) ? event : null;
    }
  },
  { capture: true },
);
