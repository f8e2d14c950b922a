import assert from "node:assert/strict";
import { test } from "node:test";
import { Folding, UNFOLDED } from "../src/panels/folding";
import { positionsToTry } from "../src/rehearsal";
import { extent, stillFit } from "../src/still-fit";

const ROOM = { width: 1000, height: 500, text: 16, least: 14, isAlone: false };

test("one size and width hold every step, whichever comes first", () => {
  const steps = [[[30, 10]], Array(2).fill([20, 14]), [[5, 3]]];
  const fit = stillFit(steps, ROOM);
  assert.deepEqual(stillFit(steps.toReversed(), ROOM), fit);
  for (const step of steps) {
    const [across, down] = extent([step], fit.isStacked);
    assert.ok(across * fit.size <= fit.width && down * fit.size * fit.airy <= ROOM.height);
  }
});

test("tables leave the drawing more than half, unless they would be too small", () => {
  assert.ok(stillFit([[[28, 10]]], ROOM).width <= 450);
  const { size, width, share } = stillFit([[[38, 10]]], ROOM);
  assert.deepEqual([size, width, share > 1], [14, 38 * 14 + 4, true]);
});

test("tables that cannot fit keep the least size, and say so", () => {
  const { size, share } = stillFit([[[80, 10]]], ROOM);
  assert.deepEqual([size, share < 1], [14, true]);
});

test("a whole matrix is preferred to a split one, and that to parts of two", () => {
  const best = (fits) => new Folding().best(12, 7, true, (fold) => (fits(fold) ? 1 : 0.7));
  assert.equal(
    best(() => true),
    UNFOLDED,
  );
  const single = best(({ together }) => together < 12);
  assert.deepEqual([single.rows, single.columns], [Infinity, Infinity]);
  const split = best(({ columns, rows }) => columns < 11 || rows < 12);
  assert.deepEqual([split.rows, split.columns], [Infinity, 6]);
  const folded = best(({ rows }) => rows < 9);
  assert.deepEqual([folded.rows, folded.together], [8, Infinity]);
});

test("every step of a short lesson is tried, and both ends of a long one", () => {
  assert.equal(positionsToTry(64).length, 64);
  const tried = positionsToTry(25_000);
  assert.deepEqual([tried[0], tried.at(-1), tried.length < 120], [0, 24_999, true]);
});
