// A 13 x 13 grid that paints a range. The text field holds the range; the server reads and tidies it.

import { all, one } from "./dom.js";
import { MOVES } from "./grids.js";
import { ask } from "./server.js";

const DRAG_PIXELS = 10;

export function painter(box) {
  const field = one("textarea", box);
  const grid = one(".painter", box);
  const cells = all("button", grid);
  let weights = {};
  let brush = null;
  let turn = 0;
  let touch = null; // a finger that has not yet shown whether it paints or scrolls
  let isRead = false;

  function draw(cell) {
    const weight = weights[cell.textContent] ?? 0;
    cell.setAttribute("aria-pressed", weight === 1 ? "true" : weight ? "mixed" : "false");
  }

  async function read(tidy) {
    const mine = ++turn;
    const reply = await ask("range", { range: field.value });
    if (mine !== turn) return;
    one("output", box).textContent = reply.share ?? "";
    isRead = !reply.unreachable;
    if (reply.message) return;
    weights = reply.frequency;
    cells.forEach(draw);
    if (!tidy) return;
    field.value = reply.range;
    announce();
  }

  const announce = () => field.dispatchEvent(new Event("input", { bubbles: true }));

  function paint(cell) {
    const hand = cell?.textContent;
    if (!cells.includes(cell) || weights[hand] === brush) return;
    turn++;
    weights[hand] = brush;
    draw(cell);
    // A later part overrides an earlier one, so suits and weights elsewhere in the range are kept.
    field.value += ` ${hand}:${brush}`;
  }

  function start(cell) {
    brush = weights[cell.textContent] === 1 ? 0 : 1;
    paint(cell);
  }

  function finish() {
    if (brush !== null) {
      announce();
      read(true);
    }
    brush = touch = null;
  }

  grid.addEventListener("pointerdown", (event) => {
    if (!cells.includes(event.target)) return;
    if (event.pointerType === "touch") touch = event;
    else start(event.target);
  });
  grid.addEventListener("pointermove", (event) => {
    const [across, down] = ["clientX", "clientY"].map((axis) => Math.abs(event[axis] - touch?.[axis]));
    if (brush === null && across > DRAG_PIXELS && across > 2 * down) start(touch.target);
    if (brush !== null) paint(document.elementFromPoint(event.clientX, event.clientY));
  });
  addEventListener("pointerup", (event) => {
    if (touch && brush === null && Math.abs(event.clientY - touch.clientY) < DRAG_PIXELS) start(touch.target);
    finish();
  });
  addEventListener("pointercancel", finish);
  grid.addEventListener("click", (event) => {
    if (event.detail || !cells.includes(event.target)) return; // only a key press has no detail
    start(event.target);
    finish();
  });
  grid.addEventListener("keydown", (event) => {
    const next = cells[cells.indexOf(event.target) + MOVES[event.key]];
    if (!next) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });
  field.addEventListener("input", (event) => event.isTrusted && read(false));
  field.addEventListener("reread", () => read(false));
  document.addEventListener("filled", () => read(false));
  document.addEventListener("answered", () => isRead || read(false));
}
