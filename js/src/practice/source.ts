/** An exercise held by a tutor, with its progress also kept in this browser. */
import type { Batch, Lesson, Option, Source } from "../frame";
import { NO_ANSWER, PATIENCE_MS, sendIfConnected } from "../kernel";

export interface PracticeState {
  /** Counts changes, so that Python can tell which state a request was made in. */
  turn: number;
  lesson: Lesson;
  position: number;
  /** From 0 to 1. */
  done: number;
  question: {
    prompt: string;
    /** The blank to fill, if the answer has a place in the figure. */
    key: string | null;
    options: Option[];
    hints: number;
    /** In words, where it is not the worked line of the blank. */
    hint: string;
    canFill: boolean;
  } | null;
  feedback: { text: string; tone: "" | "right" | "wrong" };
  summary: string[];
  /** Null where there is no kernel to make another problem. */
  another: {
    menus: Record<string, (string | number)[]>;
    order: Record<string, string | number | null>;
  } | null;
  progress: { name: string; text: string; isUntouched: boolean };
}

/** A widget's model, or what stands in for it in a saved page. */
export interface Tutor {
  get(name: "state"): string;
  on(event: "change:state", changed: () => void): void;
  send(message: object): void;
}

const NOT_KEPT = "This browser is not keeping your progress. Press Download before you leave.";

export class PracticeSource implements Source {
  state: PracticeState;
  notice = "";
  onChange = () => {};
  isWaiting = false;
  readonly hasFixedWindows = true;
  #patience = 0;

  constructor(
    private model: Tutor,
    signal: AbortSignal,
  ) {
    this.state = JSON.parse(model.get("state"));
    model.on("change:state", () => {
      this.state = JSON.parse(model.get("state"));
      clearTimeout(this.#patience);
      this.isWaiting = false;
      this.notice = "";
      this.#keep();
      this.onChange();
    });
    signal.addEventListener("abort", () => clearTimeout(this.#patience));
    const kept = this.#keep();
    if (kept && this.state.progress.isUntouched) this.send({ type: "restore", text: kept });
  }

  get lesson(): Lesson {
    return this.state.lesson;
  }

  get position(): number {
    return this.state.position;
  }

  get batch(): Batch {
    return this.lesson.batch;
  }

  batchAt(): undefined {}

  goTo() {}

  request() {}

  send(message: object) {
    if (this.isWaiting) return;
    this.isWaiting = true;
    this.#patience = setTimeout(() => {
      this.isWaiting = false;
      this.notice = `${NO_ANSWER} Your answers so far are kept.`;
      this.onChange();
    }, PATIENCE_MS);
    sendIfConnected(this.model, { ...message, turn: this.state.turn });
  }

  /** Stores the progress unless there is none yet, and gives what is stored. */
  #keep(): string | null {
    const { name, text, isUntouched } = this.state.progress;
    const key = `phylostep-practice-${name}`;
    try {
      if (!isUntouched) localStorage.setItem(key, text);
      return localStorage.getItem(key);
    } catch {
      this.notice = NOT_KEPT;
      return null;
    }
  }
}
