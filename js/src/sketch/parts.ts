/** The elements that draw one node and the branch above it. */
import { svg } from "../dom";
import {
  captionsOf,
  type Line,
  linesAbove,
  NAME_GAP,
  NOTE,
  type Placed,
  type Point,
} from "./layout";

/** The drawing's units to an em. Browsers set very small type badly, however it is then scaled. */
export const EM = 16;

const written = (point: Point) => point.map((each) => (EM * each).toFixed(1)).join(" ");
export const pathOf = (points: Point[]) => `M${points.map(written).join("L")}`;

export class Parts {
  #line = svg("path", { class: "ps-sketch-line" });
  #reach = svg("path", { class: "ps-sketch-reach" });
  #name = svg("text", { y: 0.35 * EM });
  #backing = svg("rect", { class: "ps-sketch-spot", rx: 0.8 * EM, y: -0.8 * EM, height: 1.6 * EM });
  readonly branch = svg("g", { "data-part": "branch" }, this.#reach, this.#line);
  readonly node = svg(
    "g",
    { "data-part": "node" },
    this.#backing,
    svg("circle", { r: 0.27 * EM }),
    this.#name,
  );
  readonly notes = svg("g", {
    class: "ps-sketch-notes",
    "data-part": "branch",
    "font-size": NOTE.type * EM,
  });

  constructor(id: number) {
    for (const each of this.all) each.dataset.id = String(id);
  }

  get all() {
    return [this.branch, this.node, this.notes];
  }

  write(node: Placed, nameWidth: number) {
    const isTip = node.children.length === 0;
    const [species, rest] = (isTip && node.name) || ["", ""];
    this.node.toggleAttribute("data-tip", isTip);
    this.#name.replaceChildren(svg("tspan", { "font-style": "italic" }, species), rest);
    this.#name.setAttribute("x", String((node.facesLeft ? -EM : EM) * NAME_GAP));
    this.#name.setAttribute("text-anchor", node.facesLeft ? "end" : "start");
    const [behind, width] = isTip ? [0.5, 0.9 + NAME_GAP + nameWidth] : [0.8, 1.6];
    this.#backing.setAttribute("x", String(EM * (node.facesLeft ? behind - width : -behind)));
    this.#backing.setAttribute("width", String(EM * width));
    const captions = captionsOf(node);
    const above = linesAbove(captions.length);
    const lines = captions.map(({ text, kind, key }, at) => {
      const y = EM * ((at - above) * NOTE.line + (at < above ? 0.6 : 1));
      return svg("text", { y, "data-kind": kind, "data-key": key }, text);
    });
    this.notes.replaceChildren(...lines);
  }

  move(at: Point, line: Line) {
    const [, elbow, end] = line;
    this.#line.setAttribute("d", pathOf(line));
    this.#reach.setAttribute("d", pathOf([elbow, end]));
    this.node.setAttribute("transform", `translate(${written(at)})`);
    const middle: Point = [(elbow[0] + end[0]) / 2, (elbow[1] + end[1]) / 2];
    this.notes.setAttribute("transform", `translate(${written(middle)})`);
  }
}
