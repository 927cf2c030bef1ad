// @ts-check
// What belongs to a player stays with that player when the rows change. Players are told apart by their ids.

import { blankPlayer } from "./link.js";

/** @typedef {import("./link.js").Player} Player */
/** @typedef {import("./link.js").Table} Table */

/** The fields that name seats by number, as the form and a link show them. */
export const SEATED = /^call\.(hero|against)|^deal\.button|^pushfold\.(seat|facing|fix)|^preflop\.(line|fix)|^bounties$/;

/** @type {("lock" | "skill")[]} What stays with a player through a new count. */
const OWN = ["lock", "skill"];

/** @param {Player} player */
export const isBlank = (player) => !(player.name + player.stack).trim();
/** @type {(player: Player, row: number) => string} */
export const nameOf = (player, row) => player.name.trim() || `Player ${row + 1}`;
/** @param {string} name */
export const keyOf = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();
/** @param {string} text */
const linesOf = (text) => text.split("\n").filter((line) => line.trim());

/** @type {(old: Player[], players: Player[]) => number[]} Each old player's new row, or -1. */
function rowsOf(old, players) {
  const rows = new Map(players.map(({ id }, row) => [id, row]));
  return old.map(({ id }) => rows.get(id) ?? -1);
}

/**
 * A list of bounties has one for each player. A newcomer's is a question mark, which the page then asks about.
 * @param {string} text
 * @param {Player[]} old
 * @param {Player[]} players
 */
function movedBounties(text, old, players) {
  const count = old.filter((player) => !isBlank(player)).length;
  const heads = [/[,;/]?\s+/, /[;/]/, /,/].map((mark) => text.trim().split(mark)).find((parts) => parts.length === count);
  // In 1,500 the comma is no separator.
  if (!heads || count < 2 || /^\D*\d{1,3},\d{3}(\.\d*)?\D*$/.test(text)) return text;
  const oldRows = rowsOf(players, old);
  return players.flatMap((player, row) => (isBlank(player) ? [] : [heads[oldRows[row]] ?? "?"])).join(" ");
}

/**
 * The table with these players, and every seat number moved to follow its player.
 * @template {Table} T
 * @param {T} table
 * @param {Player[]} players
 * @returns {T}
 */
export function withPlayers(table, players) {
  const [rows, fields] = [rowsOf(table.players, players), { ...table.fields }];
  /** @param {string} seats */
  const moved = (seats) => seats.replace(/\b\d+\b/g, (seat) => String((rows[Number(seat) - 1] ?? -1) + 1));
  /** @param {string} seats */
  const isGone = (seats) => /\b0\b/.test(moved(seats));
  const seated = rows.filter((_, row) => !isBlank(table.players[row]));
  const isSameOrder = seated.every((row, at) => row > (seated[at - 1] ?? -1));
  for (const [key, value] of Object.entries(fields)) {
    if (!SEATED.test(key)) continue;
    if (key === "bounties") {
      fields[key] = movedBounties(value, table.players, players);
    } else if (key === "preflop.line" || key === "preflop.fix") {
      // A line of play names no seats, and so holds only while the order does.
      if (!isSameOrder) delete fields[key];
    } else if (key === "pushfold.fix") {
      const lines = linesOf(value).map((line) => line.split(/(?==)/));
      fields[key] = lines.flatMap(([seats, ...range]) => (isGone(seats) ? [] : [moved(seats) + range.join("")])).join("\n");
    } else if (!isGone(value)) {
      fields[key] = moved(value);
    } else if (key === "deal.button") {
      // The choice passes to the nearest player before, so that the same two are next to post.
      const before = [...rows.slice(Number(value)), ...rows.slice(0, Number(value))].findLast((row) => row >= 0);
      fields[key] = before === undefined ? "" : String(before + 1);
    } else if (key.startsWith("call.")) {
      fields[key] = ""; // Nobody else steps in for a player in the call.
    } else {
      delete fields[key];
    }
  }
  return { ...table, players, fields };
}

/**
 * Words for what a change of players took away, to follow a sentence. Empty if there is nothing to say.
 * @param {Table} before
 * @param {Table} after
 */
export function lossWords(before, after) {
  const rows = rowsOf(before.players, after.players);
  const lost = before.players.flatMap((player, row) =>
    OWN.filter((column) => rows[row] < 0 && player[column].trim()).map((column) => `${nameOf(player, row)}'s ${column}`),
  );
  /** @param {Table} table */
  const fixed = ({ fields }) => linesOf(`${fields["pushfold.fix"] ?? ""}\n${fields["preflop.fix"] ?? ""}`).length;
  if (fixed(after) < fixed(before)) lost.push("a fixed range");
  const stayed = rows.filter((row) => row >= 0);
  const looksAhead = after.fields["look_ahead"] || after.fields["deal.look_ahead"];
  const isReseated = looksAhead && stayed.some((row, at) => row < stayed[at - 1]);
  const taken = lost.length ? ` That took away ${new Intl.ListFormat("en").format(new Set(lost))}.` : "";
  return taken + (isReseated ? " They are in a new order, which the look-ahead takes as how they sit." : "");
}

/**
 * A player for each new count. One who is at the table already keeps their id, lock and skill. Players are
 * found by name. Counts without names go to the same seats, if nobody is named and there are as many.
 * @param {Player[]} players
 * @param {string[]} stacks
 * @param {string[] | null} [names]
 * @returns {Player[]}
 */
export function counted(players, stacks, names) {
  const old = players.filter((player) => !isBlank(player));
  const isBySeat = !names && old.length === stacks.length && !old.some(({ name }) => name.trim());
  /** @type {Map<string, Player | null>} A name that two players share finds neither. */
  const byName = new Map();
  for (const player of old) byName.set(keyOf(player.name), byName.has(keyOf(player.name)) ? null : player);
  const seen = new Set([""]);
  for (const key of (names ?? []).map(keyOf)) {
    if (seen.has(key)) byName.delete(key);
    seen.add(key);
  }
  return stacks.map((stack, row) => {
    const known = isBySeat ? old[row] : names && byName.get(keyOf(names[row]));
    return { ...(known ?? blankPlayer()), name: names?.[row] ?? "", stack, invested: "" };
  });
}
