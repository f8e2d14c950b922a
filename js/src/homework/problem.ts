/** One problem's tables. They are built once, so that typing never loses its place. */
import { TreeBuilder } from "../builder/builder";
import { button, h } from "../dom";
import { Labels } from "./labels";
import { type Aside, Picks } from "./picks";
import type { Answers, Cell, Form, Slot, Table } from "./shape";

const ARITHMETIC = /^([^\p{L}]|ln|x|e-)*$/iu;

export class ProblemView {
  readonly element: HTMLElement;
  readonly places: string[] = [];
  /** The places that do not wait on a pick. */
  open: string[] = [];
  #updates: ((labels: Labels) => void)[] = [];
  /** Whether an update has reached a table whose labels wait on a pick. */
  #isWaiting = false;

  constructor(
    private form: Form,
    heading: HTMLElement,
    private answers: () => Answers,
    private aside: () => Aside,
    private change: (edit: () => void) => void,
  ) {
    const sections = form.sections.map(([title, tables]) => this.#section(title, tables));
    const notes = h("small", {}, form.notes.join(" "));
    this.element = h("section", {}, heading, notes, h("p", {}, form.task), ...sections);
  }

  update() {
    const labels = new Labels(this.form, this.answers());
    this.#isWaiting = false;
    this.open = [];
    for (const update of this.#updates) update(labels);
  }

  /** A pair counts once both its names are among the nodes of its round. */
  get answered(): number {
    const labels = new Labels(this.form, this.answers());
    const joined = this.form.rounds.slice(0, labels.lineups.length >> 1).map(([pair]) => pair);
    return this.open.filter((place) => {
      const answer = this.answers()[place];
      return typeof answer === "string" ? answer.trim() : joined.includes(place);
    }).length;
  }

  get #picks(): Picks {
    return new Picks(this.form, this.places, this.answers(), this.aside());
  }

  #set(place: string, answer: string | string[]) {
    this.change(() => {
      if (typeof answer === "string") this.answers()[place] = answer;
      else this.#picks.set(place, answer);
    });
  }

  #section(title: string, tables: Table[]): HTMLElement {
    const shown = tables.map((table) => this.#table(table));
    const waiting = h("p", { class: "ps-waiting" }, "This opens once you pick the pair.");
    this.#updates.push(() => {
      waiting.hidden = shown.every((table) => !table.hidden);
    });
    const pick = tables.findIndex(([, rows]) => rows[0][0][0] === "pair");
    const rows = pick > 0 ? [shown.slice(0, pick), shown.slice(pick)] : [[...shown]];
    rows.at(-1)?.push(waiting);
    const lines = rows.map((row) => h("div", { class: "ps-form-tables" }, ...row));
    return h("div", { class: "ps-round" }, h("h3", {}, title), ...lines);
  }

  #table([caption, rows, note]: Table): HTMLElement {
    const lines = rows.map((row) => h("tr", {}, ...row.map((cell) => this.#cell(cell))));
    const table = h("table", {}, h("caption", {}, caption), h("tbody", {}, ...lines));
    const element = h("div", {}, table, note && h("small", {}, note));
    this.#updates.push((labels) => {
      this.#isWaiting ||= !rows.flat().every(([, text]) => labels.knows(text));
      element.hidden = this.#isWaiting;
      if (!this.#isWaiting) this.open.push(...rows.flat().flatMap(([, , place]) => place || []));
    });
    return element;
  }

  #cell(cell: Cell): HTMLElement {
    const [kind, text, place] = cell;
    if (place) {
      this.places.push(place);
      if (kind === "tree") return h("td", {}, this.#builder(cell));
      return h("td", {}, kind === "pair" ? this.#pair(cell) : this.#box(cell));
    }
    const element = h(kind === "heading" && text.some(Boolean) ? "th" : "td");
    element.classList.toggle("ps-words", kind === "words");
    this.#updates.push((labels) => {
      const isDistance = kind === "distance" && labels.knows(text);
      const distance = isDistance ? labels.distance(text as Slot[]) : undefined;
      element.textContent = distance ? distance.text : labels.words(text);
      element.classList.toggle("ps-own", distance?.isOwn ?? false);
    });
    return element;
  }

  #builder(cell: Cell): HTMLElement {
    const builder = new TreeBuilder(this.form.trees[cell[2]], this.#box(cell));
    this.#updates.push(() => builder.follow());
    return builder.element;
  }

  #box([kind, text, place]: Cell): HTMLInputElement {
    const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    const maxlength = kind === "tree" ? 2000 : 200;
    const box = h("input", { type: "text", "data-place": place, maxlength, ...plain });
    box.classList.toggle("ps-choice", kind === "choice");
    box.addEventListener("input", () => this.#set(place, box.value));
    this.#updates.push((labels) => {
      const value = String(this.answers()[place] ?? "");
      if (box.value !== value) box.value = value;
      const isReadable = kind !== "number" || ARITHMETIC.test(value);
      box.ariaLabel = labels.words(text);
      box.ariaInvalid = String(!isReadable);
      box.title = isReadable ? box.ariaLabel : "Type only a number or a sum here.";
    });
    return box;
  }

  #pair([, slots, place]: Cell): HTMLElement {
    const buttons = slots.map((slot) => {
      const element = button({}, () => {
        const name = element.textContent;
        const shown = buttons.map((each) => each.textContent);
        const before = [this.answers()[place]].flat().filter((each) => shown.includes(each));
        const others = before.filter((each) => each !== name);
        this.#set(place, others.length < before.length ? others : [...others.slice(-1), name]);
      });
      this.#updates.push((labels) => {
        element.textContent = labels.words([slot]);
        element.ariaPressed = String([this.answers()[place]].flat().includes(element.textContent));
      });
      return element;
    });
    const group = { role: "group", "aria-label": "Press two to join", "data-place": place };
    const note = h("small", { class: "ps-aside", "aria-live": "polite" });
    this.#updates.push(() => {
      const pairs = this.#picks.withAnswersAside(place).map((pair) => pair.join(" and "));
      const text = `What you wrote after joining ${pairs.join(", or ")} is set aside, and will not be marked. Pick that pair again to bring it back.`;
      const shown = pairs.length ? text : "";
      if (note.textContent !== shown) note.textContent = shown;
    });
    return h("div", {}, h("div", group, ...buttons), note);
  }
}
