/** A table of numbers between nodes, or a window on one beside its heat map. */
import { h, morph } from "../dom";
import type { Option, Template } from "../frame";
import type { Lighting } from "../lighting";
import type { Scene } from "../scene";
import { set, textOf } from "../shown-names";
import type { Folding } from "./folding";
import { addGridKeys } from "./grid-keys";
import { HeatMap, type HeatSpec } from "./heat-map";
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
}

const LONGEST_ROW_NAME = 14;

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
    const shown = (!spec.heat && folding?.places(spec.nodes, scene)) || [...spec.nodes.keys()];
    const part = spec.nodes.length < spec.size;
    const aside = part && `${spec.nodes.length} of ${spec.size.toLocaleString("en")} shown`;
    this.#caption.replaceChildren(
      `${spec.title} `,
      h("b", {}, spec.symbol.length <= 2 && spec.symbol),
      h("small", {}, spec.invitesPicks ? "click one to choose that pair" : aside),
      (!spec.heat && folding?.toggle(spec.size)) || "",
    );
    this.#heatMap.draw(spec, scene);
    const table = numberTable(spec, scene, shown);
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
    for (const row of this.#table.tBodies[0].rows) {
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

function numberTable(spec: MatrixSpec, scene: Scene, all: number[]): HTMLTableElement {
  const { nodes, names, places, margins, upperOnly } = spec;
  const marks = nodes.map((node) => scene.frame.nodeMarks[node]);
  const rows = upperOnly ? all.slice(0, -1) : all;
  const columns = upperOnly ? all.slice(1) : all;
  const skips = (at: number) => at !== all[0] && places[at] > places[all[all.indexOf(at) - 1]] + 1;

  const short = {
    row: scene.names.forRows(names, LONGEST_ROW_NAME),
    col: names.map((name) => scene.names.key(name)),
  };
  const heading = (at: number, scope: "row" | "col") => {
    const name = short[scope][at];
    const attributes = {
      scope,
      "data-points-at": nodes[at],
      "data-mark": marks[at],
      "data-skips": scope === "col" && skips(at),
      title: textOf(name) !== names[at] && names[at],
    };
    return h("th", attributes, ...set(name));
  };
  const cell = (key: string | null, awaited = true) =>
    key ? scene.number("td", key) : h("td", { class: awaited && "ps-awaited" });
  const body = rows.map((row) => {
    const cells = columns.map((column) => {
      const td = cell(spec.cells[row][column], upperOnly && column > row);
      if (row === column) td.dataset.diagonal = "";
      else if (marks[row] === "new" || marks[column] === "new") td.dataset.mark ??= "new";
      if (skips(column)) td.dataset.skips = "true";
      return td;
    });
    const extras = margins.map((margin) => cell(margin.cells[row]));
    for (const extra of extras) extra.classList.add("ps-margin");
    const name = heading(row, "row");
    return h(
      "tr",
      { "data-node": nodes[row], "data-skips": skips(row) },
      name,
      ...cells,
      ...extras,
    );
  });
  const head = h(
    "tr",
    { class: short.col.some((key) => textOf(key).length > 4) && "ps-long" },
    h("td"),
    ...columns.map((column) => heading(column, "col")),
    ...margins.map(({ symbol }) => h("th", { scope: "col", class: "ps-margin" }, symbol)),
  );
  const table = h(
    "table",
    { "aria-label": spec.title },
    h("thead", {}, head),
    h("tbody", {}, ...body),
  );
  addGridKeys(table);
  return table;
}
