// @ts-check
// Turns a night's public view into the words on the screens. No other script reads that view's fields.

import { levelOf, timeWords } from "./clock-time.js";

/** @typedef {[string, string]} Pair */
/** @typedef {{ name: string, blinds: string, more: string, is_break: boolean, ms: number, big_blind: number }} Level */
/**
 * Amounts and places are text that is ready to show.
 * @typedef {object} PublicView
 * @property {string} title
 * @property {boolean} is_over
 * @property {boolean} hand_for_hand
 * @property {{ level: number, left: number | null, since: number | null }} clock
 * @property {Level[]} levels
 * @property {number | null} average_stack
 * @property {string} pool
 * @property {Pair[]} prizes
 * @property {Pair[]} agreed
 * @property {{ name: string, table: number, seat: number, at: number }[]} moves
 * @property {{ name: string, place: string | null, amount: string | null, table: number | null, seat: number | null }[]} players In order of place.
 */
/** @typedef {ReturnType<typeof momentOf>} Moment */

const MOVE_SHOWN_MS = 180_000;

/** @param {{ table: number | null, seat: number | null }} place */
const seatWords = ({ table, seat }) => (table ? `Table ${table}, seat ${seat}` : "Playing");

/**
 * @param {PublicView} view
 * @returns {Pair[]}
 */
export const standingsOf = (view) => view.players.map((player) => [player.name, player.place ? [player.place, player.amount].filter(Boolean).join(" · ") : seatWords(player)]);

/**
 * @param {PublicView} view
 * @param {number} now
 */
export function momentOf(view, now) {
  const { clock, levels } = view;
  let { level } = clock;
  let left = (clock.left ?? levelOf(level, levels).ms) - (clock.since === null ? 0 : Math.max(now - clock.since, 0));
  while (left <= 0 && level < levels.length - 1) left += levels[++level].ms;
  left = Math.max(left, 0);
  /** @type {Level} */
  const playing = levelOf(level, levels);
  const later = levels.slice(level + 1);
  const next = later.find(({ is_break }) => !is_break);
  const bigBlind = (playing.is_break ? next : playing)?.big_blind;
  const toBreak = later.findIndex(({ is_break }) => is_break);
  const isPaused = clock.since === null && (level > 0 || clock.left !== null);
  const banners = [isPaused && "Paused", clock.since === null && !isPaused && "Not started", view.hand_for_hand && "Hand for hand"];

  /** @type {Pair[]} */
  const facts = [];
  if (!view.is_over) {
    facts.push(["Players left", `${view.players.filter(({ place }) => !place).length} of ${view.players.length}`]);
    if (view.average_stack && bigBlind) facts.push(["Average stack", `${Math.round((10 * view.average_stack) / bigBlind) / 10} BB`]);
    if (toBreak >= 0 && !playing.is_break) facts.push(["Next break in", timeWords(later.slice(0, toBreak).reduce((sum, { ms }) => sum + ms, left))]);
  }
  facts.push(["Prize pool", view.pool]);
  const ending = view.agreed.length ? { level: "The night ended in a deal" } : { level: "Winner", winner: view.players[0]?.name ?? "" };
  const inPlay = {
    banner: banners.filter(Boolean).join(" · "),
    level: playing.is_break ? "" : playing.name,
    time: timeWords(left),
    blinds: playing.blinds,
    ante: playing.more,
    next: next ? `Next: ${[next.blinds, next.more].filter(Boolean).join(" · ")}` : "This is the last level",
  };
  const moves = view.is_over ? [] : view.moves.filter(({ at }) => now - at < MOVE_SHOWN_MS);
  return {
    title: view.title || "Poker night",
    phase: view.is_over ? "over" : isPaused ? "paused" : playing.is_break ? "break" : "play",
    lines: view.is_over ? ending : inPlay,
    facts,
    prizesTitle: "Prizes",
    prizes: view.agreed.length ? [] : view.prizes,
    agreed: view.agreed,
    moves: moves.map((move) => /** @type {Pair} */ ([move.name, seatWords(move)])),
  };
}
