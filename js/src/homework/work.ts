/** A student's answers, kept in this browser and written as the file that they hand in. */
import type { Aside } from "./picks";
import type { Answers, Homework } from "./shape";

export class Work {
  answers: Answers[];
  aside: Aside[];
  isStored = true;
  readonly key: string;
  #saved = "";

  constructor(private homework: Homework) {
    this.answers = homework.forms.map(() => ({}));
    this.aside = homework.forms.map(() => ({}));
    this.key = `phylostep-homework-${homework.blank.code}`;
    try {
      this.take(localStorage.getItem(this.key), true);
    } catch {
      this.isStored = false;
    }
  }

  get text(): string {
    const saved = this.#saved || new Date(0).toISOString();
    const { answers, aside } = this;
    return JSON.stringify({ ...this.homework.blank, saved, answers, aside }, null, 1);
  }

  get isBegun(): boolean {
    return this.#saved !== "";
  }

  /** Goes on from an answer file, and says whether it is one for this homework. */
  take(text: string | null, onlyIfNewer: boolean): boolean {
    try {
      const { code, saved, answers, aside } = JSON.parse(text ?? "");
      if (code !== this.homework.blank.code) return false;
      if (onlyIfNewer && saved <= this.#saved) return true;
      this.answers = this.answers.map((_, problem) => ({ ...answers[problem] }));
      this.aside = this.aside.map((_, problem) => ({ ...aside?.[problem] }));
      this.#saved = saved;
      return true;
    } catch {
      return false;
    }
  }

  store() {
    this.#saved = new Date().toISOString();
    try {
      localStorage.setItem(this.key, this.text);
    } catch {
      this.isStored = false;
    }
  }
}
