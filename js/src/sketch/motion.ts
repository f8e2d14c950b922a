/** Which line of one layout becomes which line of the next, so that the eye can follow the tree. */
import type { Layout, Line, Placed, Point } from "./layout";

export interface Motion {
  /** Where each node of the new layout, and the branch above it, start from. */
  starts: Map<number, { at: Point; line: Line }>;
  /** Branches that are no more, each with the line that it shrinks to. */
  leaving: [from: Line, to: Line][];
}

const neighbours = ({ parent, children }: Placed) => [parent, ...children.map(({ id }) => id)];

/** A fork that `other` lacks lies there on the neighbour that its child hangs from instead. */
function placeIn(other: Layout, node: Placed): Point {
  const same = other.nodes.get(node.id);
  if (same) return same.at;
  const instead = node.children.map(({ id }) => other.nodes.get(id)?.parent);
  const host = instead.find((id) => id != null && neighbours(node).includes(id)) ?? node.parent;
  return other.nodes.get(host ?? Number.NaN)?.at ?? node.at;
}

function lineIn(other: Layout, own: Layout, node: Placed): Line {
  const upper = placeIn(other, own.nodes.get(node.parent ?? node.id) ?? node);
  const lower = placeIn(other, node);
  const isStraight = node.line[0][1] === node.line[1][1];
  return [upper, isStraight ? upper : [upper[0], lower[1]], lower];
}

export function motion(before: Layout, after: Layout): Motion {
  const free = new Map(before.nodes);
  const lines = new Map<number, Line>();
  const take = (node: Placed, old: Placed | undefined, isTurned = false) => {
    if (!old || lines.has(node.id)) return;
    free.delete(old.id);
    lines.set(node.id, isTurned ? (old.line.toReversed() as Line) : old.line);
  };
  const nodes = [...after.nodes.values()];
  // A new root turns round the branches between it and the old one.
  for (const node of nodes) {
    const upper = free.get(node.parent ?? Number.NaN);
    if (upper?.parent === node.id) take(node, upper, true);
  }
  for (const node of nodes) take(node, free.get(node.id));
  const start = (node: Placed) => ({
    at: placeIn(before, node),
    line: lines.get(node.id) ?? lineIn(before, after, node),
  });
  return {
    starts: new Map(nodes.map((node) => [node.id, start(node)])),
    leaving: [...free.values()].map((old) => [old.line, lineIn(after, before, old)]),
  };
}

export const between = (from: Point, to: Point, share: number): Point => [
  from[0] + share * (to[0] - from[0]),
  from[1] + share * (to[1] - from[1]),
];

export const lineBetween = (from: Line, to: Line, share: number) =>
  from.map((point, at) => between(point, to[at], share)) as Line;

/** The point of a branch, past its elbow, that is nearest to another. */
export function nearestOn([, from, to]: Line, [x, y]: Point): Point {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const share = ((x - from[0]) * across + (y - from[1]) * down) / (across ** 2 + down ** 2 || 1);
  return between(from, to, Math.max(0, Math.min(1, share)));
}
