import assert from "node:assert/strict";
import { test } from "node:test";

import * as game from "../../src/icmkit/pages/static/game.js";
import { encode, formIn, tableIn } from "../../src/icmkit/pages/static/link.js";

const THREE = "v=1&name=Ann&stack=5000&name=Bo&stack=3000&name=Cy&stack=2000&prize=500&prize=300";
const gameIn = (link) => game.gameOf(tableIn(link));
const counts = (...names) => ({ names, stacks: names.map(() => "100") });
const rows = ({ players }) => players.map(({ name, stack }) => `${name} ${stack}`);

test("a link reads back as it was written, and leaves out other pages' fields", () => {
  const link = "v=1&name=A%26B&stack=5%2C000&lock=9&name=&stack=3&lock=&prize=1&blinds=1%2F2&deal.unit=5";
  assert.equal(encode(tableIn(`${link}&payouts.entries=9&hands=QQ&deal.night=x`)), link);
  assert.deepEqual(formIn(`${link}&payouts.entries=9&currency=EUR`, "payouts").fields, { "payouts.entries": "9", currency: "EUR" });
  assert.equal(formIn(link, "payouts"), null);
});

test("the page asks about a new game only when terms would reach other players or prizes", () => {
  for (const terms of ["deal.save=10", "deal.reserve=5", "deal.tip=1", "lock=300"]) {
    const agreed = gameIn(`${THREE}&${terms}`);
    assert.equal(game.mustAsk(agreed, counts("cy", "ANN")), false);
    assert.equal(game.mustAsk(agreed, { prizes: ["500.00", "300"] }), false);
    for (const other of [counts("Ann", "Di"), { stacks: ["1", "2", "3"] }, { prizes: ["500"] }, { prizes: ["500", "300", "1"] }]) {
      assert.equal(game.mustAsk(agreed, other), true);
      assert.equal(game.mustAsk(gameIn(THREE), other), false);
    }
  }
});

test("a recount keeps each player's id, lock and seat in the call", () => {
  const before = gameIn(`${THREE}&lock=400&call.hero=1&call.against=2&bounties=1 2 3`);
  const after = game.withArrival(before, counts("Cy", "ann", "Di"));
  assert.deepEqual(after.players[1], { ...before.players[0], name: "ann", stack: "100" });
  assert.deepEqual(after.fields, { "call.hero": "2", "call.against": "", bounties: "3 1 ?" });
});

test("nothing of the example is left once the user brings anything of their own", () => {
  const example = game.exampleGame();
  const tried = { ...example, fields: { ...example.fields, "deal.save": "500", "deal.unit": "5" } };
  const owned = [game.withCell(tried, tried.players[0].id, "stack", "7"), game.withPrize(tried, 0, "7"), game.withArrival(tried, { stacks: ["7"] })];
  for (const own of owned) {
    const values = [...new URLSearchParams(encode(own)).values()].filter(Boolean);
    assert.deepEqual([own.isExample, values], [undefined, ["1", "7", "5"]]);
  }
  assert.equal(game.withoutPlayer(example, example.players[0].id).isExample, true);
});

test("a second reading of a paste keeps the corrections", () => {
  const first = counts("Heading", "Ann", "Bo", "Di");
  const pasted = game.withArrival(gameIn(THREE), first);
  const ids = pasted.players.map(({ id }) => id);
  const corrected = game.withoutPlayer(game.withCell(pasted, ids[1], "stack", "150"), ids[2]);
  const [reread] = game.withRereading(corrected, first, ids, counts("Ann", "Bo", "Cy", "Di"));
  assert.deepEqual(rows(reread), ["Ann 150", "Cy 100", "Di 100"]);
});

test("a late reply about an older night changes nothing, and undo leaves the night's log alone", () => {
  const night = { id: "n", settings: {}, events: [] };
  const first = game.gameOfNight(night);
  const later = game.withNight(first, { events: [{ kind: "entry", player: "Ann" }] });
  assert.equal(game.withStanding(later, night, { names: [], prizes: [], fields: {} }), later);
  const undone = game.restored({ ...first, isBehind: false }, later);
  assert.deepEqual([undone.night, undone.isBehind], [later.night, true]);
});

test("a player whose bust is taken back has their chips and their lock again", () => {
  const night = { format: "icmkit night", version: 2, id: "n", settings: {}, events: [] };
  const standing = (...names) => ({ names, prizes: ["5"], fields: {}, is_over: false });
  const before = { ...gameIn(`${THREE}&lock=&lock=120&lock=`), night };
  const busted = game.withStanding(before, night, standing("Ann", "Cy"));
  assert.deepEqual(rows(busted), ["Ann 5000", "Cy 2000"]);
  assert.deepEqual(game.withStanding(busted, night, standing("Ann", "Bo", "Cy")).players, before.players);
});

test("a lock follows a corrected name, but not another player's", () => {
  const locked = gameIn(`${THREE}&lock=400`);
  const lockAfter = (name) => game.withCell(locked, locked.players[0].id, "name", name).players[0].lock;
  assert.deepEqual(["Anne", "An", "X", ""].map(lockAfter), ["400", "400", "", ""]);
});

test("a paste is another table only if all its names are new", () => {
  assert.equal(game.isOtherTable(gameIn(THREE), counts("Xi", "Yo")), true);
  assert.equal(game.isOtherTable(gameIn(THREE), counts("Xi", "bo")), false);
  assert.equal(game.isOtherTable(game.exampleGame(), counts("Xi", "Yo")), false);
});

test("a renamed player keeps their chips, and each head follows its row", () => {
  const night = { format: "icmkit night", version: 2, id: "n", settings: {}, events: [] };
  const standing = (names, heads) => ({ ids: [3, 1, 2], names, heads, prizes: ["5"], fields: {}, is_over: false });
  const first = game.withStanding({ ...gameIn(THREE), night }, night, standing(["Cy", "Ann", "Bo"], null));
  const renamed = game.withStanding(first, night, standing(["Cyril", "Ann", "Bo"], ["17.50", "10.00", "15.00"]));
  assert.deepEqual(rows(renamed), ["Ann 5000", "Bo 3000", "Cyril 2000"]);
  assert.equal(renamed.fields.bounties, "10.00 15.00 17.50");
});
