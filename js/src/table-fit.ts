/** Choosing the type size of the tables, and whether they stand stacked or side by side. */
import { leastType, typeSize } from "./dom";

const SMALLEST_TYPE_PX = 11.5;
const SMALLEST_TYPE_EM = 0.7;
const LARGEST_TYPE_EM = 1.25;
/** For several tables with no drawing to share the figure with. */
const LARGEST_SPREAD_TYPE_EM = 1.6;
const GAP_EM = 0.8;
const TABLES_SHARE = 0.56;
/** Rather than hide their last column. */
const LARGEST_SHARE = 0.64;
const SMALLER_SHARE = 0.42;
/** Tables take more than the smaller share only to keep their type this large. */
const EASY_TYPE_EM = 0.9;
/** Room for later numbers to be a little longer without the drawings having to move. */
const SPARE_EM = 1;
/** Room for a later step's legend without the words below having to move. */
const SPARE_HEIGHT_EM = 3;

export type Size = [across: number, down: number];

export const total = (sizes: number[]) => sizes.reduce((sum, size) => sum + GAP_EM + size);

/** In ems. */
export function sizesOf(sheet: HTMLElement): Size[] {
  const em = typeSize(sheet);
  const boxes = [...sheet.children].map((table) => table.getBoundingClientRect());
  return boxes.map(({ width, height }) => [width / em, height / em]);
}

/** It remembers, so that numbers do not dance: the tables' side of the figure never narrows, and
 * their type grows only when a new round begins. */
export class TableFit {
  /** By the number of tables. */
  #fits = new Map<number, { stacked: boolean; size: number; round: number }>();
  #width = 0;
  #height = 0;
  #wasAlone = false;

  constructor(
    private figure: HTMLElement,
    private tables: HTMLElement,
    private sheet: HTMLElement,
  ) {}

  forget() {
    this.#fits.clear();
    this.#width = this.#height = 0;
  }

  /** Returns the size that fits, as a share of the least that is legible. */
  apply(round: number, isAlone: boolean, givesWay: boolean): number {
    const { figure, tables, sheet } = this;
    figure.style.removeProperty("--snug");
    const boxes = sizesOf(sheet);
    if (boxes.length === 0) return 1;
    const widths = boxes.map(([across]) => across);
    const heights = boxes.map(([, down]) => down);
    const smallest = Math.max(SMALLEST_TYPE_PX, leastType(figure));
    const isNarrow = getComputedStyle(figure).flexDirection === "column";
    // Tables that had the figure to themselves must now leave room for a drawing.
    if (this.#wasAlone && !isAlone) this.forget();
    this.#wasAlone = isAlone;
    const share = givesWay ? SMALLER_SHARE : TABLES_SHARE;
    const widest = (isNarrow || isAlone ? 1 : share) * figure.offsetWidth;
    const tallest = isNarrow ? Number.POSITIVE_INFINITY : tables.offsetHeight;
    const count = boxes.length;
    const isSpread = isAlone && count > 1;
    const text = typeSize(figure);
    const largest = text * (isNarrow ? 1.1 : isSpread ? LARGEST_SPREAD_TYPE_EM : LARGEST_TYPE_EM);
    const across = (stacked: boolean) => (stacked ? Math.max(...widths) : total(widths));
    const down = (stacked: boolean) => (stacked ? total(heights) : Math.max(...heights));
    const fitting = (stacked: boolean, width: number) =>
      Math.floor(
        2 * Math.min((width - 4) / across(stacked), (tallest - 4) / down(stacked), largest),
      ) / 2;

    const last = this.#fits.get(count);
    const beside = fitting(false, widest);
    const isBetterBeside = beside > fitting(true, widest) || (isSpread && beside >= text);
    const stacked = last?.stacked ?? (!isBetterBeside || beside < smallest);
    const fits = fitting(stacked, widest);
    const regrown = round === last?.round ? 0 : fitting(stacked, isAlone ? widest : this.#width);
    const ofMore = [...this.#fits].filter(([more]) => more > count).map(([, fit]) => fit.size);
    const own = isNarrow || isAlone ? widest : SMALLER_SHARE * figure.offsetWidth;
    const modest = Math.max(EASY_TYPE_EM * text, fitting(stacked, Math.max(own, this.#width)));
    const wanted = Math.min(fits, modest, Math.max(last?.size ?? fits, regrown), ...ofMore);
    const size = Math.max(smallest, wanted);
    this.#fits.set(count, { stacked, size, round });
    const needed = size * across(stacked);
    const isJustOver = needed > widest && needed < LARGEST_SHARE * figure.offsetWidth && !givesWay;
    if (needed > this.#width) {
      this.#width = isJustOver ? needed + 4 : Math.min(needed + SPARE_EM * size, widest);
    }

    if (isSpread && !isNarrow) {
      const tall = size * down(stacked) + 4;
      if (tall > this.#height) this.#height = tall + SPARE_HEIGHT_EM * size;
      figure.style.setProperty("--snug", `${this.#height}px`);
    }

    figure.style.setProperty("--tables", `${this.#width}px`);
    sheet.style.fontSize = `${size}px`;
    sheet.dataset.stacked = String(stacked);
    return fits / Math.max(smallest, SMALLEST_TYPE_EM * text);
  }
}
