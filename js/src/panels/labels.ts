/** Placing labels near points so that none overlap. Everything here is in pixels. */
import type { Point } from "./plot";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map<string, number>();

/** In ems, and measured in bold so that a label has room to be highlighted. */
export function textWidth(text: string, font: string): number {
  let width = widths.get(text);
  if (width === undefined && ruler) {
    ruler.font = `600 100px ${font}`;
    width = ruler.measureText(text).width / 100;
    widths.set(text, width);
  }
  return width ?? 0.6 * text.length;
}

/** The box whose edge lies `gap` away from a point, in the direction `angle`. */
export function boxBeside([x, y]: Point, angle: number, gap: number, [width, height]: Point): Box {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const lean = (share: number) => Math.max(-1, Math.min(1, 1.8 * share));
  const left = x + cos * gap + ((lean(cos) - 1) * width) / 2;
  const top = y + sin * gap + ((lean(sin * Math.abs(sin)) - 1) * height) / 2;
  return { left, top, width, height };
}

const overlap = (a: Box, b: Box) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

function crosses(box: Box, [[x0, y0], [x1, y1]]: Point[]): boolean {
  const [left, top] = [Math.min(x0, x1), Math.min(y0, y1)];
  if (!overlap(box, { left, top, width: Math.abs(x1 - x0), height: Math.abs(y1 - y0) })) {
    return false;
  }
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  const reach = (Math.abs(y1 - y0) * box.width + Math.abs(x1 - x0) * box.height) / 2;
  return Math.abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) <= reach;
}

export class LabelPlacer {
  #taken: Box[] = [];
  /** Straight lines that labels keep off where they can. */
  lines: Point[][] = [];

  constructor(
    private width: number,
    private height: number,
  ) {}

  reserve(box: Box) {
    this.#taken.push(box);
  }

  /** Takes the first candidate that is clear of everything, or if it must, of other labels. */
  place(candidates: Box[], must: boolean): Box | undefined {
    let fallback: Box | undefined;
    for (const box of candidates) {
      if (!this.#isFree(box)) continue;
      if (!this.lines.some((line) => crosses(box, line))) {
        fallback = box;
        break;
      }
      if (must) fallback ??= box;
    }
    if (fallback) this.reserve(fallback);
    return fallback;
  }

  /** For something opaque, which may lie on a line: takes the first candidate clear of labels. */
  cover(candidates: Box[]): Box | undefined {
    const box = candidates.find((each) => this.#isFree(each));
    if (box) this.reserve(box);
    return box;
  }

  #isFree(box: Box): boolean {
    const { left, top, width, height } = box;
    const isInside =
      left >= -1 && top >= -1 && left + width <= this.width + 1 && top + height <= this.height + 1;
    return isInside && !this.#taken.some((other) => overlap(box, other));
  }
}
