import "./plain-document.mjs";
import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange, overflows } from "../src/panels/tree/arrangement";
import { caveat } from "../src/panels/tree/foot";
import { faults } from "./legibility.mjs";
import { LESSONS, randomLesson, scenesOf, seeded } from "./random-trees.mjs";

/** Of each kind. Set TREES for a longer search. */
const TREES = Number(process.env.TREES ?? 8);
const room = (width, height, em, smallestType) => ({
  width,
  height,
  em,
  smallestType,
  font: "sans-serif",
});
const PROJECTOR = room(1220, 400, 18.7, 14);

/** From a phone's panel to a whole projector. */
function randomRoom(random) {
  const [width, height] = [300 + random.below(30) ** 2, 280 + random.below(300)];
  return random.below(2)
    ? room(width, height, 15, 11)
    : room(width, height, 15 + random.below(6), 14);
}

/** What the step promises, read from what Python sent. */
function promised({ spec, geometry, nodes }) {
  const notes = spec.notes.map(({ node, onBranch }) => `${onBranch ? "badge" : "box"} ${node}`);
  const inner = nodes.filter((node) => node >= geometry.tips && geometry.names[node]);
  return [
    ...geometry.names.slice(0, geometry.tips).map((_, tip) => `tip ${tip}`),
    ...inner.filter((node) => !notes.includes(`box ${node}`)).map((node) => `name ${node}`),
    ...Object.keys(spec.numbers).map((node) => `number ${node}`),
    ...notes,
  ].sort();
}

function faultsOf({ shape, view, placed }) {
  const labels = [...placed].map(([{ id, node, kind }, { box, leader, covers }]) => ({
    text: id,
    node,
    isOnBranch: kind === "number" || kind === "badge",
    box: [box.left, box.top, box.left + box.width, box.top + box.height],
    leader,
    covers,
  }));
  const branches = shape.branches.map((node) => ({
    node,
    parent: shape.geometry.parents[node],
    corners: shape.branch(node).map(view.pixel),
  }));
  return faults(labels, branches, [view.width, view.height]);
}

/** Whether the branches on the screen are in proportion to their lengths. */
function isToScale({ shape, view }) {
  const { lengths } = shape.geometry;
  return shape.branches.every((node) => {
    const [[x0, y0], [x1, y1]] = shape.branch(node).map(view.pixel);
    const rounding = 0.5 * 10 ** -(lengths[node].split(".")[1]?.length ?? 9);
    return (
      Math.abs(Math.hypot(x1 - x0, y1 - y0) - lengths[node] * view.scale) <
      1.5 + rounding * view.scale
    );
  });
}

const tipsOf = ({ placed }) =>
  [...placed]
    .filter(([{ kind }]) => kind === "tip")
    .map(([, { box }]) => Object.values(box).map(Math.round));

for (const kind of Object.keys(LESSONS)) {
  test(`up to 15 tips, every label of every step of ${kind} plainly has its place`, () => {
    for (let seed = 0; seed < TREES; seed++) {
      const random = seeded(seed);
      const [tips, within] = [seed % 2 ? 15 : 2 + random.below(13), randomRoom(random)];
      const where = `seed ${seed}: ${tips} tips in ${Object.values(within)}`;
      const steps = randomLesson(random, kind, tips, seed % 6 === 4);
      const drawn = steps.map(([shape, scene]) => arrange(shape, scene, within));
      for (const step of drawn) {
        const { shape, view, placed } = step;
        const [tags, said] = [[...placed.keys()], caveat(step, within)];
        assert.deepEqual(tags.map(({ id }) => id).sort(), promised(shape), where);
        assert.deepEqual(faultsOf(step), [], where);
        assert.deepEqual(tipsOf(step), tipsOf(drawn[0]), where);
        assert.ok(
          tags.every((tag) => view.typeOf(tag) >= within.smallestType),
          where,
        );
        for (const tip of shape.allTips) {
          assert.equal(
            view.name(tip).join("").replace("\n", " "),
            shape.geometry.names[tip],
            where,
          );
        }
        assert.ok(
          shape.geometry.shapeOnly || isToScale(step) || said.includes("Not to scale"),
          where,
        );
        assert.equal(
          said.includes("Scroll"),
          view.room.width > within.width || view.room.height > within.height,
        );
      }
    }
  });

  test(`15 tips of ${kind} fit across a projector without scrolling`, () => {
    for (let seed = 0; seed < TREES; seed++) {
      const [[shape, scene]] = randomLesson(seeded(seed), kind, 15);
      if (shape.layout.elbows)
        assert.ok(!overflows(arrange(shape, scene, PROJECTOR), PROJECTOR), `seed ${seed}`);
    }
  });

  test(`past 15 tips, ${kind} counts what is hidden and says how to see it`, () => {
    for (let seed = 0; seed < TREES; seed++) {
      const random = seeded(seed);
      const within = randomRoom(random);
      const [shape, scene] = randomLesson(random, kind, random.pick([16, 20, 33, 120])).at(-1);
      const step = arrange(shape, scene, within);
      const said = caveat(step, within);
      const counted = (said.match(/\d+/g) ?? []).reduce((sum, each) => sum + Number(each), 0);
      assert.equal(counted, promised(shape).length - step.placed.size, said);
      assert.equal(said.endsWith("hidden: drag to zoom in."), counted > 0);
      assert.ok(
        [...step.placed.keys()].every((tag) => step.view.typeOf(tag) >= within.smallestType),
      );
    }
  });
}

test("zooming in on a node of a large tree shows its labels", () => {
  for (const [seed, kind] of ["joining", "support", "fitch", "placing"].entries()) {
    const random = seeded(seed);
    const [shape, scene] = randomLesson(random, kind, 80).at(-1);
    if (!shape.layout.elbows) continue;
    const whole = arrange(shape, scene, PROJECTOR).view.ranges;
    for (const node of shape.branches.filter(() => random.next() < 0.1)) {
      const zoom = { x: whole.x, y: [-3, 3].map((rows) => shape.at(node)[1] + rows) };
      const shown = [...arrange(shape, scene, PROJECTOR, { zoom }).placed.keys()];
      const isOurs = (id) => id.endsWith(` ${node}`);
      assert.deepEqual(
        shown
          .map(({ id }) => id)
          .filter(isOurs)
          .sort(),
        promised(shape).filter(isOurs),
        kind,
      );
    }
  }
});

test("room is kept for boxes that are to come in steps that have not arrived", () => {
  const half = room(700, 360, 18.7, 14);
  for (let seed = 0; seed < TREES; seed++) {
    const steps = randomLesson(seeded(seed), "sankoff", 12);
    const [[{ geometry, layout }, { batch }], , [{ spec }]] = steps;
    const numbers = { ...batch.numbers, room: { decimal: "0000" } };
    const boxesToCome = [spec.notes[0], { ...spec.notes.at(-1), cells: Array(4).fill("room") }];
    const specs = [{ notes: [] }, spec].map((each) => ({ ...each, boldNames: true, boxesToCome }));
    const [first, later] = scenesOf(geometry, layout, specs, numbers, false).map((step) =>
      arrange(...step, half),
    );
    assert.deepEqual(tipsOf(later), tipsOf(first));
    assert.deepEqual(faultsOf(later), []);
  }
});
