// @ts-check
// Picking cards from a deck. It only writes into the fields that hold cards, so typing there works as well.

import { all, make, one, onClick } from "./dom.js";

const FIELDS = '#form :is([name="hand"], [name="board"], [name="dead"], [data-rows="ranges"] input)';
/** @type {Record<string, number>} How many cards a field takes, if it is not a hand. */
const MOST = { board: 5, dead: 52 };
/** @type {Record<string, string>} */
const SIGNS = { s: "♠", h: "♥", d: "♦", c: "♣" };
/** @type {Record<string, number>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

/** @type {HTMLDialogElement} */
const deck = one("#deck");
/** @type {HTMLButtonElement[]} */
const buttons = all(".suit button", deck);
/** @type {HTMLInputElement} The field that the deck is open for. */
let field;

/**
 * The cards in a field, like ["Ah", "Kh"]. A range has none.
 * @param {HTMLInputElement} input
 */
function cardsIn({ value }) {
  const text = value.replace(/[\s,]/g, "").replaceAll("10", "T").replace(/[♠♥♦♣]/g, (sign) => "shdc"["♠♥♦♣".indexOf(sign)]);
  if (!/^([2-9TJQKA][shdc])+$/i.test(text)) return [];
  return (text.match(/../g) ?? []).map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
}

/** @param {HTMLInputElement} input */
const nameOf = (input) => input.labels?.[0]?.textContent ?? input.getAttribute("aria-label");

/** Puts a button beside each field, which shows its cards and opens the deck. */
function drawPickers() {
  for (const input of all(FIELDS)) {
    if (!input.nextElementSibling?.matches(".picker")) input.after(make("button", { type: "button", class: "picker", "aria-haspopup": "dialog" }));
    const [picker, cards] = [input.nextElementSibling, cardsIn(input).slice(0, 5)];
    // Drawing it again between a press and its release would lose the click.
    if (picker.dataset.cards === cards.join("")) continue;
    picker.dataset.cards = cards.join("");
    const faces = cards.map(([rank, suit]) => make("b", { class: `suit-${suit}` }, rank + SIGNS[suit]));
    const shown = make("span", { class: "cards", "aria-hidden": "true" }, ...(faces.length ? faces : [make("i"), make("i")]));
    picker.replaceChildren(shown, make("span", { class: "unseen" }, `Pick cards for ${nameOf(input)}`));
  }
}

function drawDeck() {
  const own = cardsIn(field);
  const others = all(`${FIELDS}, #form textarea[name="range"]`).filter((input) => input !== field && !input.matches(":disabled"));
  // More than two cards in an opponent's field are a range of several hands, which holds none for sure.
  const used = others.flatMap((input) => (input.name in MOST || cardsIn(input).length <= 2 ? cardsIn(input) : []));
  for (const button of buttons) {
    button.setAttribute("aria-pressed", String(own.includes(button.value)));
    button.disabled = used.includes(button.value) && !own.includes(button.value);
  }
}

/** @param {HTMLButtonElement | undefined} chosen The one card that the Tab key stops at. */
function focusCard(chosen) {
  if (!chosen) return;
  for (const button of buttons) button.tabIndex = button === chosen ? 0 : -1;
  chosen.focus();
}

/** @param {string[]} cards */
function write(cards) {
  field.value = cards.join(field.name in MOST ? " " : "");
  field.dispatchEvent(new Event("input", { bubbles: true }));
  drawDeck();
}

onClick(".picker", (/** @type {HTMLElement} */ picker) => {
  field = /** @type {HTMLInputElement} */ (picker.previousElementSibling);
  one("#deck-title").textContent = `Pick cards for ${nameOf(field)}`;
  drawDeck();
  picker.focus(); // Safari does not focus a tapped button, and the dialog returns to what had the focus.
  deck.showModal();
  focusCard(buttons.find(({ value }) => value === cardsIn(field)[0]) ?? buttons.find(({ disabled }) => !disabled));
});
onClick("#deck .suit button", (/** @type {HTMLButtonElement} */ button) => {
  const [own, most] = [cardsIn(field), MOST[field.name] ?? 2];
  focusCard(button);
  if (own.includes(button.value)) return write(own.filter((card) => card !== button.value));
  // A pick for a full hand starts a new hand. For a full board it takes the river's place.
  const kept = own.length < most ? own : most === 2 ? [] : own.slice(0, most - 1);
  write([...kept, button.value]);
  if (kept.length + 1 === most) deck.close();
});
onClick("#deck-clear", () => write([]));
onClick("#deck-done", () => deck.close());
deck.addEventListener("keydown", (event) => {
  const step = MOVES[event.key];
  let at = buttons.findIndex((button) => button === event.target);
  if (!step || at < 0) return;
  event.preventDefault();
  do at += step;
  while (buttons[at]?.disabled);
  focusCard(buttons[at]);
});

for (const type of ["filled", "input"]) document.addEventListener(type, drawPickers);
for (const rows of all('[data-rows="ranges"]')) new MutationObserver(drawPickers).observe(rows, { childList: true });
