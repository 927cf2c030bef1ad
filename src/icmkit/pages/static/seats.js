// What belongs to a player stays with that player when the rows change.

import { blankPlayer, state } from "./state.js";

// The fields that name seats by number.
export const SEATED = /^call\.(hero|against)|^deal\.button|^pushfold\.(seat|facing|fix)|^preflop\.(line|fix)|^bounties$/;

// What stays with a player through a new count.
const OWN = ["lock", "skill"];

export const isBlank = (player) => !(player.name + player.stack).trim();
export const nameOf = (player, row) => player.name.trim() || `Player ${row + 1}`;

// A list has one for each player. A newcomer's is a question mark, which the page then asks about.
function movedBounties(text, players, rows) {
  const count = state.players.filter((player) => !isBlank(player)).length;
  const heads = [/[,;/]?\s+/, /[;/]/, /,/].map((mark) => text.trim().split(mark)).find((parts) => parts.length === count);
  // In 1,500 the comma is no separator.
  if (!heads || count < 2 || /^\D*\d{1,3},\d{3}(\.\d*)?\D*$/.test(text)) return text;
  return players.flatMap((player, row) => (isBlank(player) ? [] : [heads[rows.indexOf(row)] ?? "?"])).join(" ");
}

// `rows` has each old player's new row, or -1. Returns words for what had to go.
function reseat(players, rows) {
  const held = (player, row) => OWN.filter((column) => player[column].trim()).map((column) => `${nameOf(player, row)}'s ${column}`);
  const lost = state.players.flatMap((player, row) => (rows[row] < 0 ? held(player, row) : []));
  const moved = (seats) => seats.replace(/\b\d+\b/g, (seat) => (rows[seat - 1] ?? -1) + 1);
  const isGone = (seats) => /\b0\b/.test(moved(seats));
  const seated = state.players.flatMap((player, row) => (isBlank(player) ? [] : [rows[row]]));
  const isSameOrder = seated.every((row, at) => row > (seated[at - 1] ?? -1));
  for (const [key, value] of state.fields) {
    if (!SEATED.test(key)) continue;
    if (key === "bounties") {
      state.fields.set(key, movedBounties(value, players, rows));
    } else if (key === "deal.button" && isGone(value)) {
      // It goes back to the player before, so that the same two post.
      const before = [...rows.slice(value), ...rows.slice(0, value)].findLast((row) => row >= 0);
      state.fields.set(key, before === undefined ? "" : String(before + 1));
    } else if (key.endsWith(".fix")) {
      const lines = value.split("\n").filter((line) => line.trim()).map((line) => line.split(/(?==)/));
      const kept = key === "preflop.fix" ? (isSameOrder ? lines : []) : lines.filter(([seats]) => !isGone(seats));
      if (kept.length < lines.length) lost.push("a fixed range");
      state.fields.set(key, kept.map(([seats, ...range]) => (key === "preflop.fix" ? seats : moved(seats)) + range.join("")).join("\n"));
    } else if (key === "preflop.line" ? !isSameOrder : isGone(value)) {
      // Nobody else steps in for a player in the call.
      if (key.startsWith("call.")) state.fields.set(key, "");
      else state.fields.delete(key);
    } else if (key !== "preflop.line") {
      state.fields.set(key, moved(value));
    }
  }
  state.players = players;
  const stayed = seated.filter((row) => row >= 0);
  const isReseated = ["look_ahead", "deal.look_ahead"].some((key) => state.fields.get(key)) && stayed.some((row, at) => row < stayed[at - 1]);
  const taken = lost.length ? ` That took away ${new Intl.ListFormat("en").format(new Set(lost))}.` : "";
  return taken + (isReseated ? " They are in a new order, which the look-ahead takes as how they sit." : "");
}

export function removePlayer(gone) {
  const rows = state.players.map((_, row) => (row === gone ? -1 : row - (row > gone)));
  return reseat(state.players.toSpliced(gone, 1), rows);
}

// New counts. Players are found again by name; counts without names go to the same seats, if as many.
export function recount(stacks, names) {
  const key = (name) => name.trim().toLowerCase();
  const old = state.players.map(({ name }) => key(name));
  const fresh = names?.map(key) ?? [];
  const isUnnamed = !names && !old.some(Boolean) && state.players.filter((one) => !isBlank(one)).length === stacks.length;
  const isOnce = (name) => name && [old, fresh].every((some) => some.indexOf(name) === some.lastIndexOf(name));
  const rows = old.map((name, row) => (isUnnamed && row < stacks.length ? row : isOnce(name) ? fresh.indexOf(name) : -1));
  const players = stacks.map((stack, row) => ({ ...blankPlayer(), stack, name: names?.[row] ?? "" }));
  for (const column of OWN) rows.forEach((row, was) => row >= 0 && (players[row][column] = state.players[was][column]));
  return reseat(players, rows);
}
