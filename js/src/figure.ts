/** The panels of a frame: tables at the left, sized to fit, and drawings at the right. */
import { h } from "./dom";
import type { Option } from "./frame";
import { type Lighting, lightNumbers } from "./lighting";
import { PANELS } from "./panels";
import { Folding } from "./panels/folding";
import type { Panel } from "./panels/panel";
import { nodeAt } from "./pointer";
import type { Scene } from "./scene";
import { TableFit } from "./table-fit";

/** On a laptop's screen, leave room for the words under the figure. */
const tallestEm = () => Math.max(25, Math.min(36, screen.availHeight / 15 - 28));

/** Leaves alone what is already in place, since moving an element costs it the focus. */
function place(container: HTMLElement, elements: HTMLElement[]) {
  const isSame = (element: HTMLElement, at: number) => container.children[at] === element;
  if (elements.length !== container.childElementCount || !elements.every(isSame)) {
    container.replaceChildren(...elements);
  }
}

interface Spec {
  kind: string;
  title: string;
}

const specsOf = (scene: Scene) => scene.frame.panels.map((name) => scene.part<Spec>(name));

/** A panel's kind and its count among that kind, by which it lives on from frame to frame. */
const slotOf = (specs: Spec[], at: number) =>
  `${specs[at].kind} ${specs.slice(0, at).filter(({ kind }) => kind === specs[at].kind).length}`;

export class Figure {
  #sheet = h("div", { class: "ps-sheet" });
  #overviews = h("div", { class: "ps-overviews" });
  #tables = h("div", { class: "ps-tables" }, this.#sheet);
  #drawings = h("div", { class: "ps-drawings" });
  readonly element = h("div", { class: "ps-figure" }, this.#tables, this.#drawings);
  #panels = new Map<string, Panel<unknown>>();
  #shown: Panel<unknown>[] = [];
  #fit = new TableFit(this.element, this.#tables, this.#sheet);
  #heightEm = 0;
  #cast = "";

  #folding?: Folding;

  /** Given `refolded`, large tables may be shown in part; it is called when the user changes that. */
  constructor(refolded?: () => void) {
    this.#folding = refolded && new Folding(refolded);
    this.#drawings.addEventListener("click", ({ target }) => {
      const node = nodeAt(target);
      if (node !== undefined) this.#shown.find((panel) => panel.reveal)?.reveal?.(node);
    });
  }

  draw(scene: Scene, lighting: Lighting) {
    const specs = specsOf(scene);
    this.#shown = specs.map(({ kind }, at) => {
      const slot = slotOf(specs, at);
      const panel = this.#panels.get(slot) ?? PANELS[kind]();
      this.#panels.set(slot, panel);
      return panel;
    });
    // Tables keep their size from step to step, unless they are other tables altogether.
    const titles = specs.map(({ kind, title }) => (kind === "table" ? title : "")).join("");
    // A finished tree gets back the room that earlier tables took.
    const isFinale = scene.isLast && specs.some(({ kind }) => kind === "tree");
    const cast = `${scene.chapter} ${titles} ${isFinale}`;
    if (cast !== this.#cast) this.#fit.forget();
    this.#cast = cast;
    const drawSide = (side: string) => {
      this.#shown.forEach((panel, at) => {
        if (panel.side === side) panel.draw(specs[at], scene, lighting, this.#folding);
      });
    };
    this.element.style.setProperty("--cell", String(scene.lesson.cellWidth));
    const onSide = (side: string) =>
      this.#shown.filter((p) => p.side === side).map((p) => p.element);
    const overviews = this.#shown.flatMap((panel, at) => panel.overview?.(specs[at]) ?? []);
    place(this.#overviews, overviews);
    place(this.#sheet, [...(overviews.length ? [this.#overviews] : []), ...onSide("table")]);
    place(this.#drawings, onSide("drawing"));
    this.#tables.hidden = this.#sheet.childElementCount === 0;
    this.#drawings.hidden = this.#drawings.childElementCount === 0;
    // It only ever grows, so that what stands below it keeps still.
    const wanted = this.#shown.map((panel, at) => panel.heightEm(specs[at], scene));
    this.#heightEm = Math.min(Math.max(this.#heightEm, ...wanted), tallestEm());
    this.element.style.setProperty("--height", `${this.#heightEm}em`);
    const round = scene.lesson.landmarks.findLastIndex((start) => start <= scene.position);
    const givesWay = this.#shown.some((panel, at) => panel.needsWidth?.(specs[at], scene));
    for (;;) {
      drawSide("table");
      lightNumbers(this.#sheet, lighting);
      const share = this.#fit.apply(round, this.#drawings.childElementCount === 0, givesWay);
      if (!this.#folding?.tighten(share)) break;
      this.#fit.forget();
    }
    drawSide("drawing");
    lightNumbers(this.#drawings, lighting);
  }

  light(scene: Scene, lighting: Lighting) {
    for (const panel of this.#shown) panel.light?.(scene, lighting);
    lightNumbers(this.element, lighting);
  }

  prepare(scene: Scene) {
    specsOf(scene).forEach((spec, at, specs) => {
      this.#panels.get(slotOf(specs, at))?.prepare?.(spec, scene);
    });
  }

  optionFor(number: HTMLElement): Option | undefined {
    return this.#shown.find((panel) => panel.element.contains(number))?.optionFor?.(number);
  }

  forgetFit() {
    this.#folding?.forget();
    this.#fit.forget();
  }

  dispose() {
    for (const panel of this.#panels.values()) panel.dispose?.();
  }
}
