import type { Point } from "../plot";

export interface Cloud {
  names: string[];
  x: number[];
  y: number[];
  /** The corners of what must be in view. */
  low: Point;
  high: Point;
  columns: [string, string[]][];
}

export interface ScatterSpec {
  title: string;
  /** The name of a part. */
  cloud: string;
  /** From 1; 0 for none yet, and −1 for left out. */
  groups: number[] | null;
  legend: [number, string][];
  numbered: boolean;
  /** Groups that take the look of another number. */
  looks: Record<number, number>;
  strengths: number[] | null;
  hollow: number[];
  values: [string, string[]] | null;
  links: [number, number][];
  centres: { group: number; trail: Point[] }[];
  /** The setting that a click sets to a sample's name. */
  pick: string;
}
