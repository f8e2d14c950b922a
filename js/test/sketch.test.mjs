import assert from "node:assert/strict";
import { test } from "node:test";
import { captionsOf, layOut, linesAbove, NOTE } from "../src/sketch/layout";
import { motion } from "../src/sketch/motion";

const measure = (text) => 0.6 * text.length;
const laid = (nodes, isRooted = true) => layOut({ nodes, isRooted }, [40, 25], measure);
const fromPairs = (pairs) => laid(pairs.map(([id, parent]) => ({ id, parent })));

function randomNodes(seed, mostNotes) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const nodes = [{ id: 0, parent: null }, ...[1, 2, 3].map((id) => ({ id, parent: 0 }))];
  for (let more = below(20); more > 0; more--) {
    const [cut, id] = [nodes[1 + below(nodes.length - 1)], nodes.length];
    nodes.push({ id, parent: cut.parent }, { id: id + 1, parent: id });
    cut.parent = id;
  }
  const note = () => ({ text: "x".repeat(1 + below(12)) });
  return nodes.map((node) => ({
    ...node,
    notes: Array.from({ length: below(mostNotes + 1) }, note),
  }));
}

test("what is written on one branch keeps clear of every other branch and its writing", () => {
  for (let seed = 1; seed < 60; seed++) {
    const boxes = [...laid(randomNodes(seed, 5)).nodes.values()].map((node) => {
      const [[, [left, y], [right]], notes] = [node.line, captionsOf(node)];
      for (const { text } of notes) assert.ok(NOTE.type * measure(text) < right - left);
      const above = linesAbove(notes.length);
      return [
        left,
        right,
        y - above * NOTE.line - 0.1,
        y + (notes.length - above) * NOTE.line + 0.1,
      ];
    });
    for (const a of boxes) {
      const meets = (b) => a[0] < b[1] && b[0] < a[1] && a[2] < b[3] && b[2] < a[3];
      assert.equal(boxes.filter(meets).length, 1);
    }
  }
});

test("no branches of an unrooted tree cross", () => {
  const side = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const parts = ([a, , b], [c, , d]) => side(a, b, c) * side(a, b, d) < -1e-9;
  for (let seed = 1; seed < 60; seed++) {
    const lines = [...laid(randomNodes(seed, 0), false).nodes.values()].map(({ line }) => line);
    for (const a of lines) assert.ok(!lines.some((b) => parts(a, b) && parts(b, a)));
  }
});

test("a move begins with exactly the lines that were there", () => {
  const pairs = (text) => text.split(" ").map(([id, parent]) => [+id, parent ? +parent : null]);
  const before = fromPairs(pairs("6 06 56 15 45 24 34"));
  const drawn = (lines) =>
    lines
      .filter(([from, , to]) => String(from) !== String(to))
      .map((line) => String(line.map(String).sort()))
      .sort();
  const moves = {
    rerooted: "7 37 47 24 54 15 05",
    regrafted: "6 76 07 37 56 15 25",
    collapsed: "6 06 56 15 25 35",
  };
  for (const text of Object.values(moves)) {
    const { starts, leaving } = motion(before, fromPairs(pairs(text)));
    const lines = [
      ...[...starts.values()].map(({ line }) => line),
      ...leaving.map(([from]) => from),
    ];
    assert.deepEqual(drawn(lines), drawn([...before.nodes.values()].map(({ line }) => line)));
  }
});
