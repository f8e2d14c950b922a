/** Small boxes of values that sit on a tree's nodes and branches. */
import { h } from "../../dom";
import type { Option } from "../../frame";
import type { Scene } from "../../scene";
import { type LabelPlacer, textWidth } from "../labels";
import type { Point } from "../plot";
import type { Note, Shape } from "./shape";
import type { Viewport } from "./viewport";

const [CELL_EM, HEADING_EM, HEADING_TYPE, PADDING_EM, BORDER_PX] = [1.3, 0.85, 0.72, 0.45, 2];
/** The ring round a marked note lies outside its box, and must not be cut by the panel's edge. */
const RING_EM = 0.15;
const SMALLEST_TYPE_PX = 10.5;
const MOST_TIPS_IN_LARGE_TYPE = 7;
const MOST_TIPS_WITH_ROOM = 16;
const TIGHT_CELL_EM = 0.95;
const ALONG_BRANCH = [0.5, 0.38, 0.62, 0.25, 0.75];

export class NoteBox {
  readonly element = h("div", { class: "ps-note" });

  constructor(
    readonly note: Note,
    private shape: Shape,
    private view: Viewport,
    private scene: Scene,
  ) {}

  /** With many rows, a note is no taller than a tip's label, and never leaves its line. */
  get #isTight(): boolean {
    return this.shape.geometry.tips > MOST_TIPS_WITH_ROOM;
  }

  /** Returns whether it found room. It shrinks a little before it gives up. */
  place(placer: LabelPlacer): boolean {
    const { note, shape, view, scene } = this;
    if (!view.shows(note.node) || (view.isCrowded && !note.onBranch)) return false;
    const { tips, names } = shape.geometry;
    const name = note.onBranch || note.node < tips || this.#isTight ? "" : names[note.node];
    const widths = note.cells.map((key, at) => {
      const heading = HEADING_TYPE * textWidth(note.headings[at] ?? "", view.font);
      return Math.max(textWidth(scene.text(key), view.font), heading, 0.7) + PADDING_EM;
    });
    if (name) widths.unshift(textWidth(name, view.font) + PADDING_EM);
    const across = widths.reduce((sum, width) => sum + width);
    const down =
      (this.#isTight ? TIGHT_CELL_EM : CELL_EM) + (note.headings.length ? HEADING_EM : 0);
    for (const scale of tips <= MOST_TIPS_IN_LARGE_TYPE ? [1.12, 0.9, 0.7] : [0.9, 0.75, 0.6]) {
      const type = Math.max(SMALLEST_TYPE_PX, scale * view.type);
      const [width, height] = [across * type + BORDER_PX, down * type + BORDER_PX];
      const box = placer.cover(
        this.#centres(width, height).map(([x, y]) => {
          const left = Math.max(RING_EM * type, x - width / 2);
          return { left, top: Math.max(RING_EM * type, y - height / 2), width, height };
        }),
      );
      if (!box) continue;
      const columns = widths.map((each) => `${each}em`).join(" ");
      const place = `left:${box.left}px;top:${box.top}px`;
      this.element.style.cssText = `${place};font-size:${type}px;grid-template-columns:${columns}`;
      this.#fill(name);
      return true;
    }
    return false;
  }

  #centres(width: number, height: number): Point[] {
    const { note, shape, view } = this;
    const [x, y] = view.pixel(shape.at(note.node));
    if (note.onBranch) {
      const [toX, toY] = view.pixel(shape.branch(note.node)[1]);
      const along = (share: number): Point => [x + share * (toX - x), y + share * (toY - y)];
      const onLine = ALONG_BRANCH.map(along);
      if (!shape.layout.elbows || this.#isTight) return onLine;
      // On a short branch it may overhang the corner, or stand just off the line.
      const away = Math.sign(y - view.pixel(shape.branch(note.node)[2])[1]) || -1;
      const near = [...onLine, ...[0.25, 0.45].map((shift): Point => [toX - shift * width, y])];
      return [0, 0.5, 1, -0.5].flatMap((lift) =>
        near.map(([across]): Point => [across, y + away * lift * height]),
      );
    }
    // A tip's note ends at the tip, so that the name after it never has to move.
    if (note.node < shape.geometry.tips) return [[x - width / 2 + 0.3 * view.type, y]];
    return [0, -0.25, 0.25, -0.5, 0.5].map((shift) => [x + shift * width, y]);
  }

  #fill(name: string) {
    const { note, scene, element } = this;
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
    element.classList.toggle("ps-tight", this.#isTight);
    element.dataset.on = note.onBranch ? "branch" : "node";
    if (!note.onBranch) element.dataset.mark = scene.frame.nodeMarks[note.node] ?? "";
    element.replaceChildren(...(name ? [h("b", {}, name)] : []), ...cells);
  }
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
