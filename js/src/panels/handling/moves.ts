/** Asking Python for moves. It answers only about its latest lesson, so they go one at a time. */
import type { Lesson, Source } from "../../frame";

export interface Move {
  kind: string;
  tips: string[];
  onto: string[];
}

export class MoveQueue {
  #awaited?: { lesson: Lesson; position: number };
  #waiting: Move[] = [];

  get isIdle(): boolean {
    return !this.#awaited;
  }

  ask(source: Source, move: Move) {
    // A notice is a refusal, or word that no answer is coming.
    if (source.notice) [this.#awaited, this.#waiting] = [undefined, []];
    this.#waiting.push(move);
    this.follow(source);
  }

  /** Told of each new frame. */
  follow(source: Source) {
    const { lesson, position } = source;
    if (this.#awaited?.lesson === lesson) {
      if (this.#awaited.position === position) return;
      this.#waiting = [];
    }
    const choice = this.#waiting.shift();
    this.#awaited = choice && { lesson, position };
    if (choice) source.request({ type: "choose", position, choice });
  }
}
