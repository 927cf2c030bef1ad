// Each line of a paste, beside what was made of it.

import { make, one, onClick } from "./dom.js";

function choice(line, counts) {
  const words = counts ? "Count" : "Leave out";
  const data = { "data-line": line.number, "data-counts": counts, ...(line.is_prize && { "data-prize": "" }) };
  return make("button", { type: "button", class: "quiet", "aria-label": `${words}: line ${line.number}`, ...data }, words);
}

function row(line) {
  const buttons = [];
  if (!line.counted && line.can_count) buttons.push(choice(line, true));
  if (line.counted || line.doubtful) buttons.push(choice(line, false));
  const kind = line.doubtful ? "doubtful" : line.counted ? "" : "left-out";
  const words = make("div", {}, make("q", { "data-number": line.number }, line.text), make("span", {}, line.reading));
  return make("li", { class: kind}, words, ...buttons);
}

export function drawAccount(lines) {
  one("#account").hidden = !lines.length;
  one("#account ol").replaceChildren(...lines.map(row));
}

onClick("#account header button", () => drawAccount([]));
