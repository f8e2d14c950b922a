/** A tree to handle; see phylostep/views/sketch_panel.py. */
import type { Note } from "../../sketch/sketch";
import type { TableSpec } from "../table";

export interface HandledNode {
  id: number;
  parent: number | null;
  label: string;
  /** What stands for it in Newick, after any brackets. */
  newick: string;
  notes: Note[];
}

export type Picked = [
  tips: number[],
  title: string,
  why: string,
  ancestor: number | null,
  branches: number[],
  leftOut: number[],
];

export interface Split {
  sides: [string, string];
  /** Those of the first side. */
  tips: number[];
  branches: number[];
}

export interface HandlingSpec {
  isRooted: boolean;
  /** Whether there is a Python to make moves. */
  isLive: boolean;
  /** From the top down, with parents before their children. */
  nodes: HandledNode[];
  isNewickRounded: boolean;
  fresh: number[];
  splits: Split[];
  picked: Picked | null;
  /** On a saved page, a part with the verdict on every set of tips, by the bits of their ids. */
  verdicts: string | null;
  figures: string[];
  standing: string;
  isBest: boolean;
  table: TableSpec | null;
  legend: Note[];
}

export const childrenOf = (nodes: HandledNode[], id: number | null) =>
  nodes.filter(({ parent }) => parent === id);

/** A node, and all that descend from it. */
export function within(nodes: HandledNode[], top: number): number[] {
  const found = new Set<number | null>([top]);
  for (const { id, parent } of nodes) if (found.has(parent)) found.add(id);
  return [...found] as number[];
}

export function tipsBelow(nodes: HandledNode[], top: number): number[] {
  const forks = new Set(nodes.map(({ parent }) => parent));
  return within(nodes, top).filter((id) => !forks.has(id));
}

/** The same nodes, with the children of one fork listed the other way round. */
export function turned(nodes: HandledNode[], fork: number): HandledNode[] {
  const blocks = childrenOf(nodes, fork).map(({ id }) => within(nodes, id));
  const ids = blocks.reverse().flat();
  const start = nodes.findIndex(({ id }) => id === fork) + 1;
  const moved = ids.flatMap((each) => nodes.filter(({ id }) => id === each));
  return nodes.toSpliced(start, moved.length, ...moved);
}
