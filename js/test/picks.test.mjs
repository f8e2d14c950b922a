import assert from "node:assert/strict";
import { test } from "node:test";
import { Labels } from "../src/homework/labels";
import { Picks } from "../src/homework/picks";

const FORM = {
  names: [..."ABCDZY"],
  given: ["0123", "1045", "2406", "3560"].map((row) => [...row]),
  rounds: [
    ["pair 1", ["first distance", "second distance"]],
    ["pair 2", ["last distance"]],
  ],
};
const PLACES = ["pair 1", "first distance", "second distance", "pair 2", "last distance", "tree"];

test("a new pick sets later answers aside, and the old pick brings them back", () => {
  const given = { "pair 1": ["A", "B"], "first distance": "2.5", tree: "(A,B)" };
  const answers = { ...given };
  const picks = new Picks(FORM, PLACES, answers, {});
  picks.set("pair 1", ["A"]);
  assert.equal(answers["first distance"], "2.5");
  picks.set("pair 1", ["A", "C"]);
  assert.deepEqual(answers, { "pair 1": ["A", "C"], tree: "(A,B)" });
  assert.deepEqual(picks.withAnswersAside("pair 1"), [["A", "B"]]);
  picks.set("pair 1", ["A", "B"]);
  assert.deepEqual(answers, given);
  assert.deepEqual(picks.withAnswersAside("pair 1"), []);
});

test("the next table follows from the student's own pick and distances", () => {
  const labels = new Labels(FORM, { "pair 1": ["B", "D"], "second distance": "2.5" });
  const [a, z, c] = [0, 1, 2].map((at) => [2, at]);
  assert.equal(labels.words([a, z, c]), "AZC");
  assert.deepEqual(labels.distance([a, c]), { text: "2", isOwn: false });
  assert.deepEqual(labels.distance([z, c]), { text: "2.5", isOwn: true });
  assert.deepEqual(labels.distance([z, a]), { text: "?", isOwn: true });
  assert.equal(labels.knows([[3, 0]]), false);
});
