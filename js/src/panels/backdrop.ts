/** Lines and dots too many for Plotly, which makes an element of each, painted behind its graph. */
import { h } from "../dom";
import type { Point, Ranges } from "./plot";

export interface Pen {
  color: string;
  width: number;
  /** As Plotly takes it, such as "2px,3px". */
  dash?: string;
}

/** A path of one point is a dot as wide as the pen. */
export interface Strokes {
  paths: Point[][];
  pen: Pen;
}

/** The time to stroke one path grows faster than its length. */
const PATHS_A_STROKE = 64;

export class Backdrop {
  readonly element = h("canvas", { style: "position:absolute;top:0;left:0", width: 0, height: 0 });
  #painted: Strokes[] = [];

  paint(layers: Strokes[], { x, y }: Ranges, [width, height]: Point) {
    const painted = this.#painted;
    if (layers.length === painted.length && layers.every((each, at) => each === painted[at]))
      return;
    this.#painted = layers;
    const canvas = this.element;
    const density = layers.length ? devicePixelRatio : 0;
    [canvas.width, canvas.height] = [width * density, height * density];
    [canvas.style.width, canvas.style.height] = [`${width}px`, `${height}px`];
    const context = canvas.getContext("2d");
    if (!context) return;
    context.scale(density, density);
    const [across, down] = [width / (x[1] - x[0]), height / (y[1] - y[0])];
    for (const { paths, pen } of layers) {
      context.strokeStyle = pen.color;
      context.lineWidth = pen.width;
      context.lineCap = pen.width > 1 && !pen.dash ? "round" : "butt";
      context.setLineDash(pen.dash?.split(",").map(Number.parseFloat) ?? []);
      for (let start = 0; start < paths.length; start += PATHS_A_STROKE) {
        context.beginPath();
        for (const path of paths.slice(start, start + PATHS_A_STROKE)) {
          const [left, top] = [(path[0][0] - x[0]) * across, (path[0][1] - y[0]) * down];
          context.moveTo(left, top);
          if (path.length === 1) context.lineTo(left + 0.01, top);
          for (let at = 1; at < path.length; at++) {
            context.lineTo((path[at][0] - x[0]) * across, (path[at][1] - y[0]) * down);
          }
        }
        context.stroke();
      }
    }
  }
}
