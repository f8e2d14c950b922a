/** The line under a tree: its scale, and whatever the picture does not show. */
import { button, h } from "../../dom";
import { counted } from "../../wording";
import { type Arrangement, canSpread, isOutOfScale, overflows } from "./arrangement";
import { MOST_TIPS_FULLY_LABELLED } from "./shape";
import type { Room } from "./viewport";

const LIST = new Intl.ListFormat("en-GB");

const ifAny = (count: number, one: string, many?: string) =>
  count > 0 ? [counted(count, one, many)] : [];

/** What is hidden, and how to see it. */
export function caveat(arrangement: Arrangement, room: Room): string {
  const { shape, hidden } = arrangement;
  const { spec, geometry } = shape;
  const { tip = 0, name = 0, number = 0, box = 0, badge = 0 } = hidden;
  const missing = [
    ...ifAny(tip, "name"),
    ...ifAny(number, spec.numbersMatter ? "number" : "length"),
    ...ifAny(name, "node label"),
    ...ifAny(box + badge, "box", "boxes"),
  ];
  const remedy = geometry.tips > MOST_TIPS_FULLY_LABELLED ? ": drag to zoom in" : "";
  const sentences = [
    isOutOfScale(shape) && "Not to scale.",
    overflows(arrangement, room) && "Scroll for the rest.",
    missing.length > 0 && `${LIST.format(missing)} hidden${remedy}.`,
    ...ifAny(spec.notesLeftOut, "box is", "boxes are").map(
      (some) => `${some} left out: use fewer taxa.`,
    ),
  ];
  return sentences.filter(Boolean).join(" ");
}

export class Foot {
  readonly wishes = { toScale: false, spread: false };
  #scale = h("span", { class: "ps-scale" });
  #caveat = h("span", { class: "ps-caveat" });
  #offered: "toScale" | "spread" = "toScale";
  #switch: HTMLElement;
  readonly element: HTMLElement;

  constructor(changed: () => void) {
    this.#switch = button({}, () => {
      this.wishes[this.#offered] = !this.wishes[this.#offered];
      changed();
    });
    this.element = h("div", { class: "ps-tree-foot" }, this.#scale, this.#caveat, this.#switch);
  }

  draw(arrangement: Arrangement, room: Room) {
    const { shape, view, canShowAll } = arrangement;
    const bar = shape.layout.scaleBar;
    const width = bar && shape.branches.length ? bar.length * view.scale : 0;
    this.#scale.hidden = !width || width > room.width / 2;
    this.#scale.textContent = bar?.text ?? "";
    this.#scale.style.width = `${width}px`;
    const words = caveat(arrangement, room);
    this.#caveat.textContent = words;
    this.#offered = canSpread(shape, room) ? "spread" : "toScale";
    const offer = {
      spread: this.wishes.spread ? "Fit it all in" : words && "Spread out",
      toScale: canShowAll ? "Show every label" : isOutOfScale(shape) ? "Draw to scale" : "",
    }[this.#offered];
    this.#switch.textContent = offer;
    this.#switch.hidden = !offer;
  }
}
