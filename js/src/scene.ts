/** One frame, with everything that a panel needs to draw it. */
import { h } from "./dom";
import { Found } from "./find/found";
import { withSpareRow } from "./find/spare-rows";
import type { Batch, Frame, Lesson, Quantity, Source } from "./frame";
import { Names } from "./shown-names";
import type { Palette } from "./theme";

export interface Spec {
  kind: string;
  title: string;
  /** On a saved page, the parts that hold the rows outside a table's window. */
  spare?: [names: string, cells: string];
}

export class Scene {
  readonly frame: Frame;
  readonly lesson: Lesson;
  readonly names: Names;
  readonly found?: Found;
  readonly specs: Spec[];

  constructor(
    readonly source: Source,
    readonly batch: Batch,
    readonly fractions: boolean,
    readonly palette: Palette,
    /** Whether the user got here by one step forward, which is when things may be seen to grow. */
    readonly advanced: boolean,
    readonly position = source.position,
  ) {
    this.lesson = source.lesson;
    this.names = Names.of(this.lesson);
    this.frame = batch.frames[this.position];
    const sought = source.search?.sought;
    this.found = sought && new Found(sought, this);
    this.specs = this.frame.panels.map((name) => withSpareRow(this.part(name), this));
  }

  /** The scene at another position, if its frame has arrived. */
  at(position: number): Scene | undefined {
    const batch = this.source.batchAt(position);
    return batch && new Scene(this.source, batch, this.fractions, this.palette, false, position);
  }

  get chapter(): string | undefined {
    return this.lesson.chapters.findLast(([, start]) => start <= this.position)?.[0];
  }

  part<Part>(name: string): Part {
    return (this.batch.parts[name] ?? this.lesson.batch.parts[name]) as Part;
  }

  /** Asks for this frame again, with the part of a large table that lies around a cell. */
  moveWindow(spec: unknown, row: number, column: number) {
    const panel = this.frame.panels.findIndex((name) => this.part(name) === spec);
    const window: [number, number, number] = [panel, Math.floor(row), Math.floor(column)];
    this.source.request({ type: "frames", positions: [this.position], window });
  }

  quantity(key: string): Quantity {
    return this.batch.numbers[key];
  }

  text(key: string): string {
    const { exact, decimal } = this.quantity(key);
    return (this.fractions && exact) || decimal;
  }

  isRounded(key: string): boolean {
    const { exact, rounded } = this.quantity(key);
    return Boolean(rounded) && !(this.fractions && exact);
  }

  /** An element for a number. Anything with `data-key` can be pointed at, and is lit as needed. */
  number<Tag extends "td" | "span">(tag: Tag, key: string, text = this.text(key)) {
    return h(
      tag,
      {
        class: "ps-number",
        "data-key": key,
        "data-mark": this.frame.marks[key],
        "data-blank": this.quantity(key).blank,
      },
      text,
    );
  }
}
