/** A table of numbers between nodes, or a window on one beside its heat map. */
import { h, morph } from "../dom";
import type { Option, Template } from "../frame";
import type { Lighting } from "../lighting";
import type { Scene } from "../scene";
import type { Folding } from "./folding";
import { HeatMap, type HeatSpec } from "./heat-map";
import { numberTable } from "./number-table";
import type { Panel } from "./panel";

export interface MatrixSpec {
  title: string;
  symbol: string;
  /** How many rows the whole matrix has, and which of them are here. */
  size: number;
  places: number[];
  nodes: number[];
  names: string[];
  cells: (string | null)[][];
  margins: { symbol: string; cells: (string | null)[] }[];
  upperOnly: boolean;
  /** The label of the choice that a cell offers, to be filled with its two names. */
  pick: Template | null;
  invitesPicks: boolean;
  /** For each taxon, the place of the row that stands for it, if that is not its own. */
  holders: number[] | null;
  heat: HeatSpec | null;
  /** For each cell, from 0 up to 1 for the lowest. */
  shades: number[][] | null;
}

const LEAST_DIGITS = 4;

export class MatrixPanel implements Panel<MatrixSpec> {
  readonly side = "table";
  #caption = h("div", { class: "ps-caption" });
  #heatMap = new HeatMap();
  #table = h("table");
  readonly element = h("div", { class: "ps-matrix" }, this.#caption, this.#table);
  #spec?: MatrixSpec;
  #scene?: Scene;

  heightEm({ nodes, heat }: MatrixSpec): number {
    return heat ? 34 : Math.max(23, 3.3 * nodes.length + 5);
  }

  overview({ heat }: MatrixSpec): HTMLElement | undefined {
    return heat ? this.#heatMap.element : undefined;
  }

  draw(spec: MatrixSpec, scene: Scene, _lighting: Lighting, folding?: Folding) {
    this.#spec = spec;
    this.#scene = scene;
    const digits = folding ? digitsOf(spec, scene) : scene.lesson.cellWidth;
    const shown = (!spec.heat && folding?.places(spec, digits, scene)) || [...spec.nodes.keys()];
    this.element.style.setProperty("--digits", String(digits));
    const part = spec.nodes.length < spec.size;
    const aside = part && `${spec.nodes.length} of ${spec.size.toLocaleString("en")} shown`;
    const symbol = spec.symbol.length <= 2 && spec.symbol;
    const shaded = spec.shades && "shaded are the lowest";
    const invitation = shaded ? "click to choose" : "click to choose a pair";
    this.#caption.replaceChildren(
      h("span", {}, ...scene.names.namesIn(`${spec.title} `), h("b", {}, symbol)),
      (!spec.heat && folding?.toggle(spec, digits)) || "",
      ...(folding?.turns(scene) ?? []),
      h("small", {}, [shaded, spec.invitesPicks ? invitation : aside].filter(Boolean).join(" · ")),
    );
    this.#heatMap.draw(spec, scene);
    const table = numberTable(spec, scene, shown, folding?.columnsAcross(spec) ?? Infinity);
    if (this.#table.hasChildNodes()) return morph(this.#table, table);
    this.#table.replaceWith(table);
    this.#table = table;
  }

  light(_scene: Scene, { node = -1 }: Lighting) {
    if (!this.#spec) return;
    const { holders, nodes, places } = this.#spec;
    const place = holders?.[node] ?? places[nodes.indexOf(node)];
    const holder = nodes[places.indexOf(place)];
    this.#heatMap.cross(place);
    for (const row of this.#table.rows) {
      row.classList.toggle("ps-pointed", row.dataset.node === String(holder));
    }
  }

  reveal(node: number) {
    const place = this.#spec?.holders?.[node];
    if (place !== undefined && this.#spec?.heat) this.#scene?.moveWindow(this.#spec, place, place);
  }

  optionFor(number: HTMLElement): Option | undefined {
    const spec = this.#spec;
    if (!spec?.pick || number.dataset.mark === "chosen") return undefined;
    const key = number.dataset.key ?? "";
    const row = spec.cells.findIndex((cells) => cells.includes(key));
    if (row < 0) return undefined;
    const choice = [spec.names[row], spec.names[spec.cells[row].indexOf(key)]];
    return {
      label: spec.pick.map((p) => (typeof p === "string" ? p : choice[p])).join(""),
      choice,
    };
  }
}

/** The width of its longest number. A triangle must not widen as it fills, nor a window as it moves. */
function digitsOf({ cells, upperOnly, heat }: MatrixSpec, scene: Scene): number {
  if (upperOnly || heat) return scene.lesson.cellWidth;
  return Math.max(LEAST_DIGITS, ...cells.flat().map((key) => (key ? scene.text(key).length : 0)));
}
