/** Trees drawn otherwise than Python laid them out, to make room for what is written on them. */
import type { Shape, TreeLayout } from "./shape";
import type { Tag } from "./tags";
import type { Viewport } from "./viewport";

const SHORTEST_EM = 0.5;
const HALVINGS = 7;

/** The larger clade is below at every fork, which leaves the outside of each corner free. And each
 * inner node is between two rows of tips, so that the strip to its right is its own. */
export function tidiedRows({ geometry, layout }: Shape): TreeLayout {
  const { parents } = geometry;
  const [children, sizes] = [parents.map((): number[] => []), parents.map(() => 0)];
  parents.forEach((parent, node) => {
    sizes[node] = children[node].reduce((sum, child) => sum + sizes[child], 0) || 1;
    children[parent]?.push(node);
  });
  // A node's entry is its first row until its own turn comes.
  const y = parents.map(() => 0);
  for (let node = parents.length - 1; node >= geometry.tips; node--) {
    const below = children[node].sort((a, b) => sizes[a] - sizes[b] || layout.y[a] - layout.y[b]);
    let row = y[node];
    for (const child of below) [y[child], row] = [row, row + sizes[child]];
    if (below.length > 1) y[node] = y[below[Math.floor(below.length / 2)]] - 0.5;
  }
  children.forEach((below, node) => {
    if (below.length === 1) y[node] = y[below[0]];
  });
  return { ...layout, y };
}

/** The tree with short branches lengthened to hold a `share` of their labels, as far as the room allows, and
 * the rest in proportion. Nothing, if there is too little room even for that. */
export function stretched(view: Viewport, tags: Tag[], share = 1): Viewport | undefined {
  const { shape, room } = view;
  const wanted = lengthsWanted(view, tags).map((length) => share * length);
  const { tips, parents } = shape.geometry;
  // At either side of the panel, a label has nothing to overhang.
  const hasNumbers = tags.some(({ kind }) => kind === "number");
  const isAtSide = (node: number) =>
    shape.layout.elbows && (node < tips || (hasNumbers && parents[node] === parents.length - 1));
  const drawn = (scale: number, most: number) => {
    const least = wanted.map((length, node) => (isAtSide(node) ? length : Math.min(length, most)));
    return view.of(lengthened(shape, scale, least));
  };
  const fits = (each: Viewport) => each.scale >= 1;
  const [shortest, longest] = [SHORTEST_EM * room.em, Math.max(...wanted)];
  if (!fits(drawn(0, shortest))) return undefined;
  const most = largest(shortest, longest, (length) => fits(drawn(0, length)));
  return drawn(
    largest(0, view.scale, (scale) => fits(drawn(scale, most))),
    most,
  );
}

function largest(low: number, high: number, works: (value: number) => boolean): number {
  if (works(high)) return high;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (works(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** In pixels. A branch holds its own labels, and shares those of the nodes at its ends. */
function lengthsWanted(view: Viewport, tags: Tag[]): number[] {
  const { tips, parents } = view.shape.geometry;
  const [onBranch, onNode] = [parents.map(() => 0), parents.map(() => 0)];
  for (const tag of tags.filter(({ kind }) => kind !== "tip")) {
    const widths = tag.kind === "number" || tag.kind === "badge" ? onBranch : onNode;
    widths[tag.node] = Math.max(widths[tag.node], view.sizeOf(tag)[0]);
  }
  return parents.map((parent, node) => {
    // In the round, two tips' names are only as far apart as their branches take them.
    const own =
      node >= tips
        ? 0
        : view.shape.layout.elbows
          ? onNode[node]
          : Math.max(0, 2 * view.type - onBranch[node]);
    const spare = (onNode[parent] ? 2 : 1) * SHORTEST_EM * view.room.em;
    return onBranch[node] + own + (onNode[parent] ?? 0) + spare;
  });
}

/** In pixels: each branch `scale` times its length, but no shorter than `least`. */
function lengthened({ geometry, layout }: Shape, scale: number, least: number[]): TreeLayout {
  const { parents, heightAxis, shapeOnly } = geometry;
  const [x, y] = [parents.map(() => 0), layout.elbows ? layout.y : parents.map(() => 0)];
  const root = parents.length - 1;
  const result = { ...layout, x, y, scaleBar: null, isStretched: true };
  if (layout.elbows && (heightAxis || shapeOnly)) {
    // The tips stay in line.
    for (let node = 0; node < root; node++) {
      const height = scale * Math.abs(layout.x[parents[node]] - layout.x[0]);
      x[parents[node]] = Math.max(x[parents[node]], height, x[node] + least[node]);
    }
    return heightAxis ? result : { ...result, x: x.map((height) => x[root] - height) };
  }
  for (let node = root - 1; node >= 0; node--) {
    const parent = parents[node];
    const across = layout.x[node] - layout.x[parent];
    const down = layout.elbows ? 0 : layout.y[node] - layout.y[parent];
    const length = Math.max(least[node], scale * Math.hypot(across, down));
    const angle = Math.atan2(down, across);
    x[node] = x[parent] + length * Math.cos(angle);
    if (!layout.elbows) y[node] = y[parent] + length * Math.sin(angle);
  }
  return result;
}
