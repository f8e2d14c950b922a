/** Pointing at the nodes of a drawing, and ringing the one that is pointed at in any panel. */
import { h } from "../dom";
import type { Point } from "./plot";

const REACH_PX = 14;
const GAP_PX = 13;

export class Spotlight {
  #card = h("div", { class: "ps-card", hidden: true });
  #ring = h("div", { class: "ps-spotlight", hidden: true });
  #pixels = new Map<number, Point>();

  constructor(private stage: HTMLElement) {
    stage.append(this.#ring, this.#card);
    // The stepper's pointer reads this as the event bubbles past.
    const mark = ({ clientX, clientY }: PointerEvent) => {
      const { left, top } = stage.getBoundingClientRect();
      stage.dataset.pointsAt = String(this.#nearest([clientX - left, clientY - top]) ?? "");
    };
    stage.addEventListener("pointermove", mark);
    stage.addEventListener("pointerdown", mark);
  }

  place(pixels: Iterable<[number, Point]>) {
    this.#pixels = new Map(pixels);
  }

  /** The first line is its name. */
  show(node: number | undefined, describe: (node: number) => string[]) {
    const at = node === undefined ? undefined : this.#pixels.get(node);
    this.#ring.hidden = this.#card.hidden = !at;
    if (node === undefined || !at) return;
    const [name, ...details] = describe(node);
    const isHere = this.stage.matches(":hover");
    this.stage.dataset.spot = at[1] > this.stage.clientHeight / 2 ? "low" : "high";
    this.#card.replaceChildren(
      h("b", {}, name),
      ...(isHere ? details : []).map((d) => h("p", {}, d)),
    );
    this.#card.hidden = !this.#card.textContent;
    this.#ring.style.left = `${at[0]}px`;
    this.#ring.style.top = `${at[1]}px`;
    const [long, tall] = [this.#card.offsetWidth, this.#card.offsetHeight];
    const left = Math.max(0, Math.min(at[0] + GAP_PX, this.stage.clientWidth - long));
    const top = at[1] > tall + GAP_PX ? at[1] - tall - GAP_PX : at[1] + GAP_PX;
    this.#card.style.cssText = `left:${left}px;top:${top}px`;
  }

  #nearest([x, y]: Point): number | undefined {
    let [best, least]: [number | undefined, number] = [undefined, REACH_PX];
    for (const [node, at] of this.#pixels) {
      const away = Math.hypot(at[0] - x, at[1] - y);
      if (away < least - 0.01) [best, least] = [node, away];
    }
    return best;
  }
}
