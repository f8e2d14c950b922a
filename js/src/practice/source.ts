/** An exercise held by a tutor, with its progress also kept in this browser. */
import { Connection } from "../connection";
import type { Batch, Lesson, Option, Source } from "../frame";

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
  onChange = () => {};
  isWaiting = false;
  readonly hasFixedWindows = true;
  #connection: Connection;
  #isKept = true;

  constructor(model: Tutor, signal: AbortSignal) {
    this.state = JSON.parse(model.get("state"));
    this.#connection = new Connection(model, signal, () => {
      this.isWaiting = false;
      this.onChange();
    });
    model.on("change:state", () => {
      const [asked, hadDraft] = [this.#asked, this.draft !== ""];
      this.state = JSON.parse(model.get("state"));
      // Or it would be there again after Start again.
      if (hadDraft && asked !== this.#asked) this.draft = "";
      this.#connection.answered();
      this.isWaiting = false;
      const { text, isUntouched } = this.state.progress;
      if (!isUntouched) this.#stored("practice", text);
      this.onChange();
    });
    const { text, isUntouched } = this.state.progress;
    const kept = this.#stored("practice");
    if (isUntouched) {
      if (kept) this.send({ type: "restore", text: kept });
    } else if (!kept || goesOnFrom(text, kept)) {
      // Otherwise this may be an old state that was saved with the notebook.
      this.#stored("practice", text);
    }
  }

  get notice(): string {
    const { trouble } = this.#connection;
    if (!this.#isKept) return `${trouble} ${NOT_KEPT}`.trim();
    return trouble && `${trouble} Your answers so far are kept.`;
  }

  /** What has been typed for the open question, which outlives the kernel and the page. */
  get draft(): string {
    const [asked, ...typed] = (this.#stored("draft") ?? "").split("\n");
    return asked === this.#asked ? typed.join("") : "";
  }

  set draft(typed: string) {
    this.#stored("draft", `${this.#asked}\n${typed}`);
  }

  get #asked(): string {
    const { another, position, question } = this.state;
    return JSON.stringify([another?.order, position, question?.prompt]);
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
    this.#connection.send({ ...message, turn: this.state.turn });
    this.#connection.expectAnswer();
  }

  /** What this browser holds for the exercise, after storing `text` if that is given. */
  #stored(what: "practice" | "draft", text?: string): string | null {
    const key = `phylostep-${what}-${this.state.progress.name}`;
    try {
      if (text !== undefined) localStorage.setItem(key, text);
      return localStorage.getItem(key);
    } catch {
      this.#isKept = false;
      return null;
    }
  }
}

/** Progress ends with its list of actions, and so with only closing brackets after the last. */
const goesOnFrom = (later: string, earlier: string) =>
  later.startsWith(earlier.replace(/[\]}\s]+$/, ""));
