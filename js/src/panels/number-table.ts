/** The headings and cells of a matrix. */
import { h } from "../dom";
import type { ShownName } from "../frame";
import type { Scene, Spec } from "../scene";
import { set, textOf } from "../shown-names";
import { addGridKeys } from "./grid-keys";
import type { MatrixSpec } from "./matrix";
import type { Geometry, TreeSpec } from "./tree/shape";

const LONGEST_ROW_NAME = 14;
const LONGEST_COLUMN_NAME = 8;
/** A larger tree needs the room. */
const MOST_TIPS_BESIDE_NAMES = 7;

/** The size of the tree that stands beside the tables, and has the names whole. */
function mostTips(scene: Scene): number {
  const trees = scene.specs.filter((spec): spec is Spec & TreeSpec => spec.kind === "tree");
  return Math.max(0, ...trees.map(({ geometry }) => scene.part<Geometry>(geometry).tips));
}

/** `all` are the places to show. More columns than `across` are split into two blocks. */
export function numberTable(
  spec: MatrixSpec,
  scene: Scene,
  all: number[],
  across: number,
): HTMLTableElement {
  const { nodes, names, places } = spec;
  // A split matrix does without its second half, which only mirrors the first.
  const isSplit = all.length - Number(spec.upperOnly) > across;
  const [upperOnly, margins] = isSplit ? [true, []] : [spec.upperOnly, spec.margins];
  const marks = nodes.map((node) => scene.frame.nodeMarks[node]);
  const found = scene.found?.rowIn(spec);
  const skips = (at: number) => at !== all[0] && places[at] > places[all[all.indexOf(at) - 1]] + 1;

  const keys = names.map((name) => scene.names.key(name));
  const areRowsKeyed = !spec.heat && mostTips(scene) > MOST_TIPS_BESIDE_NAMES;
  const short = {
    row: areRowsKeyed ? keys : scene.names.forRows(names, LONGEST_ROW_NAME),
    col: keys.map(([species, rest]): ShownName => [species, rest.replace(" ", "\n")]),
  };
  const heading = (at: number, scope: "row" | "col") => {
    const name = short[scope][at];
    const attributes = {
      scope,
      "data-points-at": nodes[at],
      "data-mark": marks[at],
      "data-found": at === found,
      "data-skips": scope === "col" && skips(at),
      title: textOf(name).replace("\n", " ") !== names[at] && names[at],
    };
    return h("th", attributes, ...set(name));
  };
  const cell = (key: string | null, awaited = true) =>
    key ? scene.number("td", key) : h("td", { class: awaited && "ps-awaited" });
  const line = (row: number, columns: number[]) => {
    const cells = columns.map((column) => {
      const td = upperOnly && column <= row ? h("td") : cell(spec.cells[row][column], upperOnly);
      if (row === column) td.dataset.diagonal = "";
      else if (marks[row] === "new" || marks[column] === "new") td.dataset.mark ??= "new";
      const shade = spec.shades?.[row][column];
      if (shade) td.style.setProperty("--shade", String(shade));
      if (skips(column)) td.dataset.skips = "true";
      return td;
    });
    const extras = margins.map((margin) => cell(margin.cells[row]));
    for (const extra of extras) extra.classList.add("ps-margin");
    const attributes = {
      "data-node": nodes[row],
      "data-skips": skips(row),
      "data-found": row === found,
    };
    return h("tr", attributes, heading(row, "row"), ...cells, ...extras);
  };
  const block = (columns: number[]) => [
    h(
      "tr",
      { class: keys.some((key) => textOf(key).length > 4) ? "ps-head ps-long" : "ps-head" },
      h("td"),
      ...columns.map((column) => heading(column, "col")),
      ...margins.map(({ symbol }) => h("th", { scope: "col", class: "ps-margin" }, symbol)),
    ),
    ...all
      .filter((row) => !upperOnly || columns.some((column) => column > row))
      .map((row) => line(row, columns)),
  ];
  const columns = upperOnly ? all.slice(1) : all;
  const half = isSplit ? Math.ceil(columns.length / 2) : columns.length;
  const [head, ...body] = block(columns.slice(0, half));
  // Other rows and columns come into sight from step to step, and must find room.
  const { longest } = scene.names;
  const longestRow = Math.min(areRowsKeyed ? 0 : longest.name, LONGEST_ROW_NAME);
  const letters = Math.max(longestRow, ...short.row.map((name) => textOf(name).length));
  const room = [
    `--row-letters:${letters}`,
    `--column-letters:${Math.min(longest.keyWord, LONGEST_COLUMN_NAME)}`,
    `--column-lines:${longest.keyLines}`,
  ].join(";");
  const table = h(
    "table",
    { "aria-label": spec.title, style: all.length < spec.size && room },
    h("thead", {}, head),
    h("tbody", {}, ...body),
    isSplit && h("tbody", {}, ...block(columns.slice(half))),
  );
  addGridKeys(table);
  return table;
}
