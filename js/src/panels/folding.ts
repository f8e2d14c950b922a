/** Showing only the rows that a step is about, where a whole table would be too small to read. */
import { button } from "../dom";
import type { Scene } from "../scene";

const FEWEST_ROWS = 5;
const MOST_ROWS_ALWAYS_WHOLE = 8;

export class Folding {
  #rows = Number.POSITIVE_INFINITY;
  #isWhole = false;
  /** The most rows that any table has asked about since the last `tighten`. */
  #longest = 0;

  constructor(private changed: () => void) {}

  forget() {
    this.#rows = Number.POSITIVE_INFINITY;
  }

  /** Told what share of a legible size the tables came to; returns whether to draw them again. */
  tighten(share: number): boolean {
    const shown = Math.min(this.#rows, this.#longest);
    const mustStayWhole = this.#isWhole || this.#longest <= MOST_ROWS_ALWAYS_WHOLE;
    this.#longest = 0;
    if (share >= 1 || mustStayWhole || shown <= FEWEST_ROWS) return false;
    this.#rows = Math.max(FEWEST_ROWS, Math.floor(shown * share));
    return true;
  }

  /** The places in `nodes` to show: those of the step's own nodes, and the nearest to them. */
  places(nodes: number[], scene: Scene): number[] {
    this.#longest = Math.max(this.#longest, nodes.length);
    const all = nodes.map((_, at) => at);
    if (this.#isWhole || nodes.length <= this.#rows) return all;
    const { featured, nodeMarks } = scene.frame;
    const named = featured.flatMap((key) => scene.quantity(key).nodes ?? []);
    const focus = all.filter((at) => nodes[at] in nodeMarks || named.includes(nodes[at]));
    const away = (at: number) =>
      Math.min(at + nodes.length, ...focus.map((to) => Math.abs(to - at)));
    return all
      .sort((a, b) => away(a) - away(b))
      .slice(0, this.#rows)
      .sort((a, b) => a - b);
  }

  toggle(rows: number): HTMLElement | undefined {
    if (rows <= this.#rows && !this.#isWhole) return undefined;
    const flip = () => {
      this.#isWhole = !this.#isWhole;
      this.changed();
    };
    return button({ class: "ps-fold" }, flip, this.#isWhole ? "show part" : `show all ${rows}`);
  }
}
