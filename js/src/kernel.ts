/** A lesson held by a Python kernel. Large ones are fetched some frames ahead of the user. */
import type { AnyModel } from "@anywidget/types";
import { Connection, save } from "./connection";
import { afterPaint } from "./dom";
import { AskedFiles, type Files } from "./download";
import { Search } from "./find/search";
import type { Batch, Lesson, Request, Source } from "./frame";

/** In steps onward, which is the way that the user last went. */
const NEARBY = [0, 1, -1, 2, 3, 4, 5, -2, 6, -3, -4, -5];
/** Enough to last a held key through a slow connection's round trip. */
const FAR_AHEAD = Array.from({ length: 40 }, (_, steps) => steps);
/** Steps that come closer together than this are a run. */
const RUNNING_MS = 400;
/** Python is told the position no oftener, since Jupyter redraws its toolbar for each message. */
const SAVING_MS = 100;
const FRAMES_KEPT = 120;
/** A lesson that has stood this long is not one of many from a dragged slider. */
const SETTLED_MS = 1000;
/** Nearby frames wait this long after a new lesson, or they would hold up a drag's next move. */
const RESTED_MS = 250;

type Reply =
  | { type: "frames"; revision: number; batch: string; asker?: string }
  | { type: "notice"; text: string }
  | { type: "stopped"; text: string };

export class KernelSource implements Source {
  lesson: Lesson;
  readonly files: Files;
  readonly search = new Search(() => {
    this.#isStopped = false;
    this.#changed();
  });
  onChange = () => {};
  #lessonText: string;
  #refusal = "";
  #connection: Connection;
  #batches = new Map<number, Batch>();
  /** A short lesson's frames, which are in the widget's state and so are saved with it. */
  #kept?: { revision: number; batch: Batch };
  #settling = 0;
  #resting = 0;
  /** At most one request for the frame wanted now and one for those wanted soon are ever out, so
   * that a dragged slider cannot queue work for frames long passed. */
  #asked = new Set<string>();
  /** Work that the user has interrupted is not asked for again until they do something else. */
  #isStopped = false;
  #lastShown = 0;
  #name = Math.random().toString(36).slice(2);
  #move = { to: 0, by: 0, at: 0, isRunning: false };
  #unsaved?: number;
  #savedAt = 0;
  #paint: "done" | "due" | "outdated" = "done";

  constructor(
    private model: AnyModel,
    private signal: AbortSignal,
  ) {
    this.#lessonText = model.get("lesson");
    this.lesson = JSON.parse(this.#lessonText);
    this.#move.to = this.#lastShown = this.position;
    this.files = new AskedFiles(model, signal, () => ({ position: this.position }));
    this.#connection = new Connection(model, signal, () => {
      this.#asked.clear();
      this.onChange();
    });
    // Python changes both at once, and word of either may come first.
    for (const name of ["lesson", "position"]) {
      model.on(`change:${name}`, () =>
        model.get("lesson") === this.#lessonText ? this.#moved() : this.#takeLesson(),
      );
    }
    model.on("change:kept", () => {
      this.#readKept();
      this.#changed();
    });
    model.on("msg:custom", (reply: Reply) => this.#receive(reply));
    signal.addEventListener("abort", () => clearTimeout(this.#settling));
    this.#readKept();
    this.#keepOnceSettled();
    afterPaint(() => this.#fetch());
  }

  get position(): number {
    return Math.min(this.model.get("position"), this.lesson.length - 1);
  }

  get batch(): Batch | undefined {
    return this.batchAt(this.position);
  }

  get notice(): string {
    return this.#connection.trouble || this.#refusal;
  }

  goTo(position: number) {
    this.#refusal = "";
    const isSaveDue = this.#unsaved !== undefined;
    this.#unsaved = Math.max(0, Math.min(position, this.lesson.length - 1));
    this.model.set("position", this.#unsaved);
    if (isSaveDue) return;
    const wait = this.#savedAt + SAVING_MS - performance.now();
    if (wait > 0) setTimeout(() => this.#save(), wait);
    else afterPaint(() => this.#save());
  }

  request(request: Request) {
    this.#save();
    this.#send(request);
    this.#connection.expectAnswer();
  }

  batchAt(position: number): Batch | undefined {
    const inState = [this.lesson.batch, this.#keptBatch];
    return this.#batches.get(position) ?? inState.find((batch) => batch?.frames[position]);
  }

  /** A frame made for another name than the one sought is shown only until the right one comes. */
  #has(position: number): boolean {
    const batch = this.batchAt(position);
    return batch !== undefined && (batch.sought ?? undefined) === this.search.sought?.label;
  }

  get #keptBatch(): Batch | undefined {
    return this.#kept?.revision === this.lesson.revision ? this.#kept.batch : undefined;
  }

  #readKept() {
    this.#kept = JSON.parse(this.model.get("kept") || "null") ?? undefined;
  }

  #keepOnceSettled() {
    clearTimeout(this.#settling);
    const { batch, length } = this.lesson;
    if (this.#keptBatch || Object.keys(batch.frames).length === length) return;
    this.#settling = setTimeout(() => this.#send({ type: "keep" }), SETTLED_MS);
  }

  #save() {
    this.#unsaved = undefined;
    this.#savedAt = performance.now();
    save(this.model);
  }

  #send(request: Request & { asker?: string }) {
    const sought = this.search.sought?.label;
    this.#connection.send({ ...request, revision: this.lesson.revision, sought });
  }

  #takeLesson() {
    this.#lessonText = this.model.get("lesson");
    this.lesson = JSON.parse(this.#lessonText);
    this.#batches.clear();
    this.#asked.clear();
    this.#refusal = "";
    this.#isStopped = false;
    this.#unsaved = undefined;
    this.#move = { to: this.position, by: 0, at: 0, isRunning: false };
    this.#keepOnceSettled();
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => {
      this.#resting = 0;
      this.#fetch();
    }, RESTED_MS);
    this.#answered();
  }

  #receive(reply: Reply) {
    if (reply.type === "stopped") {
      if (!this.batch) this.goTo(this.#lastShown);
      this.#asked.clear();
      this.#isStopped = true;
    }
    if (reply.type === "notice" || reply.type === "stopped") {
      this.#refusal = reply.text;
      return this.#answered();
    }
    if (reply.revision !== this.lesson.revision) return;
    const batch: Batch = JSON.parse(reply.batch);
    // Replies keep their order, so an earlier request that is still out has been lost.
    if (reply.asker === `${this.#name} now`) this.#asked.clear();
    else this.#asked.delete(reply.asker ?? "");
    for (const position of Object.keys(batch.frames).map(Number)) {
      // What was asked for ahead must not undo a window that the user has moved since.
      if (!reply.asker || !this.#has(position)) this.#batches.set(position, batch);
    }
    const away = (position: number) => Math.abs(position - this.position);
    const nearestFirst = [...this.#batches.keys()].sort((a, b) => away(a) - away(b));
    for (const position of nearestFirst.slice(FRAMES_KEPT)) this.#batches.delete(position);
    this.#answered();
  }

  #answered() {
    this.#connection.answered();
    this.#changed();
  }

  #moved() {
    // Until a position is saved, the model takes the late echo of an earlier one for news.
    if (this.#unsaved !== undefined && this.model.get("position") !== this.#unsaved) {
      return this.model.set("position", this.#unsaved);
    }
    const last = this.#move;
    const [to, at] = [this.position, performance.now()];
    const by = to - last.to;
    if (by === 0) return;
    const isRunning = Math.abs(by) === 1 && by === last.by && at - last.at < RUNNING_MS;
    this.#move = { to, by, at, isRunning };
    this.#isStopped = false;
    this.#changed();
  }

  /** However many changes come before the screen is next painted, they cost two drawings. */
  #changed() {
    if (this.batch) this.#lastShown = this.position;
    else this.#fetch();
    if (this.#paint !== "done") {
      this.#paint = "outdated";
      return;
    }
    if (!document.hidden) {
      this.#paint = "due";
      requestAnimationFrame(() => {
        const isOutdated = this.#paint === "outdated";
        this.#paint = "done";
        if (isOutdated && !this.signal.aborted) this.onChange();
      });
    }
    afterPaint(() => this.#fetch());
    this.onChange();
  }

  #fetch() {
    if (this.signal.aborted || this.#connection.isLost || this.#isStopped) return;
    const { position, lesson, batch } = this;
    const [now, soon] = [`${this.#name} now`, `${this.#name} soon`];
    if (!batch) this.#connection.expectAnswer();
    if (this.#asked.has(now) || (batch && this.#asked.has(soon))) return;
    const { by, isRunning } = this.#move;
    if (batch && this.#resting && by === 0) return;
    const positions = (isRunning ? FAR_AHEAD : batch ? NEARBY : [0])
      .map((steps) => position + (by === -1 ? -steps : steps))
      .filter((each) => each >= 0 && each < lesson.length && !this.#has(each));
    // Topping up a frame at a time would cost a round trip for each.
    const hasPlenty = isRunning && Math.abs(positions[0] - position) > 0.75 * FAR_AHEAD.length;
    if (positions.length === 0 || hasPlenty) return;
    const asker = batch ? soon : now;
    this.#asked.add(asker);
    this.#send({ type: "frames", positions, asker });
  }
}
