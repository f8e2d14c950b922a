/** A few lines to be read closely, such as Newick. Each may be an answer to click. */
import { h, morph } from "../dom";
import type { Scene } from "../scene";
import type { Panel } from "./panel";

interface LinesSpec {
  title: string;
  lines: string[];
  /** For each line, or none. */
  answers: string[];
}

export class LinesPanel implements Panel<LinesSpec> {
  readonly side = "drawing";
  readonly element = h("div", { class: "ps-lines" });

  heightEm(): number {
    return 23;
  }

  draw({ title, lines, answers }: LinesSpec, { names }: Scene) {
    const caption = h("div", { class: "ps-caption ps-headline" }, title);
    const rows = lines.map((line, at) =>
      answers[at]
        ? h("button", { type: "button", "data-answer": answers[at] }, ...names.namesIn(line))
        : h("p", {}, ...names.namesIn(line)),
    );
    const parts = [h("div", { class: "ps-bar" }, caption), h("div", {}, ...rows)];
    morph(this.element, h("div", { class: "ps-lines" }, ...parts));
  }
}
