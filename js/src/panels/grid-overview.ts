/** The whole of a long pair's table as a heat map, as far as it is filled, with the path on it. */
import { h, icon } from "../dom";
import type { Scene } from "../scene";
import type { GridSpec } from "./grid";
import { HeatMap, type HeatSpec } from "./heat-map";

type Cell = [row: number, column: number];

export interface OverviewSpec {
  /** The name of a part. */
  heat: string;
  focus: Cell;
  rowsFilled: number;
  path: Cell[];
}

const ICON_SIDE = 20;

export class GridOverview {
  #drawnOver = h("span", { class: "ps-drawn-over" });
  #map = new HeatMap("table", this.#drawnOver);
  readonly element = this.#map.element;

  draw(spec: GridSpec, scene: Scene) {
    const { overview, size } = spec;
    this.element.hidden = !overview;
    if (!overview) return;
    const heat = { ...scene.part<HeatSpec>(overview.heat), focus: overview.focus };
    this.#map.paint(spec, heat, size, scene, "Whole table");
    const along = (place: number, count: number) => (ICON_SIDE * (place + 0.5)) / count;
    const points = overview.path.map(([i, j]) => `${along(j, size[1])} ${along(i, size[0])}`);
    this.#drawnOver.replaceChildren(points.length ? icon(`M${points.join("L")}`) : "");
    this.#drawnOver.style.setProperty("--filled", `${(100 * overview.rowsFilled) / size[0]}%`);
  }
}
