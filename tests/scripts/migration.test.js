import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { withStanding } from "../../src/icmkit/pages/static/game.js";
import { createGames, formKey } from "../../src/icmkit/pages/static/games.js";
import { encode } from "../../src/icmkit/pages/static/link.js";
import { migrate } from "../../src/icmkit/pages/static/migration.js";
import { memoryShelf } from "./browsers.js";

const TABLE = "v=1&name=Ann&stack=5000&lock=300&name=Bo&stack=3000&lock=&prize=500&currency=GBP&deal.save=10";
const [night, before] = ["2026-01-16", "2026-01-09"].map((date) => readFileSync(new URL(`../../examples/nights/${date}.json`, import.meta.url), "utf8"));

function migrated(items, isFull) {
  const browser = memoryShelf(items, isFull);
  const games = createGames(browser, memoryShelf());
  migrate(games, browser);
  return games;
}

const released = (table) => new Map([["icmkit.table", table], ["icmkit.night", night], ["icmkit.night.before", before]]);

test("the table and both nights become games, once", () => {
  const items = released(`${TABLE}&payouts.entries=33&hands=AA&hands=KK`);
  assert.equal(encode(migrated(items).current()), TABLE);
  const games = migrated(items);
  assert.deepEqual(games.list().map((game) => game.night), [undefined, JSON.parse(night), JSON.parse(before)]);
  assert.equal(games.store.get(formKey("payouts")).fields["payouts.entries"], "33");
  assert.deepEqual(games.store.get(formKey("odds")).ranges, ["AA", "KK"]);
});

test("a table that was opened from the night joins it, with its counts, and with the save in the night alone", () => {
  const games = migrated(released(`${TABLE}&deal.night=${JSON.parse(night).id}&deal.night_events=3`));
  const game = games.current();
  assert.deepEqual([games.list().length, game.night], [2, JSON.parse(night)]);
  const { players, fields } = withStanding(game, game.night, { names: ["Ann"], prizes: ["490", "10"], fields: {} });
  assert.deepEqual([players.map(({ stack, lock }) => [stack, lock]), fields], [[["5000", "300"]], { currency: "GBP" }]);
});

test("with no room for the games, they open all the same and the old keys stay", () => {
  const items = released(TABLE);
  assert.equal(migrated(items, () => true).list().length, 3);
  assert.deepEqual(items, released(TABLE));
});
