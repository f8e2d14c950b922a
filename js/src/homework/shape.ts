/** What exports/homework/forms.py and exports/homework/records.py write. */

import type { TreeWanted } from "../builder/brackets";
import type { Offer } from "../download";

export type Slot = [lineup: number, at: number];
export type Text = (string | Slot)[];
type BlankKind = "number" | "choice" | "pair" | "tree";
export type Kind = "heading" | "given" | "words" | "distance" | BlankKind;
export type Cell = [kind: Kind, text: Text, place: string];
export type Table = [caption: string, rows: Cell[][], note: string];

export interface Form {
  title: string;
  task: string;
  notes: string[];
  sections: [title: string, tables: Table[]][];
  names: string[];
  given: string[][];
  rounds: [pair: string, distances: string[]][];
  /** By place. */
  trees: Record<string, TreeWanted>;
}

export interface Homework {
  title: string;
  instructions: string;
  name: string;
  points: number[];
  forms: Form[];
  downloads: Offer[];
  fileName: string;
  /** An answer file, short of its time and answers. */
  blank: { format: string; version: number; code: string };
}

/** By place. A pair is its two names. */
export type Answers = Record<string, string | string[]>;
