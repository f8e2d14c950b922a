import "./plain-document.mjs";
import assert from "node:assert/strict";
import { test } from "node:test";
import { boxBeside, LabelPlacer } from "../src/panels/labels";

const box = (left, top) => ({ left, top, width: 20, height: 10 });
const DIAGONAL = [
  [0, 0],
  [100, 100],
];

test("a box lies the gap away from its point, on the side that the angle gives", () => {
  const corners = [0, 1, 2, 3].map((quarters) => {
    const { left, top } = boxBeside([50, 50], (quarters * Math.PI) / 2, 4, [20, 10]);
    return [Math.round(left), Math.round(top)];
  });
  assert.deepEqual(corners, [
    [54, 45],
    [40, 54],
    [26, 45],
    [40, 36],
  ]);
});

test("a label takes the first place that is inside the panel and clear of other labels", () => {
  const placer = new LabelPlacer(100, 100);
  const places = [box(90, 0), box(0, -5), box(0, 0), box(10, 5), box(20, 0)];
  assert.deepEqual(placer.place(places, true), box(0, 0));
  assert.deepEqual(placer.place(places, true), box(20, 0));
  assert.equal(placer.place(places, true), undefined);
});

test("a label lies on a line only if it must be shown and has nowhere else", () => {
  const placer = new LabelPlacer(100, 100);
  placer.lines = [DIAGONAL];
  assert.deepEqual(placer.place([box(40, 45), box(70, 10)], true), box(70, 10));
  assert.equal(placer.place([box(40, 45)], false), undefined);
  assert.deepEqual(placer.place([box(40, 45)], true), box(40, 45));
});

test("something opaque may cover a line, but not a label", () => {
  const placer = new LabelPlacer(100, 100);
  placer.lines = [DIAGONAL];
  placer.reserve(box(0, 0));
  assert.deepEqual(placer.cover([box(5, 5), box(40, 45), box(70, 10)]), box(40, 45));
  assert.equal(placer.cover([box(45, 45)]), undefined);
});
