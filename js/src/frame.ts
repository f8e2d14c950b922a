/** What Python sends; see phylostep/views. */

import type { Files } from "./download";
import type { Search } from "./find/search";

export type Mark = "chosen" | "tied" | "new" | "notable";

/** Text, and numbered places to fill. */
export type Template = (string | number)[];

export interface Quantity {
  name: string;
  decimal: string;
  /** Present where it differs from the decimal. */
  exact?: string;
  rounded?: boolean;
  meaning?: string;
  nodes?: number[];
  branches?: number[];
  editable?: boolean;
  /** For the student to work out. Its formula, if it has one, is in symbols only. */
  blank?: boolean;
  formula?: number;
  operands?: string[];
}

interface Formula {
  symbols: Template;
  numbers: Template;
  /** The same without the brackets that only fractions need, if there are any. */
  decimals?: Template;
  hues: number[];
}

export interface Option {
  label: string;
  choice: unknown;
}

export interface Frame {
  title: string;
  stage: string;
  prose: (string | { key: string })[];
  /** Names of parts. */
  panels: string[];
  featured: string[];
  marks: Record<string, Mark>;
  nodeMarks: Record<number, Mark>;
  options: Option[];
}

export interface Batch {
  frames: Record<number, Frame>;
  parts: Record<string, unknown>;
  numbers: Record<string, Quantity>;
  formulas: Formula[];
  /** The label whose row its windows were made to show. */
  sought?: string;
}

interface Setting {
  name: string;
  label: string;
  value: string;
  options: string[];
}

export interface Control {
  kind: "slider" | "menu" | "toggle" | "fixed";
  name: string;
  label: string;
  value: string | number;
  /** A slider's stops. */
  options: (string | number)[];
  hint: string;
  /** It is shown from the first of these positions until just before the second. */
  steps: [number, number] | null;
}

/** A species, to be set in italics, and what follows it. Either may be empty. */
export type ShownName = [species: string, rest: string];

/** See phylostep/stepping/grouping.py. */
export interface Group {
  name: string;
  number: number;
  /** Places in the lesson's taxa. */
  members: number[];
  opens: [string, string] | null;
}

export interface Lesson {
  revision: number;
  title: string;
  /** The labels that are not simply shown as they are, each with its name and its short key. */
  names: [label: string, name: ShownName, key: ShownName][];
  /** Every label, if there are enough to need a search. */
  taxa?: string[];
  grouping?: { title: string; groups: Group[]; madeAt: number; opensAt: number };
  length: number;
  landmarks: number[];
  settings: Setting[];
  controls: Control[];
  /** Titles, with the positions at which they begin. */
  chapters: [string, number][];
  notes: string[];
  hasFractions: boolean;
  prefersFractions: boolean;
  /** Characters to leave room for in a cell, so that tables keep their size as they fill. */
  cellWidth: number;
  batch: Batch;
}

/** The place of a panel in its frame, and the row and column to bring into view. */
type Window = [number, number, number];

export type Request =
  | { type: "frames"; positions: number[]; window?: Window }
  | { type: "keep" }
  | { type: "choose"; position: number; choice: unknown }
  | { type: "edit"; key: string; text: string }
  | { type: "set"; name: string; value: unknown };

/** Where a stepper gets its lesson, and to whom it reports. */
export interface Source {
  readonly lesson: Lesson;
  readonly position: number;
  /** The batch that holds the current frame, once it has arrived. */
  readonly batch: Batch | undefined;
  /** Something to tell the user, or "". */
  readonly notice: string;
  /** Whether a large table can only be seen around the cells that its step is about. */
  readonly hasFixedWindows?: boolean;
  readonly files: Files;
  readonly search?: Search;
  onChange: () => void;
  batchAt(position: number): Batch | undefined;
  goTo(position: number): void;
  request(request: Request): void;
}
