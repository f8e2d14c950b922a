/** Stands in for the kernel in a saved exercise, as widget/practice.py does in a notebook. */
import { isSameProblem } from "../practice/saved";
import type { PracticeState, Tutor } from "../practice/source";
import { type Exercise, Progress, type Verdict } from "./progress";

const NOT_OURS =
  "That is not a progress file for this page. Use one made here by Download progress.";
const TOO_FAR = "This page cannot follow all the answers in that file. Restore it in a notebook.";

type Request = { type?: string; answer?: unknown; text?: string; attempt?: string };

export class PageTutor implements Tutor {
  #progress: Progress;
  #news: Verdict;
  #attempt = String(Date.now());
  #isFileGood = false;
  #turn = 1;
  #revision = 1;
  #changed = () => {};

  constructor(private exercise: Exercise) {
    this.#progress = new Progress(exercise);
    this.#news = { message: exercise.welcome };
  }

  get(): string {
    const { question, attempt, actions, canFill, summary, text } = this.#progress;
    const { message, correct, counted, shown } = this.#news;
    const view: PracticeState = JSON.parse(question.views[attempt.hints]);
    const state: PracticeState = {
      ...view,
      turn: this.#turn,
      lesson: { ...(shown ? JSON.parse(shown) : view.lesson), revision: this.#revision },
      question: view.question && { ...view.question, canFill },
      feedback: { text: message, tone: !counted ? "" : correct ? "right" : "wrong" },
      summary,
      downloads: question.downloads ?? this.exercise.downloads,
      another: null,
      isFileGood: this.#isFileGood,
      progress: {
        name: this.exercise.name,
        attempt: this.#attempt,
        text,
        isUntouched: this.#turn === 1,
        isFresh: actions.length === 0,
      },
    };
    return JSON.stringify(state);
  }

  on(_event: string, changed: () => void) {
    this.#changed = changed;
  }

  send({ type, answer, text = "", attempt }: Request) {
    this.#isFileGood = false;
    if (type === "again" || type === "afresh") this.#begin(new Progress(this.exercise), "");
    else if (type === "check" || type === "restore" || type === "resume") {
      const read = this.#read(text);
      if (typeof read === "string") this.#news = { message: read };
      else if (type === "check") [this.#isFileGood, this.#news] = [true, { message: "" }];
      else this.#begin(read, "Welcome back. This is where you left off.", attempt);
    } else this.#news = this.#progress.act(type ?? "", answer);
    this.#turn += 1;
    queueMicrotask(this.#changed);
  }

  #begin(progress: Progress, message: string, attempt = String(Date.now())) {
    this.#progress = progress;
    this.#attempt = attempt;
    this.#news = { message };
    this.#revision += 1;
  }

  /** The progress in a text, or else why it cannot be had. */
  #read(text: string): Progress | string {
    const [ours, progress] = [this.exercise.progress, new Progress(this.exercise)];
    try {
      const saved: typeof ours = JSON.parse(text);
      if (saved.format !== ours.format || !isSameProblem(saved, ours)) return NOT_OURS;
      if (saved.version > this.exercise.newestVersion) return TOO_FAR;
      return saved.actions.every((action) => progress.repeat(action)) ? progress : TOO_FAR;
    } catch {
      return NOT_OURS;
    }
  }
}
