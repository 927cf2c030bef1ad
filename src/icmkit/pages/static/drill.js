// The drill: the review's mistakes as questions, one at a time. The server wrote each, with its answers.

import { all, one, onClick } from "./dom.js";
import { note, notes } from "./keeping.js";
import { latest } from "./live.js";

const card = one("#drill");
const box = one("#question");

// `notes.drill` has the `order` of the questions, the one that it is `at`, the play `picked` there,
// and those `missed`. It is for the `reply` with that stamp.
function show() {
  const { drill } = notes;
  card.hidden = !drill;
  one("#results").hidden = Boolean(drill);
  if (!drill) return;
  const { order, at, picked, missed } = drill;
  const isOver = at === order.length;
  one("h2", card).textContent = isOver ? `${at - missed.length} of ${at} right` : `Question ${at + 1} of ${order.length}`;
  box.innerHTML = isOver ? "" : latest.reply.questions[order[at]]; // escaped by the server's templates
  one("#next").hidden = picked === null;
  one("#again").hidden = !isOver || !missed.length;
  if (picked !== null) reveal(picked);
}

function reveal(picked) {
  for (const button of all("[data-play]", box)) {
    Object.assign(button, { disabled: true, ariaPressed: button.dataset.play === picked });
  }
  one(`[data-outcome="${picked}"]`, box).hidden = one(".solution", box).hidden = false;
}

function go(drill) {
  note({ drill });
  show();
}

function goToTop(drill) {
  go(drill);
  const top = drill ? card : one("#answer");
  top.focus({ preventScroll: true });
  top.scrollIntoView();
}

const start = (order) => goToTop({ reply: latest.reply.stamp, order, at: 0, picked: null, missed: [] });

document.addEventListener("answered", () => go(notes.drill?.reply === latest.reply.stamp ? notes.drill : null));
// Its questions are of the last review, which a change puts out of date.
document.addEventListener("changed", () => go(null));

onClick("[data-drill]", ({ dataset }) => start(JSON.parse(dataset.drill)));
onClick("#again", () => start(notes.drill.missed));
onClick("#end-drill", () => goToTop(null));
onClick("#next", () => goToTop({ ...notes.drill, at: notes.drill.at + 1, picked: null }));
onClick("[data-play]", ({ dataset }) => {
  const { order, at, missed } = notes.drill;
  go({ ...notes.drill, picked: dataset.play, missed: "right" in dataset ? missed : [...missed, order[at]] });
  one("#next").focus({ preventScroll: true });
  one("[data-play]", box).scrollIntoView();
});
