// @ts-check
// The prizes after an agreed save. The game keeps the save as a term, and Python works out its effect.

import { ask } from "./server.js";

/** @typedef {import("./link.js").Table} Table */
/** @typedef {{prizes: string[], exact: string[], currency: string | null, message?: string}} Saved */

/** @type {{asked: string, reply: Saved} | undefined} */
let last;

/**
 * @param {Table} table
 * @returns {Promise<Saved>}
 */
export async function savedPrizes({ players, prizes, fields }) {
  const terms = ["save", "from", "save_places", "save_unit", "unit"].map((name) => [name, fields[`deal.${name}`]]);
  const given = [...terms, ["currency", fields.currency], ["pool", fields.pool]].filter(([, value]) => value?.trim());
  // Only the number of players with chips matters to the ladder.
  const left = players.filter(({ stack }) => /[1-9]/.test(stack)).length;
  const request = {
    ...Object.fromEntries(given),
    stacks: Array(Math.max(left, 2)).fill(1),
    prizes: prizes.slice(0, prizes.findLastIndex((prize) => prize.trim()) + 1),
  };
  const asked = JSON.stringify(request);
  if (last?.asked === asked) return last.reply;
  const reply = await ask("saved", request);
  if (!reply.message) last = { asked, reply };
  return reply;
}
