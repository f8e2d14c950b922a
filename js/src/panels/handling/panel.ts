/** A tree to handle, with its tools above it and its Newick and splits beside it. */
import { button, h, setAttribute, toggle } from "../../dom";
import type { Lighting } from "../../lighting";
import type { Scene } from "../../scene";
import { Sketch, type Target } from "../../sketch/sketch";
import type { Panel } from "../panel";
import { MoveQueue } from "./moves";
import { Side } from "./side";
import {
  type HandledNode,
  type HandlingSpec,
  type Picked,
  tipsBelow,
  turned,
  within,
} from "./spec";
import { LANDING, NEEDS_PYTHON, TOOLS, type Tool } from "./tools";

const LONGEST_NAME = 30;

const branchesAt = (target: EventTarget | null) =>
  (target as Element)
    .closest<HTMLElement>("[data-branches]")
    ?.dataset.branches?.split(" ")
    .map(Number) ?? [];

export class HandlingPanel implements Panel<HandlingSpec> {
  readonly side = "drawing";
  #sketch = new Sketch(
    "The tree",
    {
      offer: (target) => this.#offer(target),
      pick: (target) => this.#use(target),
      point: (target) => this.#point(target ? [target.id] : [], true),
      landings: (id) => (this.#spec.isLive ? this.#landings(id) : []),
      drop: (id, onto) => this.#ask("move", id, onto),
    },
    true,
  );
  #side = new Side(
    (tips) => this.#pick(tips),
    () => this.#take("Reroot"),
  );
  #titles = TOOLS.map(({ title }) => title);
  #tools = toggle("What a click on the tree does", this.#titles, "", (to) => this.#take(to));
  #hint = h("p", { role: "status" });
  #undo = button({}, () => this.#scene.source.goTo(this.#scene.position - 1), "Undo");
  #legend = h("p", { class: "ps-handling-key" });
  readonly element = h(
    "div",
    { class: "ps-handling" },
    h("div", { class: "ps-handles" }, this.#tools, this.#hint, this.#undo),
    this.#sketch.element,
    this.#legend,
    this.#side.element,
  );
  #queue = new MoveQueue();
  #spec!: HandlingSpec;
  #scene!: Scene;
  /** As drawn. On a saved page forks are turned here, which changes nothing but this order. */
  #nodes: HandledNode[] = [];
  #picked: number[] = [];
  #tool = TOOLS[0];
  #held?: number;
  #found?: number;
  #pointed: number[] = [];
  #explained: number[] = [];

  constructor() {
    const side = this.#side.element;
    for (const type of ["pointerover", "focusin"]) {
      side.addEventListener(type, ({ target }) => this.#point(branchesAt(target)));
    }
    for (const type of ["pointerleave", "focusout"]) {
      side.addEventListener(type, () => this.#point([]));
    }
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.#held === undefined) return;
      event.stopPropagation();
      this.#take(this.#tool.title);
    });
  }

  heightEm({ nodes, table }: HandlingSpec): number {
    return (table ? 14 : 12) + nodes.length;
  }

  draw(spec: HandlingSpec, scene: Scene, lighting: Lighting) {
    const before = this.#spec as HandlingSpec | undefined;
    const hasMoved = this.#scene?.frame !== scene.frame;
    [this.#spec, this.#scene] = [spec, scene];
    this.#queue.follow(scene.source);
    if (hasMoved) [this.#nodes, this.#held, this.#pointed] = [spec.nodes, undefined, []];
    const isNews = spec.isLive || String(spec.picked?.[0]) !== String(before?.picked?.[0]);
    if (isNews && this.#queue.isIdle) this.#picked = spec.picked?.[0] ?? [];
    if (!before && spec.isLive && spec.table) this.#tool = TOOLS[2];
    const rooting = {
      text: spec.isRooted ? "not to scale" : "unrooted, and not to scale",
      kind: "",
    };
    this.#legend.replaceChildren(
      ...[...spec.legend, rooting].map(({ text, kind }) =>
        h("span", { "data-kind": kind }, ...scene.names.namesIn(text)),
      ),
    );
    setAttribute(this.#undo, "aria-disabled", scene.position === 0);
    this.#undo.hidden = !spec.isLive;
    this.element.style.setProperty("--rows", String(this.heightEm(spec) - 5));
    this.#side.draw(spec, scene);
    this.#drawTree();
    const found = this.#found;
    this.#found = spec.nodes.findLast(({ label }) => label === scene.found?.label)?.id;
    if (this.#found !== undefined && this.#found !== found) this.#sketch.reveal(this.#found);
    this.light(scene, lighting);
  }

  light(scene: Scene, { subjects, pointed }: Lighting) {
    this.#explained = (pointed && scene.quantity(subjects[0]).branches) || [];
    this.#mark();
  }

  dispose() {
    this.#sketch.dispose();
  }

  #drawTree() {
    const [nodes, { isRooted }] = [this.#nodes, this.#spec];
    const named = nodes.filter(({ label }) => label);
    const names = this.#scene.names.fitted(
      named.map(({ label }) => label),
      LONGEST_NAME,
    );
    this.#side.write(nodes, this.#spec.isNewickRounded);
    this.#showTool();
    this.#sketch.draw({
      isRooted,
      nodes: nodes.map((node) => ({ ...node, name: names[named.indexOf(node)] })),
    });
  }

  #can({ kind }: Tool): boolean {
    return this.#spec.isLive || kind === "rotate" || (kind === "pick" && !!this.#spec.verdicts);
  }

  #take(title: string) {
    [this.#tool, this.#held] = [TOOLS[this.#titles.indexOf(title)], undefined];
    this.#changed();
  }

  #changed() {
    this.#showTool();
    this.#sketch.refresh();
    this.#mark();
  }

  #showTool() {
    const tool = this.#tool;
    for (const each of this.#tools.children)
      each.ariaPressed = String(each.textContent === tool.title);
    const hint = this.#held !== undefined ? LANDING : this.#can(tool) ? tool.hint : NEEDS_PYTHON;
    if (hint !== this.#hint.textContent) this.#hint.textContent = hint;
  }

  #labelsBelow(top: number): string[] {
    return this.#labels(tipsBelow(this.#nodes, top));
  }

  #labels(tips: number[]): string[] {
    return this.#nodes.filter(({ id }) => tips.includes(id)).map(({ label }) => label);
  }

  #isTop(id: number): boolean {
    return id === this.#nodes[0].id;
  }

  #landings(held: number): number[] {
    if (this.#isTop(held)) return [];
    const barred = this.#spec.isRooted ? within(this.#nodes, held) : [held, this.#nodes[0].id];
    return this.#nodes.map(({ id }) => id).filter((id) => !barred.includes(id));
  }

  /** A tip that the tool has no use for is picked. Otherwise it stands for its branch. */
  #kindFor({ id, part }: Target): Tool["kind"] | undefined {
    const { kind } = this.#tool;
    const isTip = !this.#nodes.some(({ parent }) => parent === id);
    const isForBranches = this.#can(this.#tool) && (kind === "move" || kind === "reroot");
    if (isTip && part === "node" && !isForBranches) return this.#can(TOOLS[1]) ? "pick" : undefined;
    if (!this.#can(this.#tool)) return undefined;
    if (kind === "rotate" || kind === "pick") return part === "node" ? kind : undefined;
    if (part === "node" && !isTip) return undefined;
    if (this.#held !== undefined) {
      return id === this.#held || this.#landings(this.#held).includes(id) ? kind : undefined;
    }
    return this.#isTop(id) || (isTip && !isForBranches) ? undefined : kind;
  }

  #offer(target: Target): string | undefined {
    const kind = this.#kindFor(target);
    if (!kind) return undefined;
    const tips = tipsBelow(this.#nodes, target.id);
    const [first, ...others] = this.#labels(tips);
    const few = [first, ...others].join(" and ");
    const group =
      others.length > 1 ? `the ${tips.length} tips from ${first} to ${others.at(-1)}` : few;
    const notes = this.#nodes.find(({ id }) => id === target.id)?.notes.map(({ text }) => text);
    const branch =
      target.part === "node" ? group : `the branch of ${[group, ...(notes ?? [])].join(", ")}`;
    if (kind === "move" && this.#held !== undefined) {
      return `${this.#held === target.id ? "Let go of" : "Join it to"} ${branch}`;
    }
    return {
      rotate: `Rotate the fork of ${group}`,
      pick: `${tips.every((tip) => this.#picked.includes(tip)) ? "Unpick" : "Pick"} ${group}`,
      move: `Move ${branch}`,
      reroot: `Root on ${branch}`,
      collapse: `Collapse ${branch}`,
    }[kind];
  }

  #use(target: Target) {
    const [kind, { id }, held] = [this.#kindFor(target), target, this.#held];
    if (kind === "pick") {
      const tips = tipsBelow(this.#nodes, id);
      const others = this.#picked.filter((tip) => !tips.includes(tip));
      const wereAll = others.length + tips.length === this.#picked.length;
      this.#pick(wereAll ? others : [...others, ...tips]);
    } else if (kind === "move") {
      this.#held = held === undefined ? id : undefined;
      if (held !== undefined && held !== id) this.#ask(kind, held, id);
      this.#changed();
    } else if (kind && this.#spec.isLive) this.#ask(kind, id);
    else {
      this.#nodes = turned(this.#nodes, id);
      this.#drawTree();
      this.#mark();
    }
  }

  #pick(tips: number[]) {
    if (!this.#can(TOOLS[1])) return this.#take(TOOLS[1].title);
    this.#picked = tips;
    const move = { kind: "pick", tips: this.#labels(tips), onto: [] };
    if (this.#spec.isLive) this.#queue.ask(this.#scene.source, move);
    this.#changed();
  }

  #ask(kind: string, id: number, onto?: number) {
    const beside = onto === undefined ? [] : this.#labelsBelow(onto);
    this.#queue.ask(this.#scene.source, { kind, tips: this.#labelsBelow(id), onto: beside });
  }

  #point(branches: number[], isOnTree = false) {
    this.#pointed = branches;
    this.#mark();
    if (!isOnTree) return;
    for (const each of this.#side.element.querySelectorAll<HTMLElement>("[data-lit]"))
      this.#side.reveal(each);
  }

  get #verdict(): Picked | null {
    const { verdicts, picked } = this.#spec;
    if (!verdicts) return picked;
    const bits = this.#picked.reduce((all, tip) => all | (1 << tip), 0);
    return this.#scene.part<{ picked: (Picked | null)[] }>(verdicts).picked[bits];
  }

  #mark() {
    const [sketch, pointed, verdict] = [this.#sketch, this.#pointed, this.#verdict];
    const [, , , ancestor = null, between = [], leftOut = []] = verdict ?? [];
    const carried = this.#held === undefined ? [] : within(this.#nodes, this.#held);
    const lit = [
      ...pointed,
      ...this.#explained,
      ...(this.#found === undefined ? [] : [this.#found]),
    ];
    sketch.mark(
      "lit",
      lit.flatMap((id) => tipsBelow(this.#nodes, id)),
      lit,
    );
    sketch.mark("picked", this.#picked, between);
    sketch.mark("ringed", ancestor === null ? [] : [ancestor]);
    sketch.mark("wrong", leftOut);
    sketch.mark("fresh", this.#spec.fresh, carried);
    this.#side.judge(verdict, this.#spec, this.#scene);
    for (const each of this.element.querySelectorAll("[data-branches]")) {
      each.toggleAttribute(
        "data-lit",
        branchesAt(each).some((id) => pointed.includes(id)),
      );
    }
  }
}
