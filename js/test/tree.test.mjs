import "./plain-document.mjs";
import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange } from "../src/panels/tree/arrangement";
import { Shape } from "../src/panels/tree/shape";
import { TreeWords } from "../src/panels/tree/words";
import { scenesOf } from "./random-trees.mjs";

const [WIDTH, HEIGHT, EM] = [600, 400, 16];
const ROOM = { width: WIDTH, height: HEIGHT, em: EM, font: "sans-serif", smallestType: 8.5 };
const FINISHED = { loose: [], fresh: [], numbers: {}, notes: [] };

/** A and B join at Z, which joins C and D at Y. */
function quartet(spec = {}, places = { x: [-2, -3, 2, 4, -1, 1], y: [1, -2, 1, -3, 0, 0] }) {
  const geometry = {
    tips: 4,
    names: [..."ABCDZY"],
    parents: [4, 4, 5, 5, 5, -1],
    lengths: ["1", "3", "2", "7", "2", ""],
  };
  return new Shape({ ...FINISHED, ...spec }, geometry, { ...places, elbows: false });
}

/** Every tip hangs from the root, each in a row of its own. */
function comb(tips) {
  const rows = Array.from({ length: tips }, (_, tip) => tip);
  const geometry = {
    tips,
    names: [...rows.map((tip) => `T${tip}`), ""],
    parents: [...rows.map(() => tips), -1],
    lengths: [],
  };
  const layout = { x: [...rows.map(() => 1), 0], y: [...rows, tips / 2], elbows: true };
  return new Shape(FINISHED, geometry, layout);
}

function arranged({ spec, geometry, layout }, nodeMarks = {}, zoom = undefined) {
  const [[shape, scene]] = scenesOf(geometry, layout, [{ ...spec, nodeMarks }]);
  return arrange(shape, scene, ROOM, { zoom });
}

function tipLabels(...what) {
  const { view, placed } = arranged(...what);
  return [...placed]
    .filter(([{ kind }]) => kind === "tip")
    .map(
      ([
        { node },
        {
          box: { left, top, width, height },
        },
      ]) => {
        return {
          text: view.name(node).join(""),
          left,
          top,
          right: left + width,
          bottom: top + height,
        };
      },
    );
}

const texts = (labels) => labels.map(({ text }) => text);

function assertLegible(labels) {
  for (const [at, a] of labels.entries()) {
    assert.ok(a.left >= 0 && a.top >= 0 && a.right <= WIDTH && a.bottom <= HEIGHT, a.text);
    for (const b of labels.slice(0, at)) {
      const isApart =
        a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
      assert.ok(isApart, `${a.text} lies on ${b.text}`);
    }
  }
}

test("a growing tree has only the branches below its loose nodes", () => {
  const shape = quartet({ loose: [4, 2, 3], star: true });
  assert.deepEqual(shape.branches.toSorted(), [0, 1]);
  assert.deepEqual(shape.spokes, [4, 2, 3]);
  assert.deepEqual([shape.about(1), shape.about(2)], [["B", "branch 3"], ["C"]]);
});

test("an unrooted tree has one scale in both directions", () => {
  const { view } = arranged(quartet());
  const [[x0, y0], [x1, y1]] = [view.pixel([0, 0]), view.pixel([1, 1])];
  assert.ok(Math.abs(x1 - x0 - (y1 - y0)) < 1e-9);
});

test("tips at all but the same place each get a label", () => {
  const labels = tipLabels(
    quartet({}, { x: [-1.001, -1.001, 2, 4, -1, 1], y: [0.001, -0.001, 1, -3, 0, 0] }),
  );
  assert.deepEqual(texts(labels), [..."ABCD"]);
  assertLegible(labels);
});

test("a crowded tree names only a few marked tips, until it is zoomed", () => {
  assert.equal(tipLabels(comb(20)).length, 20);
  assert.deepEqual(tipLabels(comb(300)), []);
  const clade = Object.fromEntries(Array.from({ length: 50 }, (_, tip) => [100 + tip, "new"]));
  assert.deepEqual(texts(tipLabels(comb(300), { ...clade, 7: "chosen" })), ["T7"]);
  const zoomed = tipLabels(comb(300), {}, { x: [0, 2], y: [9.5, 12.5] });
  assert.deepEqual(texts(zoomed), ["T10", "T11", "T12"]);
  assertLegible(zoomed);
});

test("the words for a tree tell its joins so far, or only its size if it is large", () => {
  assert.equal(
    TreeWords.summary(quartet({ loose: [4, 2, 3] })),
    "A tree of 4 tips with 2 branches. Z joins A (length 1) and B (length 3)." +
      " Still to join: Z, C and D.",
  );
  assert.equal(TreeWords.summary(comb(30)), "A tree of 30 tips with 30 branches.");
});
