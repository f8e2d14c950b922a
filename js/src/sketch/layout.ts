/** Where a sketch's nodes go, in ems. Only the shape is drawn: no branch is to scale. */
import type { ShownName } from "../frame";

/** A few words on a branch. */
export interface Note {
  text: string;
  /** For where there is no room for the text. */
  short?: string;
  /** Becomes `data-kind`, for the style sheet. */
  kind?: string;
  /** Of a quantity, which makes the note something to point at. */
  key?: string;
}

export interface SketchNode {
  /** A node that keeps its id from one shape to the next is seen to move. */
  id: number;
  /** Null for a root. There may be several. */
  parent: number | null;
  name?: ShownName;
  notes?: Note[];
}

export interface Shape {
  /** Sisters are drawn from the top down in the order that they have here. */
  nodes: SketchNode[];
  /** An unrooted tree has no stem, and is spread out unless it has notes or is in pieces. */
  isRooted: boolean;
}

export type Point = [x: number, y: number];
/** From the upper end, by the elbow, to the lower end. */
export type Line = [Point, Point, Point];

export interface Placed extends SketchNode {
  children: Placed[];
  at: Point;
  line: Line;
  /** Whether its name is written to its left. */
  facesLeft?: boolean;
}

export interface Layout {
  /** From the top down, with parents before their children. */
  nodes: Map<number, Placed>;
  width: number;
  height: number;
}

export type Measure = (text: string) => number;

export const NOTE = { type: 0.8, line: 1 };
export const NAME_GAP = 0.7;
const [MARGIN, ROW, WIDEST_ROW, SHORTEST, LONGEST] = [0.6, 1.6, 3.2, 1.7, 7];

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const isTip = ({ children }: Placed) => children.length === 0;

function inOrder({ nodes }: Shape): Placed[] {
  const origin: Point = [0, 0];
  const blank = (node: SketchNode): Placed => ({
    ...node,
    children: [],
    at: origin,
    line: [origin, origin, origin],
  });
  const byId = new Map(nodes.map((node) => [node.id, blank(node)]));
  const waiting: Placed[] = [];
  for (const node of byId.values()) {
    if (node.parent === null) waiting.unshift(node);
    else byId.get(node.parent)?.children.push(node);
  }
  const ordered: Placed[] = [];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    ordered.push(node);
    waiting.push(...node.children.toReversed());
  }
  return ordered;
}

/** What is written along a branch: its notes, and the name of the fork that it leads to. */
export const captionsOf = (node: Placed): Note[] => [
  ...(node.name && !isTip(node) ? [{ text: node.name.join(""), kind: "name" }] : []),
  ...(node.notes ?? []),
];

/** The first half stand above the branch, and the rest below. */
export const linesAbove = (count: number) => Math.ceil(count / 2);

/** Each subtree has a band to itself, tall enough for what is written on its stem. */
function rows(nodes: Placed[], row: number): { ys: Map<Placed, number>; height: number } {
  const bands = new Map<Placed, { height: number; y: number; first: number }>();
  const band = (node: Placed) => bands.get(node) ?? { height: 0, y: 0, first: 0 };
  for (const node of nodes.toReversed()) {
    const below = node.children.map(band);
    const height = isTip(node) ? row : sum(below.map((each) => each.height));
    const last = below[below.length - 1];
    const y = isTip(node) ? row / 2 : (below[0].y + height - last.height + last.y) / 2;
    const count = captionsOf(node).length;
    const [over, under] = [linesAbove(count), count - linesAbove(count)];
    const first = Math.max(0, over * NOTE.line + 0.45 - y);
    const after = Math.max(0, under * NOTE.line + 0.45 - (height - y));
    bands.set(node, { height: first + height + after, y: first + y, first });
  }
  const tops = new Map<Placed, number>();
  const stack = (sisters: Placed[], from: number) =>
    sisters.reduce((top, each) => {
      tops.set(each, top);
      return top + band(each).height;
    }, from);
  const roots = nodes.filter(({ parent }) => parent === null);
  const height = stack(roots, MARGIN) + MARGIN;
  const ys = new Map<Placed, number>();
  for (const node of nodes) {
    const top = tops.get(node) ?? 0;
    ys.set(node, top + band(node).y);
    stack(node.children, top + band(node).first);
  }
  return { ys, height };
}

/** How far each node lies from the tips, which are in line. */
function columns(nodes: Placed[], step: number, hasStem: boolean, measure: Measure) {
  const backs = new Map<Placed, number>();
  const reach = (node: Placed) => {
    const widths = captionsOf(node).map(({ text }) => NOTE.type * measure(text) + 1.1);
    const least = node.parent !== null ? step : hasStem ? SHORTEST : 0;
    return (backs.get(node) ?? 0) + Math.max(least, ...widths);
  };
  for (const node of nodes.toReversed()) backs.set(node, Math.max(0, ...node.children.map(reach)));
  return { backs, reach, span: Math.max(...nodes.map(reach)) };
}

/** The largest size in a range that fits, or else the least. */
function largest(least: number, most: number, fits: (size: number) => boolean): number {
  let [low, high] = [least, most];
  while (high - low > 0.02) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

const namesWidth = (tips: Placed[], measure: Measure) =>
  NAME_GAP + MARGIN + Math.max(0, ...tips.map(({ name }) => measure(name?.join("") ?? "")));

function rectangular(nodes: Placed[], hasStem: boolean, room: Point, measure: Measure): Point {
  const names = namesWidth(nodes.filter(isTip), measure);
  const across = (step: number) => columns(nodes, step, hasStem, measure);
  const step = largest(SHORTEST, LONGEST, (each) => MARGIN + across(each).span + names <= room[0]);
  const row = largest(ROW, WIDEST_ROW, (each) => rows(nodes, each).height <= room[1]);
  const [{ backs, reach, span }, { ys, height }] = [across(step), rows(nodes, row)];
  for (const node of nodes) node.at = [MARGIN + span - (backs.get(node) ?? 0), ys.get(node) ?? 0];
  for (const node of nodes) {
    const stem: Point = [MARGIN + span - reach(node), node.at[1]];
    if (node.parent === null) node.line = [stem, stem, node.at];
    for (const child of node.children) child.line = [node.at, [node.at[0], child.at[1]], child.at];
  }
  return [MARGIN + span + names, height];
}

/** Tips go down the right of an ellipse and up its left, a row each, so that no names collide.
 * Each fork lies at a weighted mean of its neighbours, so that no branches cross. */
function spread(nodes: Placed[], room: Point, measure: Measure): Point {
  const tips = nodes.filter(isTip);
  const half = Math.ceil(tips.length / 2);
  const sides = [tips.slice(0, half), tips.slice(half)];
  const [right, left] = sides.map((side) => namesWidth(side, measure));
  const tall = Math.max(1.45 * ROW * half + 3, Math.min(room[1] - 2 * MARGIN, 6 * half));
  const wide = Math.max(8, 0.6 * tall, Math.min(room[0] - left - right, 1.6 * tall));
  sides.forEach((side, isLeft) => {
    side.forEach((tip, place) => {
      const [down, sign] = [(2 * place + 1) / side.length - 1, isLeft ? -1 : 1];
      const out = Math.sqrt(1 - 0.8 * down ** 2);
      tip.at = [left + (wide * (1 + sign * out)) / 2, MARGIN + (tall * (1 + sign * down)) / 2];
      tip.facesLeft = sign < 0;
    });
  });
  // A fork is at `share` times its parent's place plus `rest`: found upward, and then used downward.
  const pulls = new Map(tips.map((tip) => [tip, { share: 0, rest: tip.at }]));
  const pull = (node: Placed) => pulls.get(node) ?? { share: 0, rest: node.at };
  const weight = (node: Placed) => (node.parent === null ? 0 : isTip(node) ? 1 : 0.6);
  for (const node of nodes.toReversed().filter((each) => !isTip(each))) {
    const total = (of: (child: Placed) => number) =>
      sum(node.children.map((child) => weight(child) * of(child)));
    const all = weight(node) + total((child) => 1 - pull(child).share);
    const rest = [0, 1].map((axis) => total((child) => pull(child).rest[axis]) / all) as Point;
    pulls.set(node, { share: weight(node) / all, rest });
  }
  const [root] = nodes;
  root.at = pull(root).rest;
  root.line = [root.at, root.at, root.at];
  for (const { at, children } of nodes) {
    for (const child of children) {
      const { share, rest } = pull(child);
      child.at = [share * at[0] + rest[0], share * at[1] + rest[1]];
      child.line = [at, at, child.at];
    }
  }
  return [left + wide + right, tall + 2 * MARGIN];
}

export const inShort = (shape: Shape): Shape => ({
  ...shape,
  nodes: shape.nodes.map((node) => ({
    ...node,
    notes: node.notes?.map((note) => ({ ...note, text: note.short || note.text })),
  })),
});

/** It grows to fill the room, and exceeds it rather than be crowded. */
export function layOut(shape: Shape, room: Point, measure: Measure): Layout {
  const nodes = inOrder(shape);
  if (nodes.length === 0) return { nodes: new Map(), width: 1, height: 1 };
  const isBare = nodes.every(
    (node, at) => captionsOf(node).length === 0 && (at === 0 || node.parent !== null),
  );
  const [width, height] =
    !shape.isRooted && isBare
      ? spread(nodes, room, measure)
      : rectangular(nodes, shape.isRooted, room, measure);
  return { nodes: new Map(nodes.map((node) => [node.id, node])), width, height };
}
