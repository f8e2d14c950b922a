/** The tables on a full screen, where all steps with the same kinds of panel share one layout. */
import { leastType, typeSize } from "./dom";
import { type Fold, type Folding, rowsOf, UNFOLDED } from "./panels/folding";
import { scenesToTry } from "./rehearsal";
import type { Scene } from "./scene";
import { extent, type StillFit, stillFit } from "./still-fit";
import { type Size, sizesOf } from "./table-fit";

const FIRST_OF_A_KIND = 2;
const MOST_TRIED = 36;
/** Of the text, since a screen of more pixels is no easier to read from afar. */
const LEAST_TYPE_EM = 0.75;
/** For the longer names and numbers of steps that have not arrived. */
const SPARE = 1.04;

interface Plan extends StillFit {
  fold: Fold;
  tried: Scene[];
  /** In ems: the most that an alignment and its legend need, where another table is below them. */
  firstHeight: number;
}

const castOf = (scene: Scene) => {
  const kinds = scene.specs.map(({ kind }) => kind);
  const drawings = kinds.filter((kind) => ["tree", "scatter", "chart", "search"].includes(kind));
  return `${scene.chapter} ${drawings} ${kinds.length > drawings.length}`;
};

export class StillTables {
  #plans = new Map<string, Plan>();

  constructor(
    private figure: HTMLElement,
    private sheet: HTMLElement,
    private drawTables: (scene: Scene) => void,
    private folding?: Folding,
  ) {}

  forget() {
    this.#plans.clear();
  }

  draw(scene: Scene, isAlone: boolean) {
    const { figure, sheet } = this;
    const name = `${castOf(scene)} ${figure.offsetWidth} ${figure.offsetHeight}`;
    const plan = this.#plans.get(name) ?? this.#plan(scene, isAlone);
    this.#plans.set(name, plan);
    if (this.folding) this.folding.fold = plan.fold;
    figure.style.setProperty("--tables", `${plan.width}px`);
    sheet.style.fontSize = `${plan.size}px`;
    figure.style.setProperty("--airy", String(plan.airy));
    figure.style.setProperty("--first-height", `${plan.firstHeight * plan.airy}em`);
    sheet.dataset.stacked = String(plan.isStacked);
    this.drawTables(scene);
    const [across, down] = extent([sizesOf(sheet)], plan.isStacked);
    const fits = across * plan.size <= plan.width && down * plan.size <= figure.offsetHeight;
    const isTried = plan.tried.some(({ position }) => position === scene.position);
    if (fits || isTried || plan.share < 1) return;
    this.#plans.set(name, this.#plan(scene, isAlone, plan.tried));
    this.draw(scene, isAlone);
  }

  #plan(scene: Scene, isAlone: boolean, before: Scene[] = []): Plan {
    const { figure, sheet, folding } = this;
    const { scenes, areAll } = scenesToTry(scene);
    const alike = scenes.filter((each) => castOf(each) === castOf(scene));
    const { offsetWidth: width, offsetHeight: height } = figure;
    const text = typeSize(figure);
    const least = Math.max(leastType(figure), Math.floor(LEAST_TYPE_EM * text));
    const room = { width, height, text, least, isAlone };
    const spare = areAll ? 1 : SPARE;
    sheet.style.fontSize = `${least}px`;
    for (const name of ["--airy", "--first-height"]) figure.style.removeProperty(name);
    const plans = new Map<Fold, Plan>();
    const planFor = (fold: Fold) => {
      if (folding) folding.fold = fold;
      const tried = [...new Set([scene, ...before, ...telling(alike, folding)])];
      const sizes = tried.map((each) => {
        this.drawTables(each);
        return sizesOf(sheet).map(([across, down]): Size => [across * spare, down]);
      });
      const firsts = sizes
        .filter((tables, at) => tables.length > 1 && tried[at].specs[0].kind === "alignment")
        .map(([first]) => first);
      const firstHeight = Math.max(0, ...firsts.map(([, down]) => down));
      for (const first of firsts) first[1] = firstHeight;
      const fit = stillFit(sizes, room);
      const plan = { ...fit, fold, tried, firstHeight };
      plans.set(fold, plan);
      return plan;
    };
    const rows = Math.max(...alike.map(rowsOf));
    const shareOf = (fold: Fold) => planFor(fold).share;
    const fold = folding?.best(rows, scene.lesson.cellWidth, true, shareOf) ?? UNFOLDED;
    return plans.get(fold) ?? planFor(fold);
  }
}

/** Steps with the same title mostly differ by growing or shrinking, so the ends are enough. */
function telling(scenes: Scene[], folding?: Folding): Scene[] {
  const kinds = new Map<string, Scene[]>();
  for (const scene of scenes.toSorted((a, b) => a.position - b.position)) {
    const kind = `${scene.frame.title.replace(/\d+/g, "")} ${folding?.isSingle(scene)}`;
    kinds.set(kind, [...(kinds.get(kind) ?? []), scene]);
  }
  const ends = [...kinds.values()].flatMap((same) =>
    same.filter((_, at) => at < FIRST_OF_A_KIND || at === same.length - 1),
  );
  return ends.filter((_, at) => at < MOST_TRIED || at >= ends.length - FIRST_OF_A_KIND);
}
