// Random steps in two tabs, with reloads, late replies and repeated steps. No game may be lost, no step may
// change a game other than the open one, and a night's table may never disagree with its events.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as game from "../../src/icmkit/pages/static/game.js";
import { encode, tableIn } from "../../src/icmkit/pages/static/link.js";
import { loadPage, memoryShelf } from "./browsers.js";

const [SEQUENCES, STEPS] = [150, 60];
const OFTEN = ["newNight", "enter", "enter", "enter", "enter", "catchUp", "catchUp", "catchUp"];
const NAMES = ["Ann", "Bo", "Cy", "Di", "Eli"];

/** Stands in for Python: each entry adds 10 to the pool, and a save moves 1 of it to second place. */
function standingOf({ events }) {
  const names = NAMES.filter((name) => events.findLast(({ player }) => player === name)?.kind === "entry");
  const [entries, saves] = ["entry", "save"].map((kind) => events.filter((event) => event.kind === kind).length);
  return { names, prizes: [String(10 * entries - saves), String(saves)], fields: {}, is_over: false };
}

function run(seed, tally) {
  const random = (count) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * count);
  const pick = (items) => items[random(items.length)];
  const browser = memoryShelf();
  const tabs = [memoryShelf(), memoryShelf()].map((shelf) => ({ shelf, games: loadPage(browser, shelf), replies: [] }));
  const stored = () => new Map(loadPage(browser).list().map((kept) => [kept.id, kept]));
  const step = { message: "A step." };

  function bring(games, arrival) {
    if (!game.mustAsk(games.current(), arrival)) return games.update((now) => game.withArrival(now, arrival), step);
    games.open(games.add(game.withArrival(game.gameOf(game.emptyAfter(games.current())), arrival)));
    assert.deepEqual(game.termsOf(games.current()), []);
    tally.asked++;
  }

  const changeNight = (games, change) => games.update((now) => game.withNight(now, { events: change(now.night?.events ?? []) }), step);
  const actions = {
    type({ games }) {
      const player = pick(games.current().players);
      if (player) games.update((now) => game.withCell(now, player.id, pick(["stack", "lock"]), String(random(99))), { ...step, typedIn: player.id });
    },
    removeTwice({ games }) {
      const { players, night } = games.store.reread(games.key());
      if (night || !players.length) return;
      const { id } = pick(players);
      for (const isFirst of [true, false]) assert.equal(games.update((now) => game.withoutPlayer(now, id), step), isFirst);
      assert.equal(games.current().players.length, players.length - 1);
    },
    pasteCounts({ games }) {
      const names = NAMES.filter(() => random(2));
      if (names.length) bring(games, { names, stacks: names.map(() => String(1 + random(99))) });
    },
    pastePrizes: ({ games }) => bring(games, { prizes: [String(50 + random(3)), "20"] }),
    agreeSave({ games }) {
      if (games.current().night) changeNight(games, (events) => [...events, { kind: "save" }]);
      else games.update((now) => ({ ...now, fields: { ...now.fields, "deal.save": "5" } }), step);
    },
    newNight: ({ games }) => games.open(games.add(game.gameOfNight({ id: String(seed), settings: {}, events: [], clock: {} }))),
    enter: ({ games }) => changeNight(games, (events) => [...events, { kind: "entry", player: pick(NAMES) }]),
    bust: ({ games }) => changeNight(games, (events) => [...events, { kind: "bust", player: pick(NAMES) }]),
    undoEvent: ({ games }) => changeNight(games, (events) => events.toSpliced(random(events.length), 1)),
    ask: ({ games, replies }) => games.current().night && replies.push(games.current().night),
    reply({ games, replies }) {
      const [night] = replies.splice(random(replies.length), 1);
      if (night) games.update((now) => game.withStanding(now, night, standingOf(night)));
    },
    catchUp({ games }) {
      games.update((now) => (now.night ? game.withStanding(now, now.night, standingOf(now.night)) : now));
    },
    undoAndRedo({ games }) {
      const before = games.store.reread(games.key());
      if (!games.store.takeBack(games.key(), "undo") || random(2)) return;
      games.store.takeBack(games.key(), "redo");
      assert.deepEqual([encode(games.current()), games.current().night], [encode(before), before.night]);
    },
    openLink({ games }) {
      const link = `v=1&name=Zed&stack=${random(3)}&prize=9`;
      games.openLink(link, "deal");
      assert.equal(encode(games.current()), encode(tableIn(`${link}&blinds=`)));
    },
    openFromList: ({ games }) => games.list().length && games.open(pick(games.list())),
    reload(tab) {
      const { id } = tab.games.current();
      Object.assign(tab, { games: loadPage(browser, tab.shelf), replies: [] });
      if (tab.games.isStored(id)) assert.equal(tab.games.current().id, id);
    },
  };

  let before = stored();
  for (let count = 0; count < STEPS; count++) {
    const [tab, name] = [pick(tabs), pick([...Object.keys(actions), ...OFTEN])];
    const openId = tab.games.current().id;
    actions[name](tab);
    const after = stored();
    for (const [id, kept] of before) {
      assert.ok(after.has(id), `${name} lost a game`);
      if (id !== openId || tab.games.current().id !== openId) assert.deepEqual(after.get(id), kept, `${name} changed another game`);
      assert.equal(after.get(id).night?.id, kept.night?.id, `${name} lost a night`);
    }
    // The other tab hears of a change only some of the time.
    for (const { games } of tabs.filter((other) => other === tab || random(2))) {
      games.store.catchUp(games.key());
      const { id, night, isBehind, players, prizes, fields } = games.current();
      if (after.has(id)) assert.deepEqual(games.current(), after.get(id));
      if (!night || isBehind) continue;
      const standing = standingOf(night);
      assert.deepEqual([players.map((player) => player.name).sort(), prizes, fields["deal.save"]], [standing.names, standing.prizes, undefined]);
      tally.nights += standing.names.length > 0;
    }
    before = after;
  }
}

test("no sequence of steps loses a game, or makes two views disagree", () => {
  const tally = { asked: 0, nights: 0 };
  for (let sequence = 1; sequence <= SEQUENCES; sequence++) run(sequence * 7919, tally);
  assert.ok(tally.asked > 100 && tally.nights > 100, JSON.stringify(tally));
});
