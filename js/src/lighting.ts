/** Which numbers, nodes and branches are lit for some worked lines, and in which colours. */
import type { Scene } from "./scene";
import { HUES } from "./theme";

export interface Lighting {
  /** The numbers being explained. */
  subjects: string[];
  /** Their operands' hues. */
  hues: Map<string, number>;
  /** Whether the user is pointing at the subject, rather than the step featuring it. */
  pointed: boolean;
  /** The node that the subject is about, whose row of a table is the one to light. */
  row?: number;
  /** The node or sample that the user is pointing at, in any panel. */
  node?: number;
}

export function lightingFor(scene: Scene, subjects: string[], pointed: boolean): Lighting {
  const hues = new Map<string, number>();
  let used = 0;
  for (const subject of subjects) {
    const { formula, operands = [] } = scene.quantity(subject);
    if (formula === undefined) continue;
    // An operand keeps the colour that it had in an earlier line.
    const given = new Map<number, number>();
    operands.forEach((operand, place) => {
      if (hues.has(operand)) return;
      const group = scene.batch.formulas[formula].hues[place];
      const hue = given.get(group) ?? used++ % HUES;
      given.set(group, hue);
      hues.set(operand, hue);
    });
  }
  return { subjects, hues, pointed, row: scene.batch.numbers[subjects[0]]?.nodes?.[0] };
}

export function lightNumbers(within: HTMLElement, { subjects, hues, row }: Lighting) {
  const lit = new Map<string, HTMLElement>();
  for (const element of within.querySelectorAll<HTMLElement>("[data-key]")) {
    const key = element.dataset.key ?? "";
    const light = subjects.includes(key) ? "subject" : hues.get(key)?.toString();
    delete element.dataset.light;
    if (light === undefined) continue;
    // A symmetric table holds each number twice, but it is used only once.
    const twin = lit.get(key);
    if (twin?.closest(".ps-matrix")?.contains(element)) {
      if (element.parentElement?.dataset.node !== String(row)) continue;
      delete twin.dataset.light;
    }
    element.dataset.light = light;
    lit.set(key, element);
  }
}
