// @ts-check
// Turns a night's public view into the words on the screens.

import { timeWords } from "./clock-time.js";

/** @typedef {[string, string]} Pair */
/** @typedef {{ name: string, blinds: string, more: string | null, is_break: boolean, ms: number, closed?: string[], to_break: number | null, average: string | null }} Level */
/** @typedef {{ name: string, table: number | null, seat: number | null }} Seated */
/** @typedef {Seated & { place: string | null, is_playing: boolean, prize: string | null, bounties: string | null, total: string | null }} Standing */
/**
 * The parts that the screens use. director/nights/steps.py describes them.
 * @typedef {object} PublicView
 * @property {string | null} title
 * @property {boolean} is_over
 * @property {{ state: string, levels: Level[], level: number, left: number, since: number | null }} clock
 * @property {string} players
 * @property {string | null} pool
 * @property {{ place: string, amount: string }[]} prizes
 * @property {{ at: number, seats: Seated[] }[]} moves
 * @property {{ is_on: boolean, is_due: boolean, words: string } | null} hand_for_hand
 * @property {Standing[]} standings
 * @property {{ words: string, is_deal: boolean, winner: string | null, reserve: string | null, amounts: Standing[] } | null} result
 */
/** @typedef {ReturnType<typeof momentOf>} Moment */

const MOVE_SHOWN_MS = 180_000;

/** @param {Seated} player */
const seatWords = ({ table, seat }) => (table ? `Table ${table}, seat ${seat}` : "Playing");

/** @param {number} ms */
function longTimeWords(ms) {
  const minutes = Math.floor(ms / 60_000);
  return minutes < 60 ? timeWords(ms) : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {(string | null | false | undefined)[]} parts */
const joined = (parts) => parts.filter(Boolean).join(" · ");

/**
 * @param {PublicView} view
 * @returns {Pair[]}
 */
export const standingsOf = ({ standings, is_over }) =>
  standings.map((player) => [player.name, player.is_playing && !is_over ? seatWords(player) : joined([player.place, player.total])]);

/**
 * What the screens say at the time `now`.
 * @param {PublicView} view
 * @param {number} now
 */
export function momentOf(view, now) {
  const { clock, result } = view;
  const { playing, next, left } = position(clock, now);
  /** @type {[string, string | null][]} */
  const factsInPlay = [
    ["Players left", view.players],
    ["Average in big blinds", playing.average],
    ["Next break in", playing.is_break || playing.to_break === null ? null : longTimeWords(left + playing.to_break)],
  ];
  const facts = [...(view.is_over ? [] : factsInPlay), ["Left for the winner", result?.reserve], ["Prize pool", view.pool]].filter(([, value]) => value);
  const ending = result?.winner ? { level: "Winner", winner: result.winner } : { level: "The night ended in a deal" };
  const inPlay = {
    banner: joined([clock.state === "paused" && "Paused", clock.state === "new" && "Not started", view.hand_for_hand?.is_on && "Hand for hand"]),
    level: playing.is_break ? "" : playing.name,
    time: timeWords(left),
    blinds: playing.blinds,
    ante: playing.more ?? "",
    next: next ? `Next: ${joined([next.blinds, next.more])}` : "This is the last level",
  };
  // A deal's amounts replace the prizes, which are then no longer what anyone is paid.
  const agreed = result?.is_deal ? result.amounts : [];
  return {
    title: view.title || "Poker night",
    phase: view.is_over ? "over" : clock.state === "paused" ? "paused" : playing.is_break ? "break" : "play",
    lines: view.is_over ? ending : inPlay,
    facts: /** @type {Pair[]} */ (facts),
    prizesTitle: "Prizes",
    prizes: /** @type {Pair[]} */ (agreed.length ? [] : view.prizes.map(({ place, amount }) => [place, amount])),
    agreedTitle: agreed[0]?.bounties ? "Agreed, with bounties" : "Agreed amounts",
    agreed: /** @type {Pair[]} */ (agreed.map(({ name, total }) => [name, total ?? ""])),
    moves: view.is_over ? [] : recentMoves(view, now),
  };
}

/**
 * The level being played, the time left of it, and the next level that has blinds.
 * @param {PublicView["clock"]} clock
 * @param {number} now
 */
export function position({ levels, level, left, since }, now) {
  if (since !== null) left -= Math.max(now - since, 0);
  while (left <= 0 && level < levels.length - 1) left += levels[++level].ms;
  return { level, playing: levels[level], next: levels.slice(level + 1).find(({ is_break }) => !is_break), left: Math.max(left, 0) };
}

/**
 * A player who has moved twice is shown once, at the later seat. The first draw stays until the clock starts.
 * @param {PublicView} view
 * @param {number} now
 * @returns {Pair[]}
 */
function recentMoves({ moves, clock }, now) {
  const seats = moves.filter(({ at }) => clock.state === "new" || now - at < MOVE_SHOWN_MS).flatMap((move) => move.seats);
  return seats.filter(({ name }, at) => seats.findIndex((other) => other.name === name) === at).map((seat) => [seat.name, seatWords(seat)]);
}
