/** The panels of a frame: tables at the left, sized to fit, and drawings at the right. */
import { h } from "./dom";
import type { Option } from "./frame";
import { type Lighting, lightingFor, lightNumbers } from "./lighting";
import { PANELS } from "./panels";
import { type Fold, Folding, rowsOf, UNFOLDED } from "./panels/folding";
import type { Panel } from "./panels/panel";
import { nodeAt } from "./pointer";
import { isFullScreen } from "./rehearsal";
import type { Scene, Spec } from "./scene";
import { blankCutNumbers, showMarked } from "./scrolling";
import { StillTables } from "./still-tables";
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
  #still: StillTables;

  /** Given `refolded`, large tables may be shown in part; it is called when the user changes that. */
  constructor(refolded?: () => void) {
    this.#folding = refolded && new Folding(refolded);
    const drawTables = (scene: Scene) => this.#drawTables(scene);
    this.#still = new StillTables(this.element, this.#sheet, drawTables, this.#folding);
    this.#tables.addEventListener("scroll", () => blankCutNumbers(this.#tables));
    this.#drawings.addEventListener("click", ({ target }) => {
      const node = nodeAt(target);
      if (node !== undefined) this.#shown.find((panel) => panel.reveal)?.reveal?.(node);
    });
  }

  draw(scene: Scene, lighting: Lighting) {
    const cast = this.#castOf(scene);
    const drawings = cast.filter(([panel]) => panel.side === "drawing");
    this.#shown = cast.map(([panel]) => panel);
    this.element.style.setProperty("--cell", String(scene.lesson.cellWidth));
    place(
      this.#drawings,
      drawings.map(([panel]) => panel.element),
    );
    this.#tables.hidden = drawings.length === cast.length;
    this.#drawings.hidden = drawings.length === 0;
    // It only ever grows, so that what stands below it keeps still.
    const wanted = cast.map(([panel, spec]) => panel.heightEm(spec, scene));
    this.#heightEm = Math.min(Math.max(this.#heightEm, ...wanted), tallestEm());
    this.element.style.setProperty("--height", `${this.#heightEm}em`);
    const isStill =
      isFullScreen(this.element) && getComputedStyle(this.element).flexDirection === "row";
    if (this.#tables.hidden) place(this.#sheet, []);
    else if (isStill) this.#still.draw(scene, drawings.length === 0);
    else this.#fitTables(scene, drawings.length === 0);
    lightNumbers(this.#sheet, lighting);
    showMarked(this.#tables);
    for (const [panel, spec] of drawings) panel.draw(spec, scene, lighting);
    lightNumbers(this.#drawings, lighting);
  }

  #castOf({ specs }: Scene): [Panel<unknown>, Spec][] {
    return specs.map((spec, at) => {
      const slot = slotOf(specs, at);
      const panel = this.#panels.get(slot) ?? PANELS[spec.kind]();
      this.#panels.set(slot, panel);
      return [panel, spec];
    });
  }

  #drawTables(scene: Scene) {
    const hidden: unknown[] = this.#folding?.hidden(scene) ?? [];
    const tables = this.#castOf(scene).filter(
      ([panel, spec]) => panel.side === "table" && !hidden.includes(spec),
    );
    const overviews = tables.flatMap(([panel, spec]) => panel.overview?.(spec) ?? []);
    place(this.#overviews, overviews);
    const elements = tables.map(([panel]) => panel.element);
    place(this.#sheet, overviews.length ? [this.#overviews, ...elements] : elements);
    this.#sheet.classList.toggle("ps-single", Boolean(this.#folding?.isSingle(scene)));
    const unlit = lightingFor(scene, [], false);
    for (const [panel, spec] of tables) panel.draw(spec, scene, unlit, this.#folding);
  }

  #fitTables(scene: Scene, isAlone: boolean) {
    // Tables keep their size from step to step, unless they are other tables altogether.
    const titles = scene.specs.map(({ kind, title }) => (kind === "table" ? title : "")).join("");
    const cast = `${scene.chapter} ${titles}`;
    if (cast !== this.#cast) this.#fit.forget();
    this.#cast = cast;
    const round = scene.lesson.landmarks.findLastIndex((start) => start <= scene.position);
    const givesWay = this.#castOf(scene).some(([panel, spec]) => panel.needsWidth?.(spec, scene));
    const share = () => {
      this.#drawTables(scene);
      return this.#fit.apply(round, isAlone, givesWay);
    };
    const folding = this.#folding;
    if (share() >= 1 || !folding?.canTighten(rowsOf(scene))) return;
    const shareOf = (fold: Fold) => {
      folding.fold = fold;
      this.#fit.forget();
      return share();
    };
    shareOf(folding.best(rowsOf(scene), scene.lesson.cellWidth, false, shareOf));
  }

  light(scene: Scene, lighting: Lighting) {
    for (const panel of this.#shown) panel.light?.(scene, lighting);
    lightNumbers(this.element, lighting);
  }

  prepare(scene: Scene) {
    scene.specs.forEach((spec, at, specs) => {
      this.#panels.get(slotOf(specs, at))?.prepare?.(spec, scene);
    });
  }

  optionFor(number: HTMLElement): Option | undefined {
    return this.#shown.find((panel) => panel.element.contains(number))?.optionFor?.(number);
  }

  forgetFit() {
    if (this.#folding) this.#folding.fold = UNFOLDED;
    this.#still.forget();
    this.#fit.forget();
  }

  dispose() {
    for (const panel of this.#panels.values()) panel.dispose?.();
  }
}
