import "./plain-document.mjs";
import assert from "node:assert/strict";
import { test } from "node:test";
import { boxBeside, crosses, LabelPlacer } from "../src/panels/labels";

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

test("a line crosses a box only where it passes through it, or within the margin", () => {
  assert.ok(crosses(box(40, 45), DIAGONAL));
  assert.ok(!crosses(box(70, 10), DIAGONAL));
  assert.deepEqual(
    [0, 2].map((margin) => crosses(box(52, 40), DIAGONAL, margin)),
    [false, true],
  );
});

test("a label takes its first free spot, or asks another that has a choice to move", () => {
  const choices = { a: [box(0, 0), box(10, 5), box(40, 0)], b: [box(5, 0)], c: [box(5, 5)] };
  const spotsOf = (label) => choices[label].map((each) => ({ box: each }));
  const placer = new LabelPlacer();
  const places = () =>
    Object.fromEntries([...placer.placed].map(([label, spot]) => [label, spot.box]));
  assert.ok(placer.place("a", spotsOf));
  assert.ok(!placer.place("b", spotsOf));
  assert.ok(placer.place("b", spotsOf, 1));
  assert.deepEqual(places(), { a: box(40, 0), b: box(5, 0) });
  assert.ok(!placer.place("c", spotsOf, 2));
  assert.deepEqual(places(), { a: box(40, 0), b: box(5, 0) });
});

test("no label lies on another's leader", () => {
  const placer = new LabelPlacer();
  placer.place("led", () => [{ box: box(100, 100), leader: DIAGONAL }]);
  placer.place("other", () => [{ box: box(40, 45) }, { box: box(70, 10) }]);
  assert.deepEqual(placer.placed.get("other").box, box(70, 10));
});
