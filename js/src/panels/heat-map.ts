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
  #map = h(
    "div",
    {
      class: "ps-heat-map",
      tabindex: 0,
      role: "application",
      "aria-label": "Heat map of the whole matrix. The arrow keys move the window.",
      title: "Click to read another part of the matrix",
    },
    this.#canvas,
    this.#crosshair,
    this.#marker,
  );
  #legend = h("small");
  readonly element = h("div", { class: "ps-heat" }, this.#map, this.#legend);
  #found?: number;
  #drawn?: { spec: MatrixSpec; cell: [number, number]; scene: Scene };

  constructor() {
    this.#map.addEventListener("mousedown", (event) => event.preventDefault());
    this.#map.addEventListener("click", ({ clientX, clientY }) => {
      const { left, top, width } = this.#canvas.getBoundingClientRect();
      const size = this.#drawn?.spec.size ?? 0;
      this.#moveTo((size * (clientY - top)) / width, (size * (clientX - left)) / width);
    });
    this.#map.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow") || !this.#drawn) return;
      event.preventDefault();
      event.stopPropagation();
      const stride = event.shiftKey ? Math.ceil(this.#drawn.spec.size / 20) : 1;
      const along = (less: string, more: string) =>
        stride * (Number(event.key === more) - Number(event.key === less));
      const [row, column] = this.#drawn.cell;
      this.#moveTo(row + along("ArrowUp", "ArrowDown"), column + along("ArrowLeft", "ArrowRight"));
    });
  }

  draw(spec: MatrixSpec, scene: Scene) {
    const { heat, size, symbol } = spec;
    if (!heat) return;
    this.#map.inert = Boolean(scene.source.hasFixedWindows);
    this.#legend.replaceChildren(h("b", {}, symbol), "darker is lower");
    const image = new ImageData(heat.side, heat.side);
    const shades = atob(heat.shades);
    for (let at = 0; at < shades.length; at++)
      image.data.set(COLOURS[shades.charCodeAt(at)], 4 * at);
    this.#canvas.width = this.#canvas.height = heat.side;
    this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
    const [row = 0, column = row] = heat.focus;
    this.#marker.style.top = `${(100 * (row + 0.5)) / size}%`;
    this.#marker.style.left = `${(100 * (column + 0.5)) / size}%`;
    this.#drawn = { spec, cell: [row, column], scene };
    this.#found = spec.places[scene.found?.rowIn(spec) ?? -1];
    this.cross();
  }

  /** Marks a row and its column. */
  cross(place = this.#found) {
    this.#crosshair.hidden = place === undefined;
    const share = ((place ?? 0) + 0.5) / (this.#drawn?.spec.size ?? 1);
    this.#crosshair.style.setProperty("--at", `${100 * share}%`);
  }

  #moveTo(row: number, column: number) {
    this.#drawn?.scene.moveWindow(this.#drawn.spec, row, column);
  }
}
