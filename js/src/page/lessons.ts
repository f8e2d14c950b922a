/** A lesson held by the page, with the others that its settings and ties lead to. */
import { heldFiles, type Offer } from "../download";
import { Search } from "../find/search";
import type { Batch, Lesson, Request, Source } from "../frame";

interface Variant {
  outline: Omit<Lesson, "batch" | "revision">;
  /** Places in the page's frames. */
  frames: number[];
  /** A setting and its value, or a position and a choice, with the variant that they give. */
  moves: [unknown[], number][];
  /** For each variant that a setting gives, where to stand in it from each position here. */
  places: Record<number, number[]>;
  /** Places in the page's downloads. */
  downloads: number[];
}

/** See phylostep/exports/lesson_page.py. */
export interface Lessons {
  lessons: Variant[];
  parts: Batch["parts"];
  /** As JSON, each with its numbers and formulas. */
  frames: string[];
  position: number;
  downloads: Offer[];
}

export class PageSource implements Source {
  readonly notice = "";
  readonly hasFixedWindows = true;
  readonly files = heldFiles(() => this.#variant.downloads.map((at) => this.data.downloads[at]));
  readonly search = new Search(() => this.onChange());
  lesson!: Lesson;
  position: number;
  onChange = () => {};
  #variant!: Variant;
  #batches: Batch[] = [];

  constructor(private data: Lessons) {
    this.position = data.position;
    this.#open(0);
  }

  get batch(): Batch | undefined {
    return this.batchAt(this.position);
  }

  batchAt(position: number): Batch | undefined {
    const text = this.data.frames[this.#variant.frames[position]];
    if (text && !this.#batches[position]) {
      const { frame, ...rest } = JSON.parse(text);
      this.#batches[position] = { ...rest, frames: { [position]: frame } };
    }
    return this.#batches[position];
  }

  goTo(position: number) {
    this.position = Math.max(0, Math.min(position, this.lesson.length - 1));
    this.onChange();
  }

  request(request: Request) {
    if (request.type !== "set" && request.type !== "choose") return;
    const isSetting = request.type === "set";
    const asked = isSetting ? [request.name, request.value] : [request.position, request.choice];
    const { moves, places } = this.#variant;
    const move = moves.find(([each]) => JSON.stringify(each) === JSON.stringify(asked));
    if (!move) return;
    this.#open(move[1]);
    this.position = isSetting ? places[move[1]][this.position] : this.position;
    // Not at once, since a control asks in the middle of its own update.
    queueMicrotask(() => this.goTo(this.position));
  }

  #open(revision: number) {
    this.#variant = this.data.lessons[revision];
    this.#batches = [];
    const batch = { frames: {}, parts: this.data.parts, numbers: {}, formulas: [] };
    this.lesson = { ...this.#variant.outline, revision, batch };
  }
}
