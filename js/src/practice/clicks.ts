/** Answering by clicks on the figure. Where an answer has several parts, the answer box holds those
 * picked so far, so that clicking and typing are one thing. */
import { setAttribute } from "../dom";
import { namesIn } from "../page/compare";
import type { PracticeState } from "./source";

type Wanted = NonNullable<PracticeState["question"]>["clicks"] | undefined;

/** The second half of a double click would answer the next question. */
export const isRepeat = (click: MouseEvent) => click.detail > 1;

export class Clicks {
  #wanted: Wanted;
  #root: Element | null = null;

  constructor(
    private input: HTMLInputElement,
    private submit: (names: string[]) => void,
  ) {
    input.addEventListener("input", () => this.#press());
  }

  follow(wanted: Wanted, root: Element | null) {
    [this.#wanted, this.#root] = [wanted, root];
    this.input.placeholder = wanted && !wanted.takesSeveral ? "or type it" : "";
    this.input.classList.toggle("ps-several", Boolean(wanted?.takesSeveral));
    this.#press();
  }

  take(click: MouseEvent) {
    const name = (click.target as Element).closest<HTMLElement>("[data-answer]")?.dataset.answer;
    if (!this.#wanted || name === undefined) return;
    if (!this.#wanted.takesSeveral) return void (isRepeat(click) || this.submit([name]));
    const picked = this.#picked;
    const names = this.#wanted.names.filter((each) => picked.includes(each) !== (each === name));
    this.input.value = names.join(", ");
    this.input.dispatchEvent(new Event("input"));
  }

  get #picked(): string[] {
    return (this.#wanted && namesIn(this.input.value, this.#wanted.names)) || [];
  }

  #press() {
    const picked = this.#picked;
    for (const each of this.#root?.querySelectorAll<HTMLElement>("[data-answer]") ?? []) {
      const isPicked = String(picked.includes(each.dataset.answer ?? ""));
      setAttribute(each, "aria-pressed", this.#wanted?.takesSeveral && isPicked);
    }
  }
}
