/** Handles by which branches are dragged. Each moves a slider, which is the way for a keyboard. */
import { Controls } from "../../controls";
import { h } from "../../dom";
import type { Scene } from "../../scene";
import type { Arrangement } from "./arrangement";

export class GripLayer {
  readonly element = h("div", { class: "ps-grips", "aria-hidden": "true" });
  #drawn?: [Arrangement, Scene];
  /** At the scale that it began with, since the tree may be fitted anew as it grows. */
  #drag?: (x: number) => void;

  constructor() {
    const { element } = this;
    element.addEventListener("pointerdown", (event) => {
      const node = Number((event.target as HTMLElement).dataset.grip);
      if (!this.#drawn || Number.isNaN(node) || event.button) return;
      const [{ shape, view }, scene] = this.#drawn;
      const [name, length] = shape.spec.grips?.[node] ?? ["", 0];
      const controls = Controls.of(scene.source);
      this.#drag = (x) => controls?.slide(name, length + (x - event.clientX) / view.scale);
      element.setPointerCapture(event.pointerId);
      controls?.pick(name, length);
    });
    element.addEventListener("pointermove", ({ clientX }) => this.#drag?.(clientX));
    element.addEventListener("lostpointercapture", () => {
      this.#drag = undefined;
    });
  }

  draw(arrangement: Arrangement, scene: Scene) {
    this.#drawn = [arrangement, scene];
    const { shape, view } = arrangement;
    const nodes = Object.keys(shape.spec.grips ?? {}).map(Number);
    const grips = nodes.filter(view.shows).map((node) => {
      const [[right, top], [left]] = shape.branch(node).map(view.pixel);
      const style = `left:${left}px;top:${top}px;width:${right - left}px`;
      const isHeld = shape.spec.fresh.includes(node);
      return h("div", { class: isHeld ? "ps-held" : undefined, style, "data-grip": node });
    });
    this.element.style.setProperty("--row", `${view.row}px`);
    this.element.replaceChildren(...grips);
  }
}
