/** Where the tables would be too small to read: showing one at a time, or only some of the rows. */
import { button } from "../dom";
import type { Scene, Spec } from "../scene";
import type { MatrixSpec } from "./matrix";

const FEWEST_ROWS = 5;
const MOST_ROWS_ALWAYS_WHOLE = 8;
/** A caption and a row of headings. */
const HEAD_ROWS = 2;

export interface Fold {
  /** With more rows than this, only the matrix that a step is about is shown. */
  together: number;
  rows: number;
  /** The most digits in a row, so that one matrix of long numbers does not fold all the others. */
  digits: number;
  /** The most columns side by side of a matrix that must be whole. */
  columns: number;
}

export const UNFOLDED: Fold = {
  together: Infinity,
  rows: Infinity,
  digits: Infinity,
  columns: Infinity,
};

const matricesOf = ({ specs }: Scene) =>
  specs.filter((spec): spec is Spec & MatrixSpec => spec.kind === "matrix");

export const rowsOf = (scene: Scene) =>
  Math.max(0, ...matricesOf(scene).map(({ nodes }) => nodes.length));

export class Folding {
  fold = UNFOLDED;
  /** Whether the user has asked for every row. */
  isWhole = false;
  /** The matrix that the user has turned to, which holds for one step. */
  #turned?: { position: number; title: string };

  constructor(private changed: () => void) {}

  /** Whether tables of so many rows could be shown with fewer than they are. */
  canTighten(rows: number): boolean {
    if (this.isWhole) return this.fold === UNFOLDED;
    return rows > MOST_ROWS_ALWAYS_WHOLE && this.fold.rows > FEWEST_ROWS;
  }

  /** The most that can be shown. `shareOf` tells what share of a legible size the tables come to.
   * One whole matrix is better than parts of two, since only then can its lowest number be seen. */
  best(rows: number, cellWidth: number, mustFit: boolean, shareOf: (fold: Fold) => number): Fold {
    let share = shareOf(UNFOLDED);
    if (share >= 1) return UNFOLDED;
    if (this.isWhole) return { ...UNFOLDED, together: mustFit ? 0 : Infinity, rows: FEWEST_ROWS };
    const single = {
      ...UNFOLDED,
      together: Math.floor((rows + HEAD_ROWS) * share) - HEAD_ROWS,
      digits: rows > MOST_ROWS_ALWAYS_WHOLE ? (rows - 1) * cellWidth - 1 : Infinity,
    };
    if (shareOf(single) >= 1) return single;
    const columns = Math.floor(rows / 2);
    const split = { ...single, columns, digits: columns * cellWidth };
    if (rows > MOST_ROWS_ALWAYS_WHOLE && shareOf(split) >= 1) return split;
    let fold = { ...UNFOLDED, rows };
    while (share < 1 && fold.rows > FEWEST_ROWS) {
      fold = { ...fold, rows: Math.max(FEWEST_ROWS, Math.floor(fold.rows * share)) };
      share = shareOf(fold);
    }
    return mustFit && share < 1 ? { ...fold, together: 0 } : fold;
  }

  /** How many rows to show of a matrix whose numbers are so many digits wide. */
  #rowsFor({ shades, upperOnly }: MatrixSpec, digits: number): number {
    const { rows, digits: across } = this.fold;
    return shades || upperOnly ? rows : Math.min(rows, Math.floor(across / digits));
  }

  columnsAcross({ shades, upperOnly }: MatrixSpec): number {
    return shades || upperOnly ? this.fold.columns : Infinity;
  }

  /** The places to show: those of the step's own nodes, and the nearest to them. */
  places(spec: MatrixSpec, digits: number, scene: Scene): number[] {
    const { nodes } = spec;
    const all = nodes.map((_, at) => at);
    const rows = this.#rowsFor(spec, digits);
    if (this.isWhole || nodes.length <= rows) return all;
    const { featured, nodeMarks } = scene.frame;
    const named = featured.flatMap((key) => scene.quantity(key).nodes ?? []);
    const focus = all.filter((at) => nodes[at] in nodeMarks || named.includes(nodes[at]));
    const found = scene.found?.rowIn(spec);
    const away = (at: number) =>
      at === found ? -1 : Math.min(at + nodes.length, ...focus.map((to) => Math.abs(to - at)));
    return all
      .sort((a, b) => away(a) - away(b))
      .slice(0, rows)
      .sort((a, b) => a - b);
  }

  toggle(spec: MatrixSpec, digits: number): HTMLElement | undefined {
    const rows = spec.size;
    if (rows <= this.#rowsFor(spec, digits)) return undefined;
    const flip = () => {
      this.isWhole = !this.isWhole;
      this.changed();
    };
    return button({ class: "ps-fold" }, flip, this.isWhole ? "show part" : `show all ${rows}`);
  }

  isSingle(scene: Scene): boolean {
    return rowsOf(scene) > this.fold.together;
  }

  /** The matrices of a step that are out of sight. */
  hidden(scene: Scene): MatrixSpec[] {
    if (!this.isSingle(scene)) return [];
    const { frame, position } = scene;
    const matrices = matricesOf(scene);
    const holding = (keys: string[]) =>
      matrices.findLast(({ cells }) => cells.some((row) => keys.some((key) => row.includes(key))));
    const turned = this.#turned?.position === position && this.#turned.title;
    const shown =
      matrices.find(({ title }) => title === turned) ??
      holding(frame.featured.slice(0, 1)) ??
      matrices[0];
    return matrices.filter((spec) => spec !== shown);
  }

  /** Buttons that bring those into sight. */
  turns(scene: Scene): HTMLElement[] {
    return this.hidden(scene).map(({ title }) => {
      const turn = () => {
        this.#turned = { position: scene.position, title };
        this.changed();
      };
      return button({ class: "ps-fold" }, turn, `show ${title.toLowerCase()}`);
    });
  }
}
