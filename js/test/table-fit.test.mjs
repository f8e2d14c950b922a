import assert from "node:assert/strict";
import { test } from "node:test";
import { TableFit } from "../src/table-fit";

const TEXT_PX = 16;

globalThis.getComputedStyle = (element) => element.style;

/** Gives a function that fits tables, each [ems across, ems down], into a figure of this size. */
function figureOf(width, height, flexDirection = "row") {
  const properties = {};
  const style = {
    fontSize: `${TEXT_PX}px`,
    flexDirection,
    getPropertyValue: () => "10px",
    setProperty: (name, value) => Object.assign(properties, { [name]: value }),
    removeProperty: (name) => delete properties[name],
  };
  const side = { offsetHeight: height };
  const sheet = { style: { fontSize: `${TEXT_PX}px` }, dataset: {} };
  const fit = new TableFit({ style, offsetWidth: width }, side, sheet);
  const type = () => Number.parseFloat(sheet.style.fontSize);

  return (tables, { round = 0, isAlone = false } = {}) => {
    sheet.children = tables.map(([across, down]) => ({
      getBoundingClientRect: () => ({ width: across * type(), height: down * type() }),
    }));
    const share = fit.apply(round, isAlone, false);
    return {
      share,
      type: type(),
      width: Number.parseFloat(properties["--tables"]),
      isStacked: sheet.dataset.stacked === "true",
    };
  };
}

const twoOf = (across, down) => Array(2).fill([across, down]);

test("a small table is set only a little larger than the text", () => {
  const { type, share } = figureOf(1000, 400)([[8, 5]]);
  assert.deepEqual([type, share > 1], [1.25 * TEXT_PX, true]);
});

test("wide tables are stacked, and tall ones stand side by side", () => {
  assert.equal(figureOf(1000, 400)(twoOf(25, 8)).isStacked, true);
  assert.equal(figureOf(1000, 400)(twoOf(10, 20)).isStacked, false);
});

test("a table leaves room for a drawing, unless it is alone or above it", () => {
  const table = [[45, 10]];
  assert.ok(figureOf(1000, 400)(table).width <= 560);
  assert.ok(figureOf(1000, 400)(table, { isAlone: true }).width > 900);
  assert.ok(figureOf(1000, 400, "column")(table).width > 750);
});

test("a table that cannot fit stays legible, and says by how much it missed", () => {
  const { type, share } = figureOf(1000, 400)([[99, 20]]);
  assert.deepEqual([type, share], [11.5, 5.5 / 11.5]);
});

test("as a table shrinks its side keeps its width, and its type grows only in a new round", () => {
  const fit = figureOf(1000, 400);
  const first = fit([[36, 12]]);
  const smaller = fit([[24, 8]]);
  const nextRound = fit([[24, 8]], { round: 1 });
  assert.equal(smaller.type, first.type);
  assert.ok(nextRound.type > first.type);
  assert.deepEqual([smaller.width, nextRound.width], [first.width, first.width]);
});
