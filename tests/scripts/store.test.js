import assert from "node:assert/strict";
import { test } from "node:test";

import { createStore } from "../../src/icmkit/pages/static/store.js";
import { memoryShelf } from "./browsers.js";

function open(browser = memoryShelf(), tab = memoryShelf()) {
  const store = createStore({ shelfFor: () => browser, tab, restore: (snapshot) => snapshot });
  if (!store.get("key")) store.draft("key", { text: "" });
  const append = (text, step = { message: text }) => store.update("key", (old) => ({ ...old, text: old.text + text }), step);
  return { store, append, text: () => store.get("key").text };
}

test("a draft is stored only once it changes", () => {
  const browser = memoryShelf();
  const { append } = open(browser);
  assert.equal(append(""), false);
  assert.deepEqual(browser.keys(), []);
  assert.equal(append("a"), true);
  assert.equal(open(browser).text(), "a");
});

test("subscribers are told the cause of each change", () => {
  const { store, append } = open();
  const causes = [];
  store.subscribe(({ cause }) => causes.push(cause));
  append("a");
  append("");
  append("b", { message: "b", typedIn: "field" });
  append("c", null);
  store.takeBack("key", "undo");
  assert.deepEqual(causes, ["step", "typing", "note", "undo"]);
});

test("keystrokes in one field are one step, and undo outlasts a reload", () => {
  const [browser, tab] = [memoryShelf(), memoryShelf()];
  const before = open(browser, tab);
  before.append("a");
  for (const letter of "bcd") before.append(letter, { message: "typed", typedIn: "field" });
  const { store, append, text } = open(browser, tab);
  assert.deepEqual([store.takeBack("key", "undo"), text()], ["typed", "a"]);
  assert.deepEqual([store.takeBack("key", "undo"), text()], ["a", ""]);
  assert.equal(store.takeBack("key", "undo"), null);
  assert.deepEqual([store.takeBack("key", "redo"), text()], ["a", "a"]);
  append("x");
  assert.equal(store.canTakeBack("key", "redo"), false);
});

test("undo goes back 50 steps", () => {
  const { store, append, text } = open();
  for (let step = 0; step < 60; step++) append("a");
  while (store.takeBack("key", "undo"));
  assert.equal(text().length, 10);
});

test("a tab that is behind builds on the other's change, and cannot undo it", () => {
  const browser = memoryShelf();
  const [first, second] = [open(browser), open(browser)];
  first.append("a");
  second.append("b");
  assert.equal(first.store.takeBack("key", "undo"), null);
  first.append("c");
  first.store.takeBack("key", "undo");
  second.store.catchUp("key");
  assert.deepEqual([first.text(), second.text()], ["ab", "ab"]);
});

test("with full storage the record lives on in memory, and is stored once there is room", () => {
  let isFull = false;
  const browser = memoryShelf(new Map(), () => isFull);
  const { store, append, text } = open(browser, memoryShelf(new Map(), () => true));
  append("a");
  isFull = true;
  append("b");
  append("c");
  store.takeBack("key", "undo");
  assert.deepEqual([text(), store.isRefused("key")], ["ab", true]);
  isFull = false;
  append("d");
  assert.deepEqual([open(browser).text(), store.isRefused("key")], ["abd", false]);
});
