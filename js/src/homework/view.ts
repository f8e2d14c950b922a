/** The homework form. It knows no answer, and gives no verdict. */
import { confirmIn } from "../confirm";
import { button, download, h } from "../dom";
import { shell } from "../shell";
import { applyTheme, watchTheme } from "../theme";
import { ProblemView } from "./problem";
import type { Homework } from "./shape";
import { Work } from "./work";

const HOW =
  "Type numbers, fractions such as 19/4, or sums. If you round, keep two decimal places" +
  " (two significant digits below 0.1). Later steps are marked on your own earlier answers," +
  " so a slip costs only its own mark: keep going.";
const LARGEST_FILE = 2_000_000;

export class HomeworkView {
  readonly work: Work;
  onChange = () => {};
  /** Says where else the answers are kept. */
  whereKept = () => "";
  #problems: ProblemView[];
  #count = h("b");
  #status = h("span", { role: "status" });
  #downloaded = "";

  constructor(
    host: HTMLElement,
    private homework: Homework,
    signal: AbortSignal,
  ) {
    this.work = new Work(homework);
    this.#problems = homework.forms.map((form, at) => {
      const worth = homework.points[at];
      const points = h("small", {}, `${worth} point${worth === 1 ? "" : "s"}`);
      const heading = h("h2", {}, `Problem ${at + 1}: ${form.title}`, points);
      const answers = () => this.work.answers[at];
      const aside = () => this.work.aside[at];
      return new ProblemView(form, heading, answers, aside, () => this.#changed());
    });
    const root = shell(
      host,
      h("header", {}, h("h1", {}, homework.title), h("span", {}, homework.name)),
      h("p", { class: "ps-instructions" }, homework.instructions),
      h("p", { class: "ps-how" }, HOW),
      ...this.#problems.map((problem) => problem.element),
      this.#footer(),
    );
    root.classList.add("ps-homework");
    root.ariaLabel = homework.title;
    root.addEventListener("keydown", ({ key, target }) => {
      const fields = [...root.querySelectorAll<HTMLElement>("section :is(input, button)")];
      const later = fields.slice(fields.indexOf(target as HTMLElement) + 1);
      if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
      // Later, or the same key would press a button that it has just reached.
      setTimeout(() => later.find((field) => field.offsetParent)?.focus());
    });
    applyTheme(host, root);
    watchTheme(host, root, () => applyTheme(host, root), signal);
    // Otherwise a second tab would write its older answers over this one's.
    const follow = ({ key, newValue }: StorageEvent) =>
      key === this.work.key && this.work.take(newValue, true) && this.update();
    addEventListener("storage", follow, { signal });
    const warn = (event: Event) => {
      const { isStored, isBegun, text } = this.work;
      if (!isStored && isBegun && text !== this.#downloaded) event.preventDefault();
    };
    addEventListener("beforeunload", warn, { signal });
    this.update();
  }

  update() {
    for (const problem of this.#problems) problem.update();
    const total = (count: (problem: ProblemView) => number) =>
      this.#problems.reduce((sum, problem) => sum + count(problem), 0);
    const [answered, open] = [total((p) => p.answered), total((p) => p.open.length)];
    const waiting = total((p) => p.places.length) - open;
    const more = waiting ? `; ${waiting} more open as you pick pairs` : "";
    this.#count.textContent = `${answered} of ${open} answered${more}.`;
    const kept = this.work.isStored
      ? "This browser keeps your work. To hand it in, download it."
      : "This browser is not keeping your work. Download it before you leave.";
    this.#say(
      this.#downloaded === this.work.text
        ? `Now hand in ${this.homework.fileName}, from your downloads.`
        : this.#downloaded
          ? "You have made changes, so download again before you hand in."
          : this.whereKept() || kept,
    );
  }

  #say(text: string) {
    if (this.#status.textContent !== text) this.#status.textContent = text;
  }

  #changed() {
    this.work.store();
    this.onChange();
    this.update();
  }

  #footer(): HTMLElement {
    const file = h("input", { type: "file", accept: ".json", hidden: true });
    file.addEventListener("change", async () => {
      const text = await file.files?.[0]?.slice(0, LARGEST_FILE).text();
      file.value = "";
      if (text === undefined) return;
      const restore = () => this.#restore(text);
      if (!this.work.isBegun) restore();
      else confirmIn(footer, "Replace the answers here with the file's?", "Replace them", restore);
    });
    const footer = h(
      "footer",
      {},
      h("p", {}, this.#count, " ", this.#status),
      button({ title: "Go on from a downloaded file" }, () => file.click(), "Restore…"),
      button({ class: "ps-hand-in" }, () => this.#download(), "Download answers"),
      file,
    );
    return footer;
  }

  #restore(text: string) {
    if (this.work.take(text, false)) this.#changed();
    else this.#say("That is not an answer file for this homework. Nothing has changed.");
  }

  #download() {
    this.#downloaded = this.work.text;
    download(this.homework.fileName, this.#downloaded);
    this.update();
  }
}
