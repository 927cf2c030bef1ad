// The review's page. It keeps its files and last replies, so that a visit to the solver costs no new review.

import "./drill.js";
import { one, onClick, toast } from "./dom.js";
import { addFiles, files, pasted, showFiles } from "./dropping.js";
import { changed, remember } from "./form.js";
import { keep, kept, note, notes } from "./keeping.js";
import { latest } from "./live.js";
import { fieldsOf } from "./state.js";
import { addTyped } from "./tournaments.js";

const MOST_REPLIES = 4;
const raises = one("#raises");
let replies = new Map();
let keptFiles; // the signature of those in the browser's storage
let isKept = false;

const filesSignature = () => JSON.stringify([[...files].map(([key, file]) => [key, "base64" in file]), pasted.value]);

// All that a reply depends on.
function signature() {
  const typed = Object.entries(fieldsOf("review.")).filter(([, value]) => value);
  return JSON.stringify([typed.sort(), notes.typedFor ?? null, filesSignature()]);
}

async function restore() {
  const [old, answers] = await Promise.all([kept("files"), kept("replies")]);
  if (!old || files.size || pasted.value) return;
  for (const [key, file] of old.files) files.set(key, file);
  pasted.value = old.pasted;
  pasted.closest("details").open = Boolean(old.pasted);
  replies = answers ?? replies;
  keptFiles = filesSignature();
  showFiles();
  // The browser tried this before the review was drawn.
  document.addEventListener("answered", () => scrollTo(0, notes.scroll ?? 0), { once: true });
}

async function save() {
  isKept = false;
  const now = filesSignature();
  const saving = [now === keptFiles || keep("files", { files, pasted: pasted.value }), keep("replies", replies)];
  isKept = (await Promise.all(saving)).every(Boolean);
  keptFiles = isKept ? now : null;
}

const restored = restore();

latest.amend = async (asked) => {
  await restored;
  addFiles(asked);
  addTyped(asked);
};
latest.recall = () => replies.get(signature());

document.addEventListener("replied", ({ detail: reply }) => {
  if (reply.html) {
    reply.stamp ??= Date.now();
    replies.delete(signature());
    replies = new Map([...replies.set(signature(), reply)].slice(-MOST_REPLIES));
  }
  save();
});
addEventListener("pagehide", () => note({ scroll: scrollY }));

// Where the browser keeps nothing, leaving this page would lose the review.
onClick("[data-hand]", (link) => (link.target = isKept ? "" : "_blank"));

function setRaises(isOn) {
  raises.checked = isOn;
  remember(raises);
}

onClick("#with-raises", () => {
  setRaises(true);
  changed();
});
document.addEventListener("cancelled", () => {
  if (!raises.checked) return;
  setRaises(false);
  changed();
  toast("Cancelled. This is the review without raises.");
});
document.addEventListener("forgotten", () => {
  replies.clear();
  setRaises(false);
});
