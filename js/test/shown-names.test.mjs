import assert from "node:assert/strict";
import { test } from "node:test";
import { Names, textOf } from "../src/shown-names";

const species = (name, key, label = name) => [label, [name, ""], [key, ""]];
const names = new Names([
  species("Ailuropoda melanoleuca", "A.mel"),
  species("Lynx pardinus", "Lyn.par"),
  species("Lepus pardinus", "Lep.par"),
  species("Homo sapiens", "H.sap", "XX_1.1 Homo sapiens (complete)"),
  ["Northern tree shrew", ["", "Northern tree shrew"], ["", "North."]],
]);
const fitted = (labels, most) => names.fitted(labels, most).map(textOf);

test("a genus becomes its initial only where the name is too long", () => {
  const labels = ["Ailuropoda melanoleuca", "XX_1.1 Homo sapiens (complete)"];
  assert.deepEqual(fitted(labels, 14), ["A. melanoleuca", "Homo sapiens"]);
});

test("a first word is no genus unless Python says so", () => {
  assert.deepEqual(fitted(["Tree shrew"], 9), ["Tree …rew"]);
});

test("initials never make two species alike", () => {
  assert.equal(new Set(fitted(["Lynx pardinus", "Lepus pardinus"], 11)).size, 2);
});

test("a row is headed by a key rather than a name without its middle", () => {
  assert.deepEqual(names.forRows(["Northern tree shrew", "u1"], 14).map(textOf), ["North.", "u1"]);
});
