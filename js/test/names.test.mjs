import assert from "node:assert/strict";
import { test } from "node:test";
import { shortened, shortenedAll } from "../src/names";

test("a long name loses its middle, and no letter is cut in half", () => {
  assert.equal(shortened("Gorilla", 7), "Gorilla");
  assert.equal(shortened("abcdefghijklmnop", 8), "abcde…op");
  assert.equal(shortened("🐻".repeat(9), 6), "🐻🐻🐻…🐻🐻");
});

test("what long names share at either end is left out", () => {
  const names = ["ape", "bat"].map((name) => `sample_2024_${name}_mitochondrion`);
  assert.deepEqual(shortenedAll(names, 10), ["…ape…", "…bat…"]);
});

test("names that would be shortened alike are numbered", () => {
  const names = ["aaaaaaaa1bbbbbbbb", "aaaaaaaa2bbbbbbbb", "cccccccc3dddddddd"];
  assert.deepEqual(shortenedAll(names, 10), ["aaaa…bb 1", "aaaa…bb 2", "cccccc…ddd"]);
});

test("whatever the room, names fit it and stay distinct", () => {
  const names = Array.from({ length: 40 }, (_, n) => `NC_0129${n}.1 species ${n % 3}, genome`);
  for (let most = 8; most <= 24; most++) {
    const short = shortenedAll(names, most);
    assert.equal(new Set(short).size, names.length);
    assert.ok(Math.max(...short.map((name) => name.length)) <= most);
  }
});
