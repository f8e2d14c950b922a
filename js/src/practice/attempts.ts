/** Whose answers these are: leaving them to begin one's own, or going on from other work. */
import { confirmIn } from "../confirm";
import { button, h } from "../dom";
import { counted } from "../wording";
import { answersIn } from "./saved";
import type { Kept } from "./shelf";
import type { PracticeSource } from "./source";

const WHEN = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" } as const;

export class Attempts {
  #list = h("select", { "aria-label": "Other work in this browser" });
  #others = h(
    "span",
    { class: "ps-menus" },
    "Been here before? This browser keeps",
    this.#list,
    button({}, () => this.#resume(), "Go on from it"),
    button({}, () => this.#remove(), "Remove…"),
  );
  #own = h(
    "span",
    { class: "ps-menus" },
    "Not your work?",
    button(
      { title: "This work stays in the browser, for whoever did it" },
      () => this.source.send({ type: "afresh" }),
      "Start my own",
    ),
  );
  readonly element = h("div", { class: "ps-attempts" }, this.#others, this.#own);
  #listed = "";

  constructor(private source: PracticeSource) {}

  update() {
    const { others, shelf, state } = this.source;
    this.#own.hidden = state.progress.isFresh || !shelf.isKeeping;
    this.#others.hidden = others.length === 0;
    this.element.hidden = this.#own.hidden && this.#others.hidden;
    const options = others.map((kept) => [kept.attempt, this.#described(kept)]);
    if (String(options) === this.#listed) return;
    this.#listed = String(options);
    this.#list.replaceChildren(...options.map(([value, text]) => h("option", { value }, text)));
  }

  #described({ attempt, saved }: Kept): string {
    const [count, begun] = [answersIn(saved), Number.parseInt(attempt, 10)];
    const method = saved.method === this.source.saved.method ? "" : ` on ${saved.method}`;
    const when = begun ? `, begun ${new Date(begun).toLocaleString("en", WHEN)}` : "";
    return `${counted(count, "answer")}${method}${when}`;
  }

  #resume() {
    const kept = this.source.shelf.get(this.#list.value);
    if (kept) this.source.resume(kept);
    else this.update();
  }

  #remove() {
    const { value, textContent } = this.#list.selectedOptions[0];
    const question = `This removes ${textContent}, from this browser for good.`;
    const remove = () => {
      this.source.shelf.remove(value);
      this.source.onChange();
    };
    confirmIn(this.element, question, "Remove them", remove, "Keep them");
  }
}
