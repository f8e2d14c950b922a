/** A ring around a point of a drawing, with a name beside it that is always large enough to read. */
import { h } from "../dom";
import type { Point } from "../panels/plot";
import type { Words } from "../shown-names";

const GAP_PX = 11;

export class Flag {
  #ring = h("i", { class: "ps-found-ring" });
  #name = h("b", { class: "ps-found-name" });
  readonly element = h("div", { class: "ps-flag", hidden: true }, this.#ring, this.#name);

  /** The name goes on the side that is asked for, unless only the other has room. */
  show(at: Point | undefined, words: Words = [], side: "left" | "right" = "right") {
    this.element.hidden = !at;
    if (!at) return;
    const [x, y] = at;
    this.#name.replaceChildren(...words);
    const { clientWidth: width, clientHeight: height } = this.element;
    const { offsetWidth: long, offsetHeight: tall } = this.#name;
    this.element.hidden = x < 0 || y < 0 || x > width || y > height;
    const [left, right] = [x - GAP_PX - long, x + GAP_PX];
    const within = (start: number, most: number) => Math.max(0, Math.min(start, most));
    const sides = side === "left" ? [left, right] : [right, left];
    const beside = sides.find((start) => start === within(start, width - long));
    const clear = y > tall + GAP_PX ? y - GAP_PX - tall : y + GAP_PX;
    const top = beside === undefined ? clear : within(y - tall / 2, height - tall);
    this.#ring.style.cssText = `left:${x}px;top:${y}px`;
    this.#name.style.cssText = `left:${beside ?? within(x - long / 2, width - long)}px;top:${top}px`;
  }
}
