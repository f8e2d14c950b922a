import "./plain-document.mjs";
import assert from "node:assert/strict";
import { test } from "node:test";
import { matching, Search } from "../src/find/search";
import { Scene } from "../src/scene";

const HEADER = "XX_1.1 Homo sapiens (complete)";
const lesson = {
  taxa: ["AS1", "S10", "S1", "Müller_2", "abc", "ABC", "a.c", HEADER],
  names: [[HEADER, ["Homo sapiens", ""], ["H.sap", ""]]],
};
const meant = (typed) => matching(typed, lesson).only;

test("part of a name will do, in any case, without accents or underscores", () => {
  assert.equal(meant(" MULLER 2"), "Müller_2");
  for (const typed of ["sapi", "xx_1", "h.sap"]) assert.equal(meant(typed), HEADER);
  assert.deepEqual(matching(".c", lesson).labels, ["a.c"]);
});

test("a whole name is meant even if it is part of others, which are listed after it", () => {
  assert.equal(meant("s1"), "S1");
  assert.deepEqual(matching("s1", lesson).labels, ["S1", "S10", "AS1"]);
});

test("nothing is guessed among several, or from nothing", () => {
  assert.deepEqual(["s", "Abc", "zz", " "].map(meant), Array(4).fill(undefined));
  assert.equal(meant("ABC"), "ABC");
});

/** A, B and C, of which A and C have been joined as N1; and D. The window has B and D. */
function sceneSeeking(label, upperOnly = false, more = []) {
  const parts = {
    geometry: { tips: 4, names: ["A", "B", "C", "D", "N1", ""], parents: [4, 5, 4, 5, 5, -1] },
    tree: { kind: "tree", geometry: "geometry", loose: [1, 4, 3] },
    heads: { nodes: [1, 4, 3], names: ["B", "N1", "D"] },
    cells: { columns: ["1\t2\t3", "0\t5\t9", "9\t7\t0", ...more] },
    matrix: {
      kind: "matrix",
      symbol: "d",
      upperOnly,
      places: [0, 2],
      nodes: [1, 3],
      names: ["B", "D"],
      cells: upperOnly
        ? [
            [null, "9"],
            [null, null],
          ]
        : [
            ["0", "9"],
            ["9", "0"],
          ],
      margins: [{ symbol: "r", cells: ["1", "3"] }],
      spare: ["heads", "cells"],
    },
  };
  const numbers = Object.fromEntries([..."0139"].map((decimal) => [decimal, { decimal }]));
  const batch = { frames: [{ panels: ["matrix", "tree"] }], parts, numbers };
  const search = new Search(() => {});
  search.seek(label);
  return new Scene({ lesson: { names: [] }, position: 0, search }, batch);
}
const written = (scene, keys) => keys.map((key) => (key ? scene.text(key) : "·")).join("");

test("a saved page adds the row and column of the node that holds a joined taxon", () => {
  const scene = sceneSeeking("C");
  const [{ names, cells, margins }] = scene.specs;
  assert.equal(scene.found.holder, "N1");
  assert.deepEqual(names, ["B", "N1", "D"]);
  assert.deepEqual(
    cells.map((row) => written(scene, row)),
    ["059", "507", "970"],
  );
  assert.equal(written(scene, margins[0].cells), "123");
});

test("a triangle stays a triangle", () => {
  const scene = sceneSeeking("A", true);
  assert.deepEqual(
    scene.specs[0].cells.map((row) => written(scene, row)),
    ["·59", "··7", "···"],
  );
});

test("a column that does not mirror its row comes after it", () => {
  const scene = sceneSeeking("A", false, ["0\t4\t9", "9\t6\t0"]);
  assert.deepEqual(
    scene.specs[0].cells.map((row) => written(scene, row)),
    ["049", "507", "960"],
  );
});

test("a row that is already in the window is not added again", () => {
  const scene = sceneSeeking("D");
  assert.deepEqual(scene.specs[0].names, ["B", "D"]);
  assert.equal(scene.found.rowIn(scene.specs[0]), 1);
  assert.equal(scene.found.holder, undefined);
});

test("a name that the step does not have is not shown", () => {
  assert.equal(sceneSeeking("E").found.isShown, false);
});
