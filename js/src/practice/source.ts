/** An exercise held by a tutor, with its progress also kept in this browser. */
import type { TreeWanted } from "../builder/brackets";
import { Connection } from "../connection";
import { heldFiles, type Offer } from "../download";
import type { Batch, Lesson, Option, Source } from "../frame";
import { answersIn, goesOnFrom, type Saved } from "./saved";
import { type Kept, Shelf } from "./shelf";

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
    /** If parts of the figure can be clicked: all the names that an answer can be made of. */
    clicks: { names: string[]; takesSeveral: boolean } | null;
    /** If the answer is a tree. */
    tree: TreeWanted | null;
    hints: number;
    /** In words, where it is not the worked line of the blank. */
    hint: string;
    canFill: boolean;
  } | null;
  feedback: { text: string; tone: "" | "right" | "wrong" };
  summary: string[];
  downloads: Offer[];
  /** Null where there is no kernel to make another problem. */
  another: {
    menus: Record<string, (string | number)[]>;
    sizeNoun: string;
    order: Record<string, string | number | null>;
  } | null;
  /** Whether this is the reply to a check of a file, and that can be restored. */
  isFileGood: boolean;
  progress: {
    /** The same whenever this cell is run, or this page opened. */
    name: string;
    /** Changes at each new beginning, unless a request names the attempt that it goes on with. */
    attempt: string;
    text: string;
    /** Whether nothing has happened yet. */
    isUntouched: boolean;
    /** Whether it is the exercise's own problem, with nothing done. */
    isFresh: boolean;
  };
}

/** A widget's model, or what stands in for it in a saved page. */
export interface Tutor {
  get(name: "state"): string;
  on(event: "change:state", changed: () => void): void;
  send(message: object): void;
}

const NOT_KEPT =
  "This browser is not keeping your progress. Press Download progress before you leave.";

export class PracticeSource implements Source {
  state!: PracticeState;
  saved!: Saved;
  onChange = () => {};
  isWaiting = false;
  readonly hasFixedWindows = true;
  readonly files = heldFiles(() => this.state.downloads);
  readonly shelf: Shelf;
  #connection: Connection;
  /** The text that was last handed to the tutor. It may be one that the tutor cannot follow. */
  #resumed = "";
  #ifFileIsGood?: () => void;
  #thereAtFirst: Set<string>;

  constructor(
    private model: Tutor,
    signal: AbortSignal,
  ) {
    this.#read();
    this.shelf = new Shelf(this.state.progress.name);
    this.#thereAtFirst = new Set(this.shelf.all.map(({ attempt }) => attempt));
    this.#connection = new Connection(model, signal, () => {
      this.isWaiting = false;
      this.onChange();
    });
    model.on("change:state", () => this.#changed());
    addEventListener("storage", ({ key }) => this.#changedInAnotherTab(key), { signal });
    const { own } = this.shelf;
    if (!this.state.progress.isUntouched) this.#keep();
    else if (own?.saved.method === this.saved.method) this.resume(own);
  }

  get notice(): string {
    const { trouble } = this.#connection;
    if (!this.shelf.isKeeping) return `${trouble} ${NOT_KEPT}`.trim();
    return trouble && `${trouble} Your answers so far are kept.`;
  }

  get others(): Kept[] {
    const own = this.#attempt;
    return this.shelf.all.filter(({ attempt }) => attempt !== own);
  }

  /** What has been typed for the open question, which outlives the kernel and the page. */
  get draft(): string {
    const [asked, ...typed] = this.shelf.draft.split("\n");
    const mayBeAnothers = this.state.progress.isFresh && this.others.length > 0;
    return asked === this.#asked && !mayBeAnothers ? typed.join("") : "";
  }

  set draft(typed: string) {
    this.shelf.draft = `${this.#asked}\n${typed}`;
  }

  get #attempt(): string {
    return this.shelf.placeFor(this.state.progress.attempt, this.saved);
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

  /** In a tab that is behind, the message is about a question that is over, and is not sent. */
  send(message: object) {
    if (!this.#catchUp()) this.#send(message);
  }

  /** Sends a message that ends this attempt, and takes the attempt out of the browser. */
  discardFor(message: object) {
    if (this.#catchUp()) return;
    this.shelf.remove(this.#attempt);
    this.#send(message);
  }

  resume({ text, attempt }: Kept) {
    if (this.isWaiting) return;
    this.#resumed = text;
    this.#send({ type: "resume", text, attempt });
  }

  /** Has the tutor look at a file, and say what is wrong with it if anything is. */
  check(text: string, ifGood: () => void) {
    if (this.isWaiting) return;
    this.#ifFileIsGood = ifGood;
    this.#send({ type: "check", text });
  }

  #send(message: object) {
    if (this.isWaiting) return;
    this.isWaiting = true;
    this.#connection.send({ ...message, turn: this.state.turn });
    this.#connection.expectAnswer();
  }

  #read() {
    this.state = JSON.parse(this.model.get("state"));
    this.saved = JSON.parse(this.state.progress.text);
  }

  #keep() {
    const { text, isFresh } = this.state.progress;
    if (!isFresh) this.shelf.keep({ attempt: this.#attempt, text, saved: this.saved });
  }

  #changed() {
    const [asked, hadDraft] = [this.#asked, this.draft !== ""];
    const before = this.shelf.get(this.#attempt);
    this.#read();
    // Or it would be there again after Start again.
    if (hadDraft && asked !== this.#asked) this.draft = "";
    this.#connection.answered();
    this.isWaiting = false;
    if (before && before.attempt !== this.#attempt && answersIn(before.saved) === 0) {
      this.shelf.remove(before.attempt);
    }
    this.#keep();
    if (!this.state.progress.isUntouched) this.shelf.claim(this.#attempt);
    const ifGood = this.#ifFileIsGood;
    this.#ifFileIsGood = undefined;
    this.onChange();
    if (this.state.isFileGood) ifGood?.();
  }

  /** A tab where nothing has been done joins an attempt that is begun beside it. One that was
   * there before it opened may be another student's. */
  #changedInAnotherTab(key: string | null) {
    const kept = this.shelf.under(key);
    const isNew = kept && !this.#thereAtFirst.has(kept.attempt);
    if (isNew && this.state.progress.isUntouched) this.resume(kept);
    else if (!this.#catchUp()) this.onChange();
  }

  /** Goes on from what another tab has added to this attempt, and says whether there was any. */
  #catchUp(): boolean {
    const kept = this.shelf.get(this.#attempt);
    if (!kept || kept.text === this.#resumed || goesOnFrom(this.saved, kept.saved)) return false;
    this.resume(kept);
    return true;
  }
}
