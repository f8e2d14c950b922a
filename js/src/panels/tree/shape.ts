/** What Python says of a tree, and the lines that follow from it. */
import type { Option } from "../../frame";
import type { Point } from "../plot";

/** Past this many tips, dots and dashes would only blur the tree, and it is painted, not plotted. */
export const MOST_TIPS_IN_DETAIL = 60;

/** Up to this many tips, room is found for every label. */
export const MOST_TIPS_FULLY_LABELLED = 15;

export const penWidth = (tips: number, em: number) =>
  tips <= MOST_TIPS_IN_DETAIL ? em * (tips <= 8 ? 0.16 : tips <= 16 ? 0.13 : 0.1) : 1;

export interface TreeLayout {
  x: number[];
  y: number[];
  elbows: boolean;
  scaleBar: { length: number; text: string } | null;
  /** Whether short branches have been lengthened to hold their labels. */
  isStretched?: boolean;
  /** A depth to leave room for, so that the scale stays as branches are dragged. */
  reach?: number;
  hasTallRows?: boolean;
}

/** Tips come first and children before parents. A branch is named by the node below it. */
export interface Geometry {
  tips: number;
  rooted: boolean;
  names: string[];
  parents: number[];
  negative: number[];
  /** Branches of length 0 that have been drawn longer, so as to be seen. */
  empty: number[];
  /** Whether its branches have no lengths, and it has just the one layout. */
  shapeOnly: boolean;
  lengths: string[];
  /** The same as fractions, for a small tree that has them. */
  fractions: string[] | null;
  /** The first is the default. */
  layouts: Record<string, TreeLayout>;
  heightAxis: string;
}

/** A small box of values on a node, or on the branch above it. */
export interface Note {
  node: number;
  cells: string[];
  headings: string[];
  onBranch: boolean;
  option: Option | null;
  /** Whether its cells stand one above another. */
  isStacked?: boolean;
  /** Drawn in place of its one cell. See phylostep/views/painting/pies.py. */
  pie?: [start: number, end: number, colour: string, letter: string, x: number, y: number][];
}

/** A part that can be clicked, to give its name as an answer. */
export interface Target {
  name: string;
  node: number;
  part: "node" | "branch" | "drawing";
}

export interface TreeSpec {
  title: string;
  geometry: string;
  loose: number[];
  star: boolean;
  fresh: number[];
  /** The key of the number on each branch that has one. */
  numbers: Record<number, string>;
  /** Whether every branch has its length to show, though only some have come as numbers. */
  hasMoreLengths: boolean;
  /** Whether those numbers are the point of the picture, and so must all be written. */
  numbersMatter: boolean;
  /** The most important first. */
  notes: Note[];
  /** Blank notes as large as later steps will put on a tip and on an inner node, or none. */
  boxesToCome: Note[];
  /** How many more there are, too many to send. */
  notesLeftOut: number;
  boldNames: boolean;
  targets?: Target[];
  /** The branches that can be dragged, each with its setting and its length. */
  grips?: Record<number, [string, number]>;
}

/** The part of a tree that has grown by one step, in one layout. */
export class Shape {
  readonly allTips: number[];
  readonly nodes: number[] = [];
  readonly branches: number[] = [];
  /** The nodes that hang from the centre of the star. */
  readonly spokes: number[];
  #hub: Point;

  constructor(
    readonly spec: TreeSpec,
    readonly geometry: Geometry,
    readonly layout: TreeLayout,
  ) {
    const { parents } = geometry;
    this.allTips = Array.from({ length: geometry.tips }, (_, tip) => tip);
    const tops = new Set(spec.loose.length ? spec.loose : [parents.length - 1]);
    const isPresent: boolean[] = [];
    for (let node = parents.length - 1; node >= 0; node--) {
      isPresent[node] = tops.has(node) || isPresent[parents[node]];
      if (isPresent[node]) this.nodes.push(node);
      if (isPresent[node] && !tops.has(node)) this.branches.push(node);
    }
    this.spokes = spec.star && spec.loose.length > 1 ? spec.loose : [];
    const mean = (along: number[]) =>
      this.spokes.reduce((sum, node) => sum + along[node], 0) / this.spokes.length;
    this.#hub = [layout.elbows ? 0 : mean(layout.x), mean(layout.y)];
  }

  /** The branches that have a number to show. */
  get numbered(): number[] {
    const { numbers, hasMoreLengths } = this.spec;
    const { lengths } = this.geometry;
    return hasMoreLengths
      ? this.branches.filter((node) => lengths[node])
      : Object.keys(numbers).map(Number);
  }

  at(node: number): Point {
    return [this.layout.x[node], this.layout.y[node]];
  }

  /** From the node to its parent. */
  branch(node: number): Point[] {
    const [start, end] = [this.at(node), this.at(this.geometry.parents[node])];
    return this.layout.elbows ? [start, [end[0], start[1]], end] : [start, end];
  }

  spoke(node: number): Point[] {
    const start = this.at(node);
    return [start, this.layout.elbows ? [0, start[1]] : this.#hub];
  }

  /** In a rectangular layout the centre of the star is a line. */
  spine(): Point[][] {
    if (!this.layout.elbows || this.spokes.length === 0) return [];
    const rows = this.spokes.map((node) => this.layout.y[node]);
    return [[Math.min(...rows), Math.max(...rows)].map((y): Point => [0, y])];
  }

  /** The direction in which a node's branch points away from the rest, on the screen. */
  outward(node: number): number {
    const { parents } = this.geometry;
    if (this.layout.elbows) return 0;
    const [x, y] = this.at(node);
    for (let above = parents[node]; above >= 0; above = parents[above]) {
      const [fromX, fromY] = this.at(above);
      if (fromX !== x || fromY !== y) return Math.atan2(y - fromY, x - fromX);
    }
    return Math.atan2(y, x);
  }

  /** A node's name, and the length of its branch once that is drawn. */
  about(node: number): string[] {
    const { names, lengths } = this.geometry;
    const isKnown = lengths[node] && this.branches.includes(node);
    return [names[node], ...(isKnown ? [`branch ${lengths[node]}`] : [])];
  }
}
