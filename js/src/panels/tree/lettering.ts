/** The text on a tree: names, branch lengths and the scale bar, as elements over the plot. */
import { h } from "../../dom";
import type { Scene } from "../../scene";
import { type Box, boxBeside, LabelPlacer } from "../labels";
import type { Point } from "../plot";
import { NoteBox } from "./notes";
import { MOST_TIPS_IN_DETAIL, type Shape } from "./shape";
import { TIP_GAP_EM, type Viewport } from "./viewport";

const TURNS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map((turn) => (turn * Math.PI) / 6);
const MOST_TIPS_WITH_ALL_LENGTHS = 16;
const MOST_NAMED_IN_A_CROWD = 12;

/** Naming every tip of a large marked clade would only bury a crowded tree. */
function fewMarked(tips: number[], marks: Record<number, string>): number[] {
  const marked = tips.filter((tip) => tip in marks);
  const counts: Record<string, number> = {};
  for (const tip of marked) counts[marks[tip]] = (counts[marks[tip]] ?? 0) + 1;
  return marked.filter((tip) => counts[marks[tip]] <= MOST_NAMED_IN_A_CROWD);
}

export class Lettering {
  readonly elements: HTMLElement[] = [];
  /** Thin lines to labels that had to stand away from their tips. */
  readonly leaders: Point[][] = [];
  readonly notes: NoteBox[];
  #placer: LabelPlacer;

  constructor(
    private shape: Shape,
    private view: Viewport,
    private scene: Scene,
  ) {
    const { tips, parents, names } = shape.geometry;
    const marks = scene.frame.nodeMarks;
    const detailed = tips <= MOST_TIPS_IN_DETAIL;
    this.#placer = new LabelPlacer(view.width, view.height);
    this.#scaleBar();

    // Where all fit, tips' labels depend on the finished tree alone, so that they never move.
    const { allTips } = shape;
    const all = parents.slice(0, -1).map((_, node) => node);
    if (detailed && !shape.layout.elbows) this.#avoid(all.map((node) => shape.branch(node)));
    const named = view.isCrowded ? fewMarked(allTips, marks) : allTips;
    for (const tip of named.filter((each) => view.shows(each))) this.#tip(tip);

    const roomy = tips <= MOST_TIPS_WITH_ALL_LENGTHS;
    if (detailed) {
      const spokes = shape.spokes.map((node) => shape.spoke(node));
      this.#avoid([...shape.branches.map((node) => shape.branch(node)), ...spokes]);
    }
    const boxes = shape.spec.notes.map((note) => new NoteBox(note, shape, view, scene));
    this.notes = boxes.filter((box) => box.place(this.#placer));
    const noted = this.notes.filter(({ note }) => !note.onBranch).map(({ note }) => note.node);
    const inner = shape.nodes.filter((n) => n >= tips && names[n] && !noted.includes(n));
    for (const node of Object.keys(marks).map(Number)) {
      const [x, y] = view.pixel(shape.at(node));
      const radius = 0.25 * view.em;
      this.#placer.reserve({
        left: x - radius,
        top: y - radius,
        width: 2 * radius,
        height: 2 * radius,
      });
    }
    const isUrgent = (node: number) => node in marks || (roomy && this.#standsOut(node));
    for (const node of inner.filter(isUrgent)) this.#inner(node);
    const numbered =
      roomy || (shape.spec.numbersMatter && !view.isCrowded)
        ? Object.keys(shape.spec.numbers).map(Number)
        : [];
    const fresh =
      roomy || (!view.isCrowded && shape.spec.fresh.length <= 2) ? shape.spec.fresh : [];
    for (const node of new Set([...fresh, ...numbered])) this.#length(node);
    const hasRoomForNames =
      roomy || (shape.spec.boldNames && !shape.geometry.shapeOnly && detailed);
    if (hasRoomForNames) for (const node of inner.filter((n) => !isUrgent(n))) this.#inner(node);
  }

  #standsOut(node: number): boolean {
    const { spec, geometry } = this.shape;
    const isBold = spec.boldNames && geometry.tips <= MOST_TIPS_WITH_ALL_LENGTHS;
    return isBold || spec.loose.includes(node);
  }

  #avoid(paths: Point[][]) {
    this.#placer.lines = paths.flatMap((path) => {
      const corners = path.map((point) => this.view.pixel(point));
      return corners.slice(1).map((corner, at) => [corners[at], corner]);
    });
  }

  #add(element: HTMLElement, box: Box, type: number) {
    const { left, top, width } = box;
    element.style.cssText = `left:${left}px;top:${top}px;width:${width}px;font-size:${type}px`;
    this.elements.push(element);
  }

  #name(node: number, kind: string): HTMLElement {
    const attributes = { class: kind, "data-mark": this.scene.frame.nodeMarks[node] };
    return h("span", attributes, this.view.name(node));
  }

  #tip(tip: number) {
    const { shape, view } = this;
    const { elbows } = shape.layout;
    const [at, angle] = [view.pixel(shape.at(tip)), shape.outward(tip)];
    const type = view.isCrowded ? 0.85 * view.em : view.type;
    const size = view.labelSize(view.name(tip), type);
    const inRow = elbows && !view.isCrowded;
    const gaps = inRow ? [Math.max(TIP_GAP_EM, (0.45 * view.em) / type)] : [TIP_GAP_EM, 1.5, 2.6];
    const turns = inRow ? [0] : TURNS;
    const candidates = gaps.flatMap((gap) =>
      turns.map((turn) => boxBeside(at, angle + turn, gap * type, size)),
    );
    const box = this.#placer.place(candidates, true);
    if (!box) return;
    const kind = inRow ? "ps-tip ps-flush" : view.isCrowded ? "ps-tip ps-backed" : "ps-tip";
    this.#add(this.#name(tip, kind), box, type);
    if (candidates.indexOf(box) < turns.length) return;
    const within = (value: number, start: number, span: number) =>
      Math.max(start, Math.min(value, start + span));
    const end: Point = [within(at[0], box.left, box.width), within(at[1], box.top, box.height)];
    this.leaders.push([shape.at(tip), view.point(end)]);
  }

  #inner(node: number) {
    const { shape, view } = this;
    const isLoose = node in this.scene.frame.nodeMarks || this.#standsOut(node);
    const type = Math.max(11, view.type * (isLoose ? 0.95 : 0.7));
    const [at, size] = [view.pixel(shape.at(node)), view.labelSize(view.name(node), type)];
    const angle = shape.layout.elbows ? 0 : shape.outward(node) + Math.PI / 2;
    const box = this.#placer.place(
      [0.5, 0.9].flatMap((gap) =>
        TURNS.map((turn) => boxBeside(at, angle + turn, gap * type, size)),
      ),
      isLoose,
    );
    if (box) this.#add(this.#name(node, isLoose ? "ps-node" : "ps-node ps-past"), box, type);
  }

  #length(node: number) {
    const { shape, view, scene } = this;
    const key = shape.spec.numbers[node];
    if (!key) return;
    const type = Math.max(10, (shape.spec.numbersMatter ? 0.95 : 0.8) * view.type);
    const size = view.labelSize(scene.text(key), type);
    const [[x0, y0], [x1, y1]] = shape.branch(node).map((point) => view.pixel(point));
    const across = Math.atan2(y1 - y0, x1 - x0) + Math.PI / 2;
    const sides = Math.sin(across) < 0 ? [across, across + Math.PI] : [across + Math.PI, across];
    // Under a horizontal branch, a number would seem to belong to the branch below.
    if (shape.layout.elbows) sides.pop();
    const candidates = (shape.layout.elbows ? [0.2] : [0.3, 0.7]).flatMap((gap) =>
      [0.5, 0.35, 0.65].flatMap((along) => {
        const at: Point = [x0 + along * (x1 - x0), y0 + along * (y1 - y0)];
        return sides.map((side) => boxBeside(at, side, gap * type, size));
      }),
    );
    const { fresh, numbersMatter } = shape.spec;
    const must = numbersMatter || (fresh.length <= 2 && fresh.includes(node));
    if (must) candidates.push(...TURNS.map((turn) => boxBeside([x0, y0], turn, 0.3 * type, size)));
    const box = this.#placer.place(candidates, must);
    if (!box) return;
    const element = scene.number("span", key);
    element.classList.toggle("ps-fresh", fresh.includes(node));
    this.#add(element, box, type);
  }

  #scaleBar() {
    const { view, shape } = this;
    const bar = shape.layout.scaleBar;
    if (!bar || shape.branches.length === 0) return;
    const width = Math.abs(view.pixel([bar.length, 0])[0] - view.pixel([0, 0])[0]);
    const box = { left: 1.6 * view.em, top: view.height - view.em, width, height: view.em };
    if (width < view.width / 2)
      this.#add(h("span", { class: "ps-scale ps-backed" }, bar.text), box, 0.8 * view.em);
  }
}
