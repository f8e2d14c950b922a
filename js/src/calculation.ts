/** A worked line: the name, the formula in symbols, the same in numbers, and the result. */
import { h } from "./dom";
import type { Template } from "./frame";
import type { Lighting } from "./lighting";
import type { Scene } from "./scene";
import type { Words } from "./shown-names";

export function workedLine(scene: Scene, key: string, lighting: Lighting): HTMLElement {
  const { name, formula, operands = [], meaning, editable, blank } = scene.quantity(key);
  const keyed = (text: string) => scene.names.keysIn(text);
  const side = (sign: string, ...parts: (Node | string)[]) =>
    h("span", { class: "ps-side" }, ` ${sign} `, ...parts);
  const filled = (template: Template, text: (operand: string) => Words) =>
    template.flatMap((piece) => {
      if (typeof piece === "string") return keyed(piece);
      const operand = operands[piece];
      const attributes = { class: "ps-operand", "data-light": lighting.hues.get(operand) };
      return h("span", attributes, ...text(operand));
    });

  const line = h("div", { class: "ps-line" }, h("span", { class: "ps-name" }, ...keyed(name)));
  if (formula !== undefined) {
    const { symbols, numbers, decimals } = scene.batch.formulas[formula];
    const sign = operands.some((operand) => scene.isRounded(operand)) ? "≈" : "=";
    line.append(side("=", ...filled(symbols, (operand) => keyed(scene.quantity(operand).name))));
    const template = (!scene.fractions && decimals) || numbers;
    const worked = side(sign, ...filled(template, (operand) => [scene.text(operand)]));
    const repeatsResult = worked.textContent === ` ${sign} ${scene.text(key)}`;
    if (!blank && !repeatsResult) line.append(worked);
  }
  line.append(side(scene.isRounded(key) ? "≈" : "=", h("b", {}, scene.text(key))));
  if (meaning)
    line.append(
      " ",
      h(
        "span",
        { class: "ps-meaning" },
        ...keyed(meaning),
        editable && "; click it to try another value",
      ),
    );
  return line;
}
