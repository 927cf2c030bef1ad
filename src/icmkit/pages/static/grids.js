// The answer's grids of hands. A phone has no hover, so a tap or an arrow key writes a hand's figures below.

import { make, one, onClick } from "./dom.js";

export const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

function pick(cell) {
  one(".gains > .picked")?.classList.remove("picked");
  one("#picked")?.remove();
  cell.classList.add("picked");
  cell.parentElement.after(make("p", { id: "picked", role: "status" }, cell.title));
  one("#picked").scrollIntoView({ block: "nearest" });
}

onClick(".gains > span", pick);
addEventListener("keydown", (event) => {
  if (!event.target.matches(".gains") || !MOVES[event.key]) return;
  event.preventDefault();
  const cells = [...event.target.children];
  const at = cells.indexOf(one(".picked", event.target));
  pick(at < 0 ? (one("[aria-current]", event.target) ?? cells[0]) : (cells[at + MOVES[event.key]] ?? cells[at]));
});
