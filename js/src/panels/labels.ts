/** Placing labels so that none overlap. Everything here is in pixels. */
import type { Point } from "./plot";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export type Line = [Point, Point];

/** A place for a label. */
export interface Spot {
  box: Box;
  /** The point of the box that is to stay where it is if the label is smaller. */
  anchor: Point;
  /** A thin line from what it labels, if it stands away from that. */
  leader?: Line;
  /** Whether it lies on a line, and must hide it. */
  covers?: boolean;
}

const MOST_DISPUTES = 5;

const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map<string, number>();

/** In ems, and measured in bold so that a label has room to be highlighted. */
export function textWidth(text: string, font: string): number {
  let width = widths.get(text);
  // An element has no font until it is in the page, and a wrong width must not be remembered.
  if (width === undefined && ruler && font) {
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

export const centre = (box: Box): Point => [box.left + box.width / 2, box.top + box.height / 2];

export const nearestIn = ({ left, top, width, height }: Box, [x, y]: Point): Point => [
  Math.max(left, Math.min(x, left + width)),
  Math.max(top, Math.min(y, top + height)),
];

export const along = ([[x0, y0], [x1, y1]]: Line, share: number): Point => [
  x0 + share * (x1 - x0),
  y0 + share * (y1 - y0),
];

export const between = (a: Point, b: Point) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

export function distanceTo(line: Line, point: Point): number {
  const [from, to] = line;
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const reach = (point[0] - from[0]) * across + (point[1] - from[1]) * down;
  const share = Math.max(0, Math.min(1, reach / (across ** 2 + down ** 2) || 0));
  return between(along(line, share), point);
}

/** Whether two lines come within `margin` of each other. */
export function meet(a: Line, b: Line, margin: number): boolean {
  const side = ([from, to]: Line, [x, y]: Point) =>
    (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
  const parts = (one: Line, other: Line) => side(one, other[0]) * side(one, other[1]) < 0;
  const nears = (one: Line, other: Line) => other.some((end) => distanceTo(one, end) < margin);
  return (parts(a, b) && parts(b, a)) || nears(a, b) || nears(b, a);
}

/** Whether a line comes within `margin` of a box. */
export function crosses(box: Box, [from, to]: Line, margin = 0): boolean {
  const halfWidth = box.width / 2 + margin;
  const halfHeight = box.height / 2 + margin;
  const across = (to[0] - from[0]) / 2;
  const down = (to[1] - from[1]) / 2;
  const x = from[0] + across - box.left - box.width / 2;
  const y = from[1] + down - box.top - box.height / 2;
  return (
    Math.abs(y) < halfHeight + Math.abs(down) &&
    Math.abs(x) < halfWidth + Math.abs(across) &&
    Math.abs(x * down - y * across) <= Math.abs(down) * halfWidth + Math.abs(across) * halfHeight
  );
}

/** The same spot for a label that is no larger. */
export function shrunk(spot: Spot, [width, height]: Point): Spot {
  const { box, anchor } = spot;
  const left = anchor[0] + ((box.left - anchor[0]) * width) / box.width;
  const top = anchor[1] + ((box.top - anchor[1]) * height) / box.height;
  return { ...spot, box: { left, top, width, height } };
}

const overlap = (a: Box, b: Box, margin: number) =>
  a.top < b.top + b.height + margin &&
  b.top < a.top + a.height + margin &&
  a.left < b.left + b.width + margin &&
  b.left < a.left + a.width + margin;

const clash = (a: Spot, b: Spot) =>
  overlap(a.box, b.box, a.leader || b.leader ? 3 : 0) ||
  (a.leader && crosses(b.box, a.leader, 1)) ||
  (b.leader && crosses(a.box, b.leader, 1)) ||
  (a.leader && b.leader && meet(a.leader, b.leader, 2));

export class LabelPlacer<Label> {
  readonly placed = new Map<Label, Spot>();

  /** Gives a label the first of its spots that is free. Failing that, it may ask a chain of up to
   * `asks` others each to move aside. Returns whether it found room. */
  place(label: Label, spotsOf: (label: Label) => Spot[], asks = 0, chain: Label[] = []): boolean {
    const { placed } = this;
    const disputed: [Spot, Label][] = [];
    for (const spot of spotsOf(label)) {
      const rivals: Label[] = [];
      for (const [other, its] of placed) {
        if (other !== label && clash(spot, its) && rivals.push(other) > (asks && 1)) break;
      }
      if (rivals.length === 0) return Boolean(placed.set(label, spot));
      if (asks && rivals.length === 1 && !chain.includes(rivals[0]))
        disputed.push([spot, rivals[0]]);
    }
    const before = placed.get(label);
    for (const [spot, rival] of disputed.slice(0, MOST_DISPUTES)) {
      placed.set(label, spot);
      if (this.place(rival, spotsOf, asks - 1, [...chain, label])) return true;
    }
    if (before) placed.set(label, before);
    else placed.delete(label);
    return false;
  }
}
