/** A saved page cannot ask for another window on a large table. It holds the rest of the window's
 * columns as text, and the row that is sought is taken from those. */
import type { AlignmentSpec } from "../panels/alignment";
import type { MatrixSpec } from "../panels/matrix";
import type { TableSpec } from "../panels/table";
import type { Scene, Spec } from "../scene";

/** See phylostep/views/search.py. */
interface Spare {
  nodes: number[];
  names: string[];
  markedRows?: number[];
  /** Each with tabs between its cells. */
  columns: string[];
}

interface Row {
  place: number;
  node: number;
  name: string;
  cells: string[];
  isMarked?: boolean;
}

function matrix(spec: MatrixSpec, { place, node, name, cells }: Row, scene: Scene): MatrixSpec {
  const at = spec.places.filter((each) => each < place).length;
  const number = (symbol: string, nodes: number[], names: string[], decimal?: string) => {
    if (!decimal) return null;
    const key = `spare ${spec.title} ${symbol} ${nodes}`;
    const [meaning, rounded] = ["this page does not hold its working", decimal.includes(".")];
    scene.batch.numbers[key] = { name: `${symbol}(${names})`, decimal, nodes, meaning, rounded };
    return key;
  };
  const [inMargins, size] = [spec.margins.length, spec.nodes.length];
  const isMirrored = cells.length <= inMargins + size;
  const symbol = isMirrored ? spec.symbol : "";
  const across = spec.nodes.map((other, column) =>
    number(symbol, [node, other], [name, spec.names[column]], cells[inMargins + column]),
  );
  const down = isMirrored
    ? across
    : spec.nodes.map((other, row) =>
        number(symbol, [other, node], [spec.names[row], name], cells[inMargins + size + row]),
      );
  const [[corner]] = spec.cells;
  const own = number(symbol, [node, node], [name, name], corner ? scene.text(corner) : undefined);
  const all = spec.cells
    .map((keys, row) => keys.toSpliced(at, 0, down[row]))
    .toSpliced(at, 0, across.toSpliced(at, 0, own))
    .map((keys, row) => keys.map((key, column) => (spec.upperOnly && column <= row ? null : key)));
  const margins = spec.margins.map(({ symbol, cells: others }, which) => ({
    symbol,
    cells: others.toSpliced(at, 0, number(symbol, [node], [name], cells[which])),
  }));
  return {
    ...spec,
    places: spec.places.toSpliced(at, 0, place),
    nodes: spec.nodes.toSpliced(at, 0, node),
    names: spec.names.toSpliced(at, 0, name),
    cells: all,
    margins,
  };
}

const alignment = (spec: AlignmentSpec, { node, name, cells, isMarked }: Row): AlignmentSpec => ({
  ...spec,
  nodes: [...spec.nodes, node],
  names: [...spec.names, name],
  markedRows: isMarked ? [...spec.markedRows, node] : spec.markedRows,
  letters: [...spec.letters, cells],
  counts: spec.counts && [...spec.counts, []],
});

const table = (spec: TableSpec, { node, name, cells }: Row): TableSpec => ({
  ...spec,
  rows: [...spec.rows.slice(0, -1), { name, cells, node, group: null, opens: null, bar: null }],
});

const WITH_ROW: Record<string, (spec: never, row: Row, scene: Scene) => object> = {
  matrix,
  alignment,
  table,
};

export function withSpareRow(spec: Spec, scene: Scene): Spec {
  const { found } = scene;
  if (!found || !spec.spare) return spec;
  const spare: Spare = Object.assign({}, ...spec.spare.map((name) => scene.part(name)));
  const place = spec.kind === "matrix" ? found.rowIn(spare) : spare.names.indexOf(found.label);
  if (place < 0 || (spec as Spec & MatrixSpec).places?.includes(place)) return spec;
  const [node, name] = [spare.nodes[place], spare.names[place]];
  const cells = spare.columns.map((column) => column.split("\t")[place]);
  const row = { place, node, name, cells, isMarked: spare.markedRows?.includes(node) };
  return WITH_ROW[spec.kind](spec as never, row, scene) as Spec;
}
