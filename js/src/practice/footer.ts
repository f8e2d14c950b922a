/** Keeping progress in a file, starting again, and asking for another problem. */
import { confirmIn } from "../confirm";
import { button, download, h } from "../dom";
import { answersIn, goesOnFrom, isSameProblem } from "./saved";
import type { PracticeSource } from "./source";

const LABELS: Record<string, string> = { taxa: "Size", difficulty: "Difficulty", twist: "With" };
const LARGEST_FILE = 1_000_001;
const CLEARS = "This clears your answers to this problem, and removes them from this browser.";

export class Footer {
  readonly element: HTMLElement;
  #menus = h("span", { class: "ps-menus" });
  #file = h("input", { type: "file", accept: ".json", hidden: true });
  #revision = 0;

  constructor(private source: PracticeSource) {
    this.#file.addEventListener("change", async () => {
      const text = await this.#file.files?.[0]?.slice(0, LARGEST_FILE).text();
      if (text !== undefined) source.check(text, () => this.#restore(text));
      this.#file.value = "";
    });
    this.element = h(
      "div",
      { class: "ps-footer" },
      h(
        "span",
        { class: "ps-menus" },
        source.state.another && button({}, () => this.#another(), "Try another"),
        this.#menus,
      ),
      h(
        "span",
        { class: "ps-menus" },
        button({}, () => this.#discardFor({ type: "again" }), "Start again"),
        button(
          { title: "Keep your progress in a file" },
          () => this.#download(),
          "Download progress",
        ),
        button({ title: "Go on from a downloaded file" }, () => this.#file.click(), "Restore…"),
        this.#file,
      ),
    );
  }

  update() {
    const { another, lesson } = this.source.state;
    if (lesson.revision === this.#revision) return;
    this.#revision = lesson.revision;
    // It asked about answers that are no longer the ones on show.
    this.element.querySelector(".ps-confirm")?.remove();
    if (!another) return;
    const menus = Object.entries(another.menus).filter(([, options]) => options.length > 0);
    this.#menus.replaceChildren(
      ...menus.map(([name, values]) => {
        const options = values.map((value) => h("option", { value }, String(value)));
        if (name === "twist") options.unshift(h("option", { value: "" }, "no twist"));
        const select = h(
          "select",
          { name, "aria-label": LABELS[name], title: LABELS[name] },
          ...options,
        );
        if (name === "taxa") for (const option of options) option.append(` ${another.sizeNoun}`);
        select.value = String(another.order[name] ?? "");
        return select;
      }),
    );
  }

  #discardFor(message: object) {
    const discard = () => this.source.discardFor(message);
    if (answersIn(this.source.saved) === 0) discard();
    else confirmIn(this.element, CLEARS, "Clear them", discard);
  }

  /** Answers that the file lacks stay in the browser, as another attempt. */
  #restore(text: string) {
    const { saved, state, shelf } = this.source;
    const [file, message] = [JSON.parse(text), { type: "restore", text }];
    if (isSameProblem(file, saved) && goesOnFrom(file, saved)) {
      this.source.send({ ...message, attempt: state.progress.attempt });
    } else if (shelf.isKeeping) this.source.send(message);
    else this.#discardFor(message);
  }

  #another() {
    const chosen = (name: string) =>
      this.#menus.querySelector<HTMLSelectElement>(`[name=${name}]`)?.value;
    const order = {
      taxa: Number(chosen("taxa") ?? this.source.state.another?.order.taxa),
      difficulty: chosen("difficulty"),
      twist: chosen("twist") ?? "",
    };
    const message = { type: "another", ...order };
    // A finished problem stays in the browser.
    if (!this.source.state.question && this.source.shelf.isKeeping) this.source.send(message);
    else this.#discardFor(message);
  }

  /** Named for its exercise, since a student collects one from each lesson. */
  #download() {
    const { method, data, ask } = this.source.saved;
    const taxa = Object.values(data).find((each) => each.labels)?.labels?.length;
    const name = ["phylostep-progress", method, taxa ? `${taxa}-taxa` : [], ask ?? []]
      .flat()
      .join("-");
    download(`${name}.json`, this.source.state.progress.text);
  }
}
