import assert from "node:assert/strict";
import { test } from "node:test";
import { isWhole, read, written } from "../src/builder/brackets";
import { joined, Numbering, shapeOf, takenApart } from "../src/builder/pieces";

const LABELS = ["ant", "bee", "cat", "dog"];
const piecesIn = (text) => read(text, LABELS).pieces;

test("a group stands where its first member stood, and can be taken apart", () => {
  const pieces = joined([0, 1, 2, 3], [3, 1]);
  assert.equal(written(pieces, LABELS), "ant, (bee, dog), cat");
  const whole = joined(pieces, pieces);
  assert.equal(written(whole, LABELS), "(ant, (bee, dog), cat)");
  assert.deepEqual(takenApart(whole, whole), pieces);
  assert.equal(written(takenApart(pieces, [0, pieces[1]]), LABELS), "");
});

test("a text that is half typed shows its closed groups, and says what it lacks", () => {
  assert.deepEqual(read("((dog, ant), ca", LABELS), {
    pieces: [[3, 0], 1, 2],
    missing: [1, 2],
    repeated: [],
    isBalanced: false,
  });
  assert.deepEqual(read("(ant, bee)), ant", LABELS).repeated, [0]);
  assert.deepEqual(piecesIn("(((ant)), (), ((bee cat)))"), [[0, [1, 2]], 3]);
});

test("names that look like brackets read back as they were written", () => {
  const labels = ["A", "B", "A, B", "(A", "x:1", "5'UTR", "<b>$&</b>", "and so", "1", "10", "2"];
  const pieces = [[[0, 1], 2], [3, [4, 5]], 6, [7, 8, 9, 10]];
  const reading = read(written(pieces, labels), labels);
  assert.deepEqual(reading.pieces, pieces);
  assert.ok(isWhole(reading));
});

test("nodes keep their numbers as the tree grows, and an unrooted tree has no root of two", () => {
  const [ids, names] = [new Numbering(), LABELS.map((label) => ["", label])];
  const nodes = (text, isRooted) => shapeOf(piecesIn(text), isRooted, names, ids).shape.nodes;
  const before = nodes("(ant, bee), (cat, dog)", true).map(({ id }) => id);
  const after = nodes("((dog, cat), (bee, ant))", true).map(({ id }) => id);
  assert.deepEqual(after.slice(1).sort(), before.sort());
  assert.equal(nodes("((dog, cat), (bee, ant))", false).length, 6);
});
