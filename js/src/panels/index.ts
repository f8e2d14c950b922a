import { AlignmentPanel } from "./alignment";
import { ChartPanel } from "./chart";
import { GridPanel } from "./grid";
import { HandlingPanel } from "./handling/panel";
import { LinesPanel } from "./lines";
import { MatrixPanel } from "./matrix";
import type { Panel } from "./panel";
import { ScatterPanel } from "./scatter/panel";
import { SearchTreePanel } from "./search-tree";
import { TablePanel } from "./table";
import { TreePanel } from "./tree/panel";

/** By the `kind` that Python's encoder gives. */
export const PANELS: Record<string, () => Panel<unknown>> = {
  alignment: () => new AlignmentPanel(),
  chart: () => new ChartPanel(),
  grid: () => new GridPanel(),
  lines: () => new LinesPanel(),
  matrix: () => new MatrixPanel(),
  scatter: () => new ScatterPanel(),
  search: () => new SearchTreePanel(),
  sketch: () => new HandlingPanel(),
  table: () => new TablePanel(),
  tree: () => new TreePanel(),
};
