import { AlignmentPanel } from "./alignment";
import { MatrixPanel } from "./matrix";
import type { Panel } from "./panel";
import { TreePanel } from "./tree/panel";

/** By the `kind` that Python's encoder gives. */
export const PANELS: Record<string, () => Panel<unknown>> = {
  alignment: () => new AlignmentPanel(),
  matrix: () => new MatrixPanel(),
  tree: () => new TreePanel(),
};
