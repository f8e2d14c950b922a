import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Shelf } from "../src/practice/shelf";

/** As in a browser, the entries are the object's own keys. */
class Storage {
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

function kept(attempt, ...answers) {
  const saved = { actions: answers.map((answer, at) => [`question ${at}`, "answer", answer]) };
  return { attempt, text: JSON.stringify(saved), saved };
}

beforeEach(() => {
  globalThis.localStorage = new Storage();
  globalThis.sessionStorage = new Storage();
});

test("an older tab cannot shorten an attempt", () => {
  const shelf = new Shelf("nj");
  shelf.keep(kept("100", "4", "9.5", "−17"));
  shelf.keep(kept("100", "4"));
  assert.deepEqual(shelf.get("100"), kept("100", "4", "9.5", "−17"));
});

test("two tabs that have gone different ways each get an entry", () => {
  const shelf = new Shelf("nj");
  shelf.keep(kept("100", "4", "9.5"));
  assert.equal(shelf.placeFor("100", kept("", "4", "9.5", "3").saved), "100");
  assert.notEqual(shelf.placeFor("100", kept("", "4", "8").saved), "100");
});

test("a new tab owns nothing, and lists this exercise's attempts, the newest first", () => {
  const shelf = new Shelf("nj");
  for (const each of [kept("100", "4"), kept("200", "5"), kept("300")]) shelf.keep(each);
  new Shelf("upgma").keep(kept("400", "6"));
  shelf.claim("100");
  assert.equal(shelf.own.attempt, "100");
  globalThis.sessionStorage = new Storage();
  assert.equal(shelf.own, undefined);
  assert.deepEqual(
    shelf.all.map(({ attempt }) => attempt),
    ["200", "100"],
  );
});

test("an entry that cannot be read is neither offered nor written over", () => {
  localStorage.setItem("phylostep-practice-nj-100", "{");
  const shelf = new Shelf("nj");
  assert.deepEqual(shelf.all, []);
  assert.notEqual(shelf.placeFor("100", kept("", "4").saved), "100");
});

test("a browser that refuses to store is noticed", () => {
  localStorage.setItem = () => {
    throw new Error("full");
  };
  const shelf = new Shelf("nj");
  shelf.keep(kept("100", "4"));
  assert.equal(shelf.isKeeping, false);
});
