/** Small boxes of values that sit on a tree's nodes and branches. */
import { h } from "../../dom";
import type { Option } from "../../frame";
import type { Scene } from "../../scene";
import { textWidth } from "../labels";
import type { Point } from "../plot";
import { MOST_TIPS_FULLY_LABELLED, type Note, type Shape } from "./shape";

const [LINE_EM, TIGHT_LINE_EM, HEADING_EM, PADDING_EM] = [1.15, 0.95, 0.95, 0.4];
export const NOTE_BORDERS_PX = 2;

export interface NoteBox {
  note: Note;
  element: HTMLElement;
}

/** With many rows, a note is no taller than a tip's label. */
const isTight = ({ geometry }: Shape) => geometry.tips > MOST_TIPS_FULLY_LABELLED;

function nameIn({ onBranch, node }: Note, shape: Shape): string {
  const { tips, names } = shape.geometry;
  return onBranch || node < tips || isTight(shape) ? "" : names[node];
}

/** Their widths in ems. */
function columns(note: Note, shape: Shape, scene: Scene, isFlat: boolean): number[] {
  const width = (text = "") => textWidth(text, scene.palette.font);
  const cells = note.cells.map((key, at) => {
    const [value, heading] = [width(scene.text(key)), width(note.headings[at])];
    return isFlat && heading ? heading + width("  ") + value : Math.max(value, heading, 0.7);
  });
  const name = nameIn(note, shape);
  return [...(name ? [width(name)] : []), ...cells].map((each) => each + PADDING_EM);
}

/** In ems: with its headings above its cells, and with them before. */
export function noteSizes(note: Note, shape: Shape, scene: Scene): [Point, Point] {
  const size = (isFlat: boolean): Point => [
    columns(note, shape, scene, isFlat).reduce((sum, width) => sum + width),
    (isTight(shape) ? TIGHT_LINE_EM : LINE_EM) + (note.headings.length && !isFlat ? HEADING_EM : 0),
  ];
  return [size(false), size(true)];
}

export function noteBox(note: Note, shape: Shape, scene: Scene, isFlat: boolean): NoteBox {
  const cells = note.cells.map((key, at) => {
    const cell = scene.number("span", key);
    const heading = note.headings[at];
    if (heading) cell.prepend(h("small", {}, `${heading} `));
    cell.role = "button";
    cell.tabIndex = -1;
    const words = `${scene.quantity(key).name} = ${scene.text(key)}`;
    cell.ariaLabel = heading ? `${heading} ${scene.text(key)}: ${words}` : words;
    return cell;
  });
  const widths = columns(note, shape, scene, isFlat).map((width) => `${width}em`);
  const attributes = {
    class: `ps-note${isTight(shape) ? " ps-tight" : ""}${isFlat ? " ps-flat" : ""}`,
    style: `grid-template-columns:${widths.join(" ")}`,
    "data-on": note.onBranch ? "branch" : "node",
    "data-mark": note.onBranch ? undefined : scene.frame.nodeMarks[note.node],
  };
  const name = nameIn(note, shape);
  return { note, element: h("div", attributes, name && h("b", {}, name), ...cells) };
}

/** All of a tree's notes are one stop for the Tab key, with the arrow keys moving among them. */
export class NoteLayer {
  readonly element = h("div", { class: "ps-tree-notes" });
  #boxes: NoteBox[] = [];

  constructor() {
    this.element.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      event.stopPropagation();
      const cells = this.#cells();
      cells.at((cells.indexOf(event.target as HTMLElement) + step) % cells.length)?.focus();
    });
  }

  draw(boxes: NoteBox[]) {
    this.#boxes = boxes;
    this.element.replaceChildren(...boxes.map(({ element }) => element));
    this.#cells()[0]?.setAttribute("tabindex", "0");
  }

  optionFor(number: HTMLElement): Option | undefined {
    return this.#boxes.find(({ element }) => element.contains(number))?.note.option ?? undefined;
  }

  #cells(): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>("[data-key]")];
  }
}
