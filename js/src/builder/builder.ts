/** Building a tree by clicking. It is another way to fill a text box, which alone holds the work:
 * a click writes brackets there as typing would, and the drawing follows whatever the box says. */
import { button, h, setAttribute } from "../dom";
import type { ShownName } from "../frame";
import { Names, textOf } from "../shown-names";
import { Sketch, type Target } from "../sketch/sketch";
import {
  isGroup,
  type Piece,
  type Reading,
  read,
  type TreeWanted,
  tipsOf,
  written,
} from "./brackets";
import { joined, Numbering, shapeOf, takenApart } from "./pieces";

const LONGEST_NAME = 28;
const MOST_NAMED = 4;
const AND = new Intl.ListFormat("en-GB");

export class TreeBuilder {
  readonly element: HTMLElement;
  #sketch = new Sketch("Your tree", {
    offer: (target) => this.#offer(target),
    pick: ({ id }) => this.#pick(id),
  });
  #status = h("p", { "aria-live": "polite" });
  #join = this.#tool("Join", () => this.#joinPicked());
  #takeApart = this.#tool("Take apart", () => this.#write(takenApart(this.#pieces, this.#picked)));
  #undo = this.#tool("Undo", () => this.#put(this.#earlier.pop() ?? ""));
  #clear = this.#tool("Clear", () => this.#write([]));
  #names: ShownName[];
  #ids = new Numbering();
  #text?: string;
  #reading!: Reading;
  #within = new Map<number, Piece>();
  #picked: Piece[] = [];
  #earlier: string[] = [];
  /** All that is typed between two clicks is undone at once. */
  #isTyping = false;
  #listening = new AbortController();

  /** `holder` is the box, or what it stands in. */
  constructor(
    private wanted: TreeWanted,
    private box: HTMLInputElement,
    holder: HTMLElement = box,
  ) {
    this.#names = new Names(wanted.names).fitted(wanted.labels, LONGEST_NAME);
    const tools = [this.#join, this.#takeApart, this.#undo, this.#clear];
    this.element = h(
      "div",
      { class: "ps-builder" },
      this.#status,
      this.#sketch.element,
      h("div", { class: "ps-builder-tools" }, ...tools),
      holder,
    );
    box.placeholder = "Or type it in brackets";
    // Before the box's owner hears of it, since that may call `follow`.
    const { signal } = this.#listening;
    box.addEventListener("input", () => this.#typed(), { capture: true, signal });
    this.follow();
  }

  /** For when the box has been filled from elsewhere, as by a restored file or another tab. */
  follow() {
    if (this.box.value === this.#text) return;
    this.#earlier = [];
    this.#isTyping = false;
    this.#draw();
  }

  focus() {
    this.#sketch.focus();
  }

  dispose() {
    this.box.placeholder = "";
    this.#listening.abort();
    this.#sketch.dispose();
    this.element.remove();
  }

  get #pieces(): Piece[] {
    return this.#reading.pieces;
  }

  /** It keeps the focus while it can do nothing. */
  #tool(label: string, action: () => void): HTMLElement {
    const tool = button({}, () => tool.ariaDisabled || action(), label);
    return tool;
  }

  #typed() {
    if (this.box.value === this.#text) return;
    if (!this.#isTyping) this.#earlier.push(this.#text ?? "");
    this.#isTyping = true;
    this.#draw();
  }

  #pick(id: number) {
    const piece = this.#within.get(id) as Piece;
    const others = this.#picked.filter((each) => each !== piece);
    this.#picked = others.length < this.#picked.length ? others : [...others, piece];
    this.#showPicked();
  }

  #joinPicked() {
    const id = this.#ids.of(this.#picked);
    this.#write(joined(this.#pieces, this.#picked));
    this.#sketch.focus({ id, part: "node" });
  }

  #write(pieces: Piece[]) {
    this.#earlier.push(this.box.value);
    this.#put(written(pieces, this.wanted.labels));
  }

  #put(text: string) {
    this.#isTyping = false;
    this.box.value = text;
    this.#draw();
    this.box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #draw() {
    this.#text = this.box.value;
    this.#reading = read(this.#text, this.wanted.labels);
    this.#picked = [];
    const { shape, within } = shapeOf(this.#pieces, this.wanted.rooted, this.#names, this.#ids);
    this.#within = within;
    this.#sketch.draw(shape);
    this.#showPicked();
  }

  #showPicked() {
    const picked = this.#picked;
    const ids = [...this.#within].filter(([, piece]) => picked.includes(piece)).map(([id]) => id);
    const isClickable = (id: number) => this.#offer({ id, part: "node" });
    this.#sketch.mark("picked", ids.filter(isClickable), ids);
    this.#sketch.refresh();
    const enable = (tool: HTMLElement, isOn: unknown) =>
      setAttribute(tool, "aria-disabled", !isOn && "true");
    enable(this.#join, picked.length > 1);
    enable(this.#takeApart, picked.some(isGroup));
    enable(this.#undo, this.#earlier.length);
    enable(this.#clear, this.#text);
    const advice = this.#advice();
    if (this.#status.textContent !== advice) this.#status.textContent = advice;
  }

  /** A name stands for the whole piece that it is in, being so much easier to hit than a fork. */
  #offer({ id, part }: Target): string | undefined {
    const piece = this.#within.get(id);
    if (piece === undefined || part === "branch") return undefined;
    const state = this.#picked.includes(piece) ? ", picked" : "";
    if (id === this.#ids.of(piece)) return this.#called(piece) + state;
    const tip = tipsOf(piece).find((each) => this.#ids.of(each) === id);
    return tip === undefined
      ? undefined
      : `${this.#called(tip)}, in ${this.#called(piece)}${state}`;
  }

  #called(piece: Piece): string {
    return isGroup(piece) ? `the group of ${this.#listed(tipsOf(piece))}` : this.#listed([piece]);
  }

  #listed(tips: number[]): string {
    const names = tips.map((tip) => textOf(this.#names[tip]));
    if (names.length > MOST_NAMED) names.push(`${names.splice(MOST_NAMED - 1).length} more`);
    return AND.format(names);
  }

  #advice(): string {
    const { missing, repeated, isBalanced } = this.#reading;
    const [picked, left] = [this.#picked, this.#pieces.length];
    if (picked.length > 1) return `${picked.length} are picked. Press Join, or pick more.`;
    if (picked.length === 1) {
      const next = left > 1 ? "Now pick what it joins." : "You can take it apart.";
      return `You picked ${this.#called(picked[0])}. ${next}`;
    }
    if (!this.#text?.trim()) return "Pick two or more names that belong together, then press Join.";
    if (repeated.length) return `The brackets have ${this.#listed(repeated)} more than once.`;
    if (missing.length) return `The brackets still lack ${this.#listed(missing)}.`;
    if (!isBalanced) return "Each opening bracket needs a closing one.";
    if (left > 1) return `${left} pieces are left. Go on joining until they are one tree.`;
    return this.wanted.rooted ? "The tree is whole." : "The tree is whole. It has no root.";
  }
}
