/** Stands in for the kernel in a saved exercise, as widget/practice.py does in a notebook. */
import type { PracticeState, Tutor } from "../practice/source";
import { type Action, type Exercise, isSame, Progress, type Verdict } from "./progress";

const NOT_OURS = "That is not a progress file for this page. Use one made here by Download.";
const TOO_FAR = "This page cannot follow all the answers in that file. Restore it in a notebook.";

export class PageTutor implements Tutor {
  #progress: Progress;
  #news: Verdict;
  #turn = 1;
  #revision = 1;
  #changed = () => {};

  constructor(private exercise: Exercise) {
    this.#progress = new Progress(exercise);
    this.#news = { message: exercise.welcome };
  }

  get(): string {
    const { question, attempt, actions, canFill, summary } = this.#progress;
    const { message, correct, counted } = this.#news;
    const view: PracticeState = JSON.parse(question.views[attempt.hints]);
    const text = JSON.stringify({ ...this.exercise.progress, actions });
    const state: PracticeState = {
      ...view,
      turn: this.#turn,
      lesson: { ...view.lesson, revision: this.#revision },
      question: view.question && { ...view.question, canFill },
      feedback: { text: message, tone: !counted ? "" : correct ? "right" : "wrong" },
      summary,
      another: null,
      progress: { name: this.exercise.name, text, isUntouched: this.#turn === 1 },
    };
    return JSON.stringify(state);
  }

  on(_event: string, changed: () => void) {
    this.#changed = changed;
  }

  send({ type, answer, text }: { type?: string; answer?: unknown; text?: string }) {
    if (type === "restore") this.#news = { message: this.#restore(text ?? "") };
    else if (type === "again") this.#begin(new Progress(this.exercise));
    else this.#news = this.#progress.act(type ?? "", answer);
    this.#turn += 1;
    queueMicrotask(this.#changed);
  }

  #begin(progress: Progress) {
    this.#progress = progress;
    this.#news = { message: "" };
    this.#revision += 1;
  }

  #restore(text: string): string {
    const [ours, progress] = [this.exercise.progress, new Progress(this.exercise)];
    try {
      const saved = JSON.parse(text);
      const fields = ["format", "version", "method", "settings", "data", "ask"];
      if (!fields.every((field) => isSame(saved[field], ours[field]))) return NOT_OURS;
      for (const [question, did, answer] of saved.actions as Action[]) {
        const { name, checks } = progress.question;
        if (question !== name) return TOO_FAR;
        const { counted } = progress.act(did, answer);
        const isUnreadChoice = did === "answer" && !checks && !counted;
        if (isUnreadChoice) return TOO_FAR;
      }
    } catch {
      return NOT_OURS;
    }
    this.#begin(progress);
    return "Welcome back. This is where you left off.";
  }
}
