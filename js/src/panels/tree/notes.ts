/** Small boxes of values that sit on a tree's nodes and branches. */
import { h } from "../../dom";
import type { Option } from "../../frame";
import type { Scene } from "../../scene";
import { textWidth } from "../labels";
import type { Point } from "../plot";
import { MOST_TIPS_FULLY_LABELLED, type Note, type Shape } from "./shape";

const [LINE_EM, TIGHT_LINE_EM, HEADING_EM, PADDING_EM] = [1.15, 0.95, 0.95, 0.4];
const [PIE_EM, LEAST_PIE_EM, ALL_PIES_EM, SLICE_GAP] = [2.6, 1.5, 21, 0.003];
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

const pieSize = ({ geometry }: Shape) =>
  Math.max(LEAST_PIE_EM, Math.min(PIE_EM, ALL_PIES_EM / geometry.tips));

/** Their widths in ems. */
function columns(note: Note, shape: Shape, scene: Scene, isFlat: boolean): number[] {
  const width = (text = "") => textWidth(text, scene.palette.font);
  const cells = note.cells.map((key, at) => {
    const [value, heading] = [width(scene.text(key)), width(note.headings[at])];
    return (isFlat || note.isStacked) && heading
      ? heading + width("  ") + value
      : Math.max(value, heading, 0.7);
  });
  const name = nameIn(note, shape);
  const named = name ? [width(name) + PADDING_EM] : [];
  if (note.pie) return [pieSize(shape), ...named];
  const across = note.isStacked ? [Math.max(...cells)] : cells;
  return [...named, ...across.map((each) => each + PADDING_EM)];
}

function height(note: Note, shape: Shape, isFlat: boolean): number {
  const line = isTight(shape) ? TIGHT_LINE_EM : LINE_EM;
  if (note.pie) return pieSize(shape);
  if (note.isStacked) return line * note.cells.length;
  return line + (note.headings.length && !isFlat ? HEADING_EM : 0);
}

/** Its slices are parted by lines and bear letters, so that colour is not the only cue. */
function makePie(cell: HTMLElement, pie: NonNullable<Note["pie"]>, name: string) {
  const gap = pie.length > 1 ? SLICE_GAP : 0;
  const stops = pie.map(
    ([start, end, colour]) => `#333 0 ${start + gap}turn, ${colour} 0 ${end - gap}turn`,
  );
  cell.classList.add("ps-pie");
  cell.style.background = `conic-gradient(${stops}, ${gap ? "#333" : pie[0][2]} 0)`;
  const lettered = pie.filter(([, , , letter]) => letter);
  cell.replaceChildren(
    ...lettered.map(([, , , letter, x, y]) =>
      h("i", { style: `left:${50 + 50 * x}%;top:${50 + 50 * y}%`, "data-letter": letter }),
    ),
  );
  const shares = lettered.map(
    ([from, to, , letter]) => `${letter} ${Math.round(100 * (to - from))}%`,
  );
  cell.ariaLabel = `${name}: ${shares.join(", ")}`;
}

/** In ems: with its headings above its cells, and with them before. */
export function noteSizes(note: Note, shape: Shape, scene: Scene): [Point, Point] {
  const size = (isFlat: boolean): Point => [
    columns(note, shape, scene, isFlat).reduce((sum, width) => sum + width),
    height(note, shape, isFlat),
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
    if (note.pie) makePie(cell, note.pie, shape.geometry.names[note.node]);
    return cell;
  });
  const widths = columns(note, shape, scene, isFlat).map((width) => `${width}em`);
  const form = note.pie
    ? " ps-with-pie"
    : note.isStacked
      ? " ps-stacked"
      : isFlat
        ? " ps-flat"
        : "";
  const attributes = {
    class: `ps-note${isTight(shape) ? " ps-tight" : ""}${form}`,
    style: `grid-template-columns:${widths.join(" ")};--rows:${cells.length}`,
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
