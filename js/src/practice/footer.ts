/** Keeping progress in a file, starting again, and asking for another problem. */
import { confirmIn } from "../confirm";
import { button, download, h } from "../dom";
import type { PracticeSource } from "./source";

const LABELS: Record<string, string> = { taxa: "Size", difficulty: "Difficulty", twist: "With" };
const LARGEST_FILE = 1_000_001;

/** Part of what phylostep/exports/progress.py writes. */
interface Saved {
  method: string;
  data: Record<string, { labels?: string[] }>;
  ask: string[] | null;
  actions: [question: string, did: string][];
}

export class Footer {
  readonly element: HTMLElement;
  #menus = h("span", { class: "ps-menus" });
  #file = h("input", { type: "file", accept: ".json", hidden: true });
  #revision = 0;

  constructor(private source: PracticeSource) {
    this.#file.addEventListener("change", async () => {
      const text = await this.#file.files?.[0]?.slice(0, LARGEST_FILE).text();
      if (text !== undefined) this.#discardFor({ type: "restore", text });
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
        button({ title: "Keep your progress in a file" }, () => this.#download(), "Download"),
        button({ title: "Go on from a downloaded file" }, () => this.#file.click(), "Restore…"),
        this.#file,
      ),
    );
  }

  update() {
    const { another, lesson } = this.source.state;
    if (!another || lesson.revision === this.#revision) return;
    this.#revision = lesson.revision;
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
        if (name === "taxa") for (const option of options) option.append(" taxa");
        select.value = String(another.order[name] ?? "");
        return select;
      }),
    );
  }

  get #saved(): Saved {
    return JSON.parse(this.source.state.progress.text);
  }

  #discardFor(message: object) {
    const send = () => this.source.send(message);
    const hasAnswered = this.#saved.actions.some(([, did]) => did === "answer");
    if (!this.source.state.question || !hasAnswered) send();
    else confirmIn(this.element, "This clears your answers to this problem.", "Clear them", send);
  }

  #another() {
    const chosen = (name: string) =>
      this.#menus.querySelector<HTMLSelectElement>(`[name=${name}]`)?.value;
    const order = {
      taxa: Number(chosen("taxa")),
      difficulty: chosen("difficulty"),
      twist: chosen("twist") ?? "",
    };
    this.#discardFor({ type: "another", ...order });
  }

  /** Named for its exercise, since a student collects one from each lesson. */
  #download() {
    const { method, data, ask } = this.#saved;
    const taxa = Object.values(data).find((each) => each.labels)?.labels?.length;
    const name = ["phylostep-progress", method, `${taxa}-taxa`, ...(ask ?? [])].join("-");
    download(`${name}.json`, this.source.state.progress.text);
  }
}
