import { MatrixPanel } from "./matrix";
import type { Panel } from "./panel";
import { TreePanel } from "./tree/panel";

/** By the `kind` that Python's encoder gives. */
export const PANELS: Record<string, () => Panel<unknown>> = {
  matrix: () => new MatrixPanel(),
  tree: () => new TreePanel(),
};
