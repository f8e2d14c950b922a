/** The homework form. It knows no answer, and gives no verdict. */
import { confirmIn } from "../confirm";
import { button, download, h } from "../dom";
import { heldFiles } from "../download";
import { DownloadMenu } from "../download-menu";
import { shell } from "../shell";
import { FINDING_WORK, isKeptByPath, KEPT_BY_PATH } from "../storage";
import { applyTheme, watchTheme } from "../theme";
import { ProblemView } from "./problem";
import type { Homework } from "./shape";
import { Work } from "./work";

const HOW =
  "Type numbers, fractions such as 19/4, or sums. If you round, keep two decimal places" +
  " (two significant digits below 0.1). Later steps are marked on your own earlier answers," +
  " so a slip costs only its own mark: keep going.";
const LARGEST_FILE = 2_000_000;
const NOT_OURS = "That is not an answer file for this homework. Nothing has changed.";
const NOT_KEPT = "This browser is not keeping your work. Download it before you leave.";
const REMOVED = "Your answers are removed from this browser.";

export class HomeworkView {
  readonly work: Work;
  onChange = () => {};
  /** Says where else the answers are kept. */
  whereKept = () => "";
  /** Called once the browser's copy is gone. Says what else is left on this computer. */
  onRemove = () => "If you downloaded them, take that file with you and delete it here.";
  #problems: ProblemView[];
  #count = h("b");
  #status = h("span", { role: "status" });
  #downloaded = "";
  #removeButton = button(
    { title: "For a shared computer" },
    () => this.#askToRemove(),
    "Remove my work…",
  );
  #footerElement = this.#footer();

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
      return new ProblemView(form, heading, answers, aside, (edit) => this.#change(edit));
    });
    const root = shell(
      host,
      h("header", {}, h("h1", {}, homework.title), h("span", {}, homework.name), this.#menu()),
      h("p", { class: "ps-instructions" }, homework.instructions),
      h("p", { class: "ps-how" }, HOW),
      ...this.#problems.map((problem) => problem.element),
      this.#footerElement,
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
    const follow = ({ key, newValue }: StorageEvent) => {
      if (key !== this.work.key) return;
      if (newValue === null) return this.#removed();
      this.work.catchUp();
      this.update();
    };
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
    this.#removeButton.hidden = !this.work.isBegun;
    this.#say(
      this.#downloaded === this.work.text
        ? `Now hand in ${this.homework.fileName}, from your downloads.`
        : this.#downloaded
          ? "You have made changes, so download again before you hand in."
          : this.whereKept() || this.#aboutKeeping,
    );
  }

  get #aboutKeeping(): string {
    const { isStored, isBegun } = this.work;
    if (!isStored) return NOT_KEPT;
    if (isKeptByPath() && !isBegun) return `${KEPT_BY_PATH} ${FINDING_WORK}`;
    const kept = isKeptByPath() ? KEPT_BY_PATH : "This browser keeps your work.";
    return `${kept} To hand it in, download it.`;
  }

  #say(text: string) {
    if (this.#status.textContent !== text) this.#status.textContent = text;
  }

  #change(edit: () => void) {
    // A tab that was asleep has missed the news, and would write its older answers over newer ones.
    this.work.catchUp();
    edit();
    this.work.store();
    this.onChange();
    this.update();
  }

  #footer(): HTMLElement {
    const file = h("input", { type: "file", accept: ".json", hidden: true });
    file.addEventListener("change", async () => {
      const text = await file.files?.[0]?.slice(0, LARGEST_FILE).text();
      file.value = "";
      if (text !== undefined) this.#restore(text);
    });
    return h(
      "footer",
      {},
      h("p", {}, this.#count, " ", this.#status),
      this.#removeButton,
      button({ title: "Go on from a downloaded file" }, () => file.click(), "Restore…"),
      button(
        { class: "ps-hand-in" },
        () => download(this.homework.fileName, this.#toHandIn()),
        "Download answers",
      ),
      file,
    );
  }

  #restore(text: string) {
    const file = this.work.read(text);
    if (!file) return this.#say(NOT_OURS);
    const restore = () => this.#change(() => this.work.take(file));
    this.work.catchUp();
    if (!this.work.isBegun) return restore();
    this.update();
    const question = "Replace the answers here with the file's?";
    confirmIn(this.#footerElement, question, "Replace them", restore);
  }

  #askToRemove() {
    this.work.catchUp();
    const warning = this.#downloaded === this.work.text ? "" : " The latest are not downloaded.";
    confirmIn(
      this.#footerElement,
      `Remove your answers from this browser?${warning}`,
      "Remove them",
      () => {
        this.work.remove();
        this.#removed();
      },
    );
  }

  #removed() {
    this.work.take();
    this.#downloaded = "";
    const left = this.onRemove();
    this.update();
    this.#say(`${REMOVED} ${left}`);
  }

  /** The answers come first, since a student who opens it may well be looking for them. */
  #menu(): HTMLElement {
    const { fileName, downloads } = this.homework;
    const answers = {
      title: "Your answers, to hand in",
      name: fileName,
      label: "JSON",
      layout: "",
    };
    const held = heldFiles(() => [answers, ...downloads]);
    const menu = new DownloadMenu();
    menu.follow({
      offers: held.offers,
      content: async (offer, say) =>
        offer === answers ? this.#toHandIn() : held.content(offer, say),
    });
    return menu.element;
  }

  #toHandIn(): string {
    this.work.catchUp();
    this.#downloaded = this.work.text;
    this.update();
    return this.#downloaded;
  }
}
