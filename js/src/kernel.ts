/** A lesson held by a Python kernel. Large ones are fetched a few frames ahead of the user. */
import type { AnyModel } from "@anywidget/types";
import { afterPaint } from "./dom";
import type { Batch, Lesson, Request, Source } from "./frame";

const NEARBY = [1, -1, 2, 3, 4, 5, -2, 6, -3, -4, -5];
const FRAMES_A_REQUEST = 2;
const FRAMES_KEPT = 80;
export const PATIENCE_MS = 2500;
export const NO_ANSWER =
  "Waiting for Python. If it is not busy with another cell, run this cell again to reconnect.";

/** Sending throws once the kernel is gone. The sender's wait for an answer is what tells the user. */
export function sendIfConnected(model: { send(message: object): void }, message: object) {
  try {
    model.send(message);
  } catch (error) {
    console.debug(error);
  }
}

type Reply = { type: "frames"; revision: number; batch: string } | { type: "notice"; text: string };

export class KernelSource implements Source {
  lesson: Lesson;
  notice = "";
  onChange = () => {};
  #batches = new Map<number, Batch>();
  #fetching = false;
  #patience = 0;

  constructor(
    private model: AnyModel,
    signal: AbortSignal,
  ) {
    this.lesson = JSON.parse(model.get("lesson"));
    model.on("change:lesson", () => {
      this.lesson = JSON.parse(model.get("lesson"));
      this.#batches.clear();
      this.#answered();
    });
    model.on("change:position", () => this.#changed());
    model.on("msg:custom", (reply: Reply) => this.#receive(reply));
    signal.addEventListener("abort", () => clearTimeout(this.#patience));
    this.#fetch();
  }

  get position(): number {
    return Math.min(this.model.get("position"), this.lesson.length - 1);
  }

  get batch(): Batch | undefined {
    return this.batchAt(this.position);
  }

  goTo(position: number) {
    this.notice = "";
    this.model.set("position", Math.max(0, Math.min(position, this.lesson.length - 1)));
    afterPaint(() => this.model.save_changes());
  }

  request(request: Request) {
    this.model.save_changes();
    this.#send(request);
    this.#expectAnswer();
  }

  batchAt(position: number): Batch | undefined {
    const { batch } = this.lesson;
    return this.#batches.get(position) ?? (position in batch.frames ? batch : undefined);
  }

  #send(request: Request) {
    sendIfConnected(this.model, { ...request, revision: this.lesson.revision });
  }

  #expectAnswer() {
    this.#patience ||= setTimeout(() => {
      this.#patience = 0;
      this.#fetching = false;
      this.notice = NO_ANSWER;
      this.onChange();
    }, PATIENCE_MS);
  }

  #receive(reply: Reply) {
    if (reply.type === "notice") return this.#answered(reply.text);
    if (reply.revision !== this.lesson.revision) return;
    const batch: Batch = JSON.parse(reply.batch);
    for (const position of Object.keys(batch.frames)) this.#batches.set(Number(position), batch);
    for (const position of this.#batches.keys()) {
      if (this.#batches.size <= FRAMES_KEPT) break;
      if (position !== this.position) this.#batches.delete(position);
    }
    this.#answered(this.notice === NO_ANSWER ? "" : this.notice);
  }

  #answered(notice = "") {
    clearTimeout(this.#patience);
    this.#patience = 0;
    this.#fetching = false;
    this.notice = notice;
    this.#changed();
  }

  #changed() {
    this.onChange();
    if (this.batch) afterPaint(() => this.#fetch());
    else this.#fetch();
  }

  /** One request at a time, so that a dragged slider cannot queue work for frames long passed. */
  #fetch() {
    if (!this.batch) this.#expectAnswer();
    if (this.#fetching) return;
    const { position, lesson } = this;
    const positions = (this.batch ? NEARBY : [0])
      .map((offset) => position + offset)
      .filter((each) => each >= 0 && each < lesson.length && !this.batchAt(each))
      .slice(0, FRAMES_A_REQUEST);
    if (positions.length === 0) return;
    this.#fetching = true;
    this.#send({ type: "frames", positions });
  }
}
