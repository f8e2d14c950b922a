/** The whole of a large matrix at a glance. Clicking it, or its arrow keys, move the window. */
import { h } from "../dom";
import type { Scene } from "../scene";
import type { MatrixSpec } from "./matrix";

export interface HeatSpec {
  side: number;
  /** Base 64, a byte a cell: 1 for the lowest number up to 255, and 0 for none. */
  shades: string;
  focus: number[];
}

const LOW_MIDDLE_HIGH = [
  [23, 55, 110],
  [84, 165, 190],
  [244, 247, 226],
];

function colour(shade: number): number[] {
  const along = (2 * (shade - 1)) / 254;
  const stop = Math.min(Math.floor(along), 1);
  const [from, to] = LOW_MIDDLE_HIGH.slice(stop);
  return [...from.map((start, at) => start + (to[at] - start) * (along - stop)), 255];
}
const COLOURS = Array.from({ length: 256 }, (_, shade) => (shade ? colour(shade) : [0, 0, 0, 0]));

export class HeatMap {
  #canvas = h("canvas");
  #marker = h("i");
  #crosshair = h("span", { class: "ps-crosshair", hidden: true });
  #map = h("div", { class: "ps-heat-map", tabindex: 0, role: "application" });
  #legend = h("small");
  readonly element = h("div", { class: "ps-heat" }, this.#map, this.#legend);
  #found?: number;
  #drawn?: { spec: unknown; size: number[]; cell: [number, number]; scene: Scene };

  constructor(noun = "matrix", ...drawnOver: HTMLElement[]) {
    this.#map.ariaLabel = `Heat map of the whole ${noun}. The arrow keys move the window.`;
    this.#map.title = `Click to read another part of the ${noun}`;
    this.#map.append(this.#canvas, ...drawnOver, this.#crosshair, this.#marker);
    this.#map.addEventListener("mousedown", (event) => event.preventDefault());
    this.#map.addEventListener("click", ({ clientX, clientY }) => {
      const { left, top, width } = this.#canvas.getBoundingClientRect();
      const [rows, columns] = this.#drawn?.size ?? [0, 0];
      this.#moveTo((rows * (clientY - top)) / width, (columns * (clientX - left)) / width);
    });
    this.#map.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow") || !this.#drawn) return;
      event.preventDefault();
      event.stopPropagation();
      const stride = event.shiftKey ? Math.ceil(Math.max(...this.#drawn.size) / 20) : 1;
      const along = (less: string, more: string) =>
        stride * (Number(event.key === more) - Number(event.key === less));
      const [row, column] = this.#drawn.cell;
      this.#moveTo(row + along("ArrowUp", "ArrowDown"), column + along("ArrowLeft", "ArrowRight"));
    });
  }

  draw(spec: MatrixSpec, scene: Scene) {
    const { heat, size, symbol } = spec;
    if (!heat) return;
    this.paint(spec, heat, [size, size], scene, symbol);
    this.#found = spec.places[scene.found?.rowIn(spec) ?? -1];
    this.cross();
  }

  /** `spec` is the panel whose window it moves, and `size` that table's rows and columns. */
  paint(spec: unknown, heat: HeatSpec, size: number[], scene: Scene, title: string) {
    this.#map.inert = Boolean(scene.source.hasFixedWindows);
    this.#legend.replaceChildren(h("b", {}, title), "darker is lower");
    const image = new ImageData(heat.side, heat.side);
    const shades = atob(heat.shades);
    for (let at = 0; at < shades.length; at++)
      image.data.set(COLOURS[shades.charCodeAt(at)], 4 * at);
    this.#canvas.width = this.#canvas.height = heat.side;
    this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
    const [row = 0, column = row] = heat.focus;
    this.#marker.style.top = `${(100 * (row + 0.5)) / size[0]}%`;
    this.#marker.style.left = `${(100 * (column + 0.5)) / size[1]}%`;
    this.#drawn = { spec, size, cell: [row, column], scene };
  }

  /** Marks a row and its column. */
  cross(place = this.#found) {
    this.#crosshair.hidden = place === undefined;
    const share = ((place ?? 0) + 0.5) / (this.#drawn?.size[0] ?? 1);
    this.#crosshair.style.setProperty("--at", `${100 * share}%`);
  }

  #moveTo(row: number, column: number) {
    this.#drawn?.scene.moveWindow(this.#drawn.spec, row, column);
  }
}
