/** What stands beside a handled tree: the verdict on picked tips, its scores, and its splits. */
import { button, h, toggle } from "../../dom";
import type { Scene } from "../../scene";
import { TablePanel } from "../table";
import { newickOf } from "./newick";
import type { HandledNode, HandlingSpec, Picked } from "./spec";

const SPLITS = "Newick, splits";
const ROWS_AWAY: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export class Side {
  #words = h("p", { role: "status" });
  #buttons = h("div");
  #verdict = h("div", { class: "ps-verdict" }, this.#words, this.#buttons);
  #scores = h("div", { class: "ps-indices" });
  #tabs = h("div");
  #table = new TablePanel();
  #splits = h("div", { class: "ps-splits", role: "group", "aria-label": "Splits" });
  #newick = h("div", { class: "ps-newick" });
  #written = h(
    "div",
    { class: "ps-written" },
    this.#newick,
    h("p", {}, h("b", {}, "Splits"), h("small", {}, " tips on each side of a branch")),
    this.#splits,
  );
  #list = h("div", { class: "ps-side-list", tabindex: 0 }, this.#table.element, this.#written);
  readonly element = h(
    "div",
    { class: "ps-handling-side" },
    this.#scores,
    this.#verdict,
    this.#tabs,
    this.#list,
  );
  #wantsSplits?: boolean;
  #told?: Picked | null;

  constructor(
    private pick: (tips: number[]) => void,
    private startRooting: () => void,
  ) {
    this.#splits.addEventListener("keydown", (event) => {
      const rows = [...this.#splits.querySelectorAll("button")];
      if (!(event.key in ROWS_AWAY)) return;
      event.preventDefault();
      rows[rows.indexOf(event.target as HTMLButtonElement) + ROWS_AWAY[event.key]]?.focus();
    });
  }

  draw(spec: HandlingSpec, scene: Scene) {
    const figure = (key: string) => {
      const number = Object.assign(scene.number("span", key), { role: "button", tabIndex: 0 });
      number.prepend(h("small", {}, scene.quantity(key).name), " ");
      return number;
    };
    const standing = h("p", { "data-best": spec.isBest }, spec.isBest && "✓ ", spec.standing);
    this.#scores.replaceChildren(...spec.figures.map(figure), standing);
    this.#scores.hidden = spec.figures.length === 0;
    if (spec.table) this.#table.draw(spec.table, scene);
    this.#drawSplits(spec, scene);
    if (this.#wantsSplits === undefined) this.#drawTabs(spec);
  }

  write(nodes: HandledNode[], isRounded: boolean) {
    this.#newick.replaceChildren(
      h("p", {}, h("b", {}, "Newick"), isRounded && h("small", {}, " with lengths rounded")),
      h("code", { tabindex: 0 }, ...newickOf(nodes)),
    );
  }

  #drawTabs({ table }: HandlingSpec) {
    const show = (title: string) => {
      this.#wantsSplits = title === SPLITS;
      this.#written.hidden = !this.#wantsSplits;
      this.#table.element.hidden = this.#wantsSplits;
      for (const each of this.#tabs.querySelectorAll("button")) {
        each.ariaPressed = String(each.textContent === title);
      }
    };
    if (table) this.#tabs.append(toggle("What to list", [table.title, SPLITS], "", show));
    this.#tabs.hidden = !table;
    show(table?.title ?? SPLITS);
  }

  #drawSplits({ splits }: HandlingSpec, { names }: Scene) {
    const focused = [...this.#splits.children].findIndex((row) => row.matches(":focus"));
    const rows = splits.map(({ sides, tips, branches }, at) =>
      button(
        { "data-branches": branches.join(" "), tabindex: at === Math.max(0, focused) ? 0 : -1 },
        () => this.pick(tips),
        ...names.namesIn(sides[0]),
        h("b", {}, " | "),
        h("span", { class: "ps-rest" }, ...names.namesIn(sides[1])),
      ),
    );
    const none = h("small", {}, "No branch has two or more tips on each side.");
    this.#splits.replaceChildren(...(rows.length ? rows : [none]));
    rows[focused]?.focus();
  }

  judge(picked: Picked | null, { isRooted }: HandlingSpec, { names }: Scene) {
    if (picked === this.#told) return;
    this.#told = picked;
    this.#verdict.toggleAttribute("data-empty", !picked);
    if (!picked) {
      this.#words.replaceChildren();
      return this.#buttons.replaceChildren();
    }
    this.#words.replaceChildren(h("b", {}, picked[1], ". "), ...names.namesIn(picked[2]));
    this.#buttons.replaceChildren(
      ...(isRooted ? [] : [button({}, this.startRooting, "Root it")]),
      button({}, () => this.pick([]), "Clear"),
    );
  }

  /** Scrolls the Newick or the splits alone, and not the page. */
  reveal(row: HTMLElement) {
    const holder = row.closest("code, .ps-splits") as HTMLElement;
    const [list, box] = [holder.getBoundingClientRect(), row.getBoundingClientRect()];
    holder.scrollTop += Math.min(0, box.top - list.top) + Math.max(0, box.bottom - list.bottom);
  }
}
