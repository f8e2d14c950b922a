import assert from "node:assert/strict";
import { test } from "node:test";
import { fits, namesIn, readArithmetic } from "../src/page/compare";
import { carriedVerdict } from "../src/page/rounding";

test("a number may be written in many ways", () => {
  for (const text of ["9.5", "9,5", "19/2", "9 1/2", "9½", "(4+5+10)/2", "r = 9.5"]) {
    assert.equal(readArithmetic(text).value, 9.5, text);
  }
  assert.equal(readArithmetic("−17").value, -17);
});

test("what is no arithmetic says why", () => {
  const faults = ["1/0", "log(2)", "(1", "alert(1)"].map(readArithmetic);
  assert.deepEqual(faults, ["byZero", "notLn", "notArithmetic", "notArithmetic"]);
});

test("an answer is held to as many places as it has, and at least to those asked for", () => {
  const isTwoThirds = (text, orCutOff) => fits(readArithmetic(text), 2 / 3, 2, orCutOff, 0, false);
  const answers = ["2/3", "0.67", "0.667", "0.66", "0.670", "0.7"];
  const accepted = (orCutOff) => answers.filter((text) => isTwoThirds(text, orCutOff));
  assert.deepEqual(accepted(false), ["2/3", "0.67", "0.667"]);
  assert.deepEqual(accepted(true), ["2/3", "0.67", "0.667", "0.66"]);
});

test("a pair is found in either order and any case, and nothing else is", () => {
  const names = ["Mus", "Mus spretus", "Rattus"];
  assert.deepEqual(namesIn("rattus and mus spretus", names), ["Mus spretus", "Rattus"]);
  assert.equal(namesIn("Rattus and Felis", names), undefined);
});

test("what follows from the student's own rounding is right, and its opposite a wrong sign", () => {
  const working = {
    formula: ["/", ["−", ["+", 5, "rA"], "rB"], 2],
    operands: { rA: [32 / 3, 10.67], rB: [34 / 3, 11.33] },
    right: "right",
    sign: "sign",
    places: 2,
  };
  const verdict = (text) => carriedVerdict(working, readArithmetic(text), { rA: 10.7, rB: 11.3 });
  assert.deepEqual(["2.2", "-2.2", "2.3"].map(verdict), ["right", "sign", undefined]);
});

test("nothing is carried where no operand was rounded", () => {
  const working = { formula: ["/", "d", 2], operands: { d: [5, 5] }, right: "right", places: 2 };
  assert.equal(carriedVerdict(working, readArithmetic("2.5"), {}), undefined);
});
