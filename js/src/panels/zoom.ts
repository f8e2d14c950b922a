/** Zooming by keyboard. */
import type { Point, Ranges } from "./plot";

const MOST_TIMES = 1024;

const span = ([from, to]: Point) => to - from;
const middle = ([from, to]: Point) => (from + to) / 2;
const holds = ([from, to]: Point, at: number) => Math.abs((at - from) / (to - from) - 0.5) < 0.4;

/** The view enlarged, and moved if need be to show a point; nothing once it is as large as `whole`. */
export function zoomedTo(
  whole: Ranges,
  now: Ranges,
  [x, y]: Point = [middle(now.x), middle(now.y)],
  times = 1,
): Ranges | undefined {
  const enlargement = (times * span(whole.y)) / span(now.y);
  if (enlargement < 1.01) return undefined;
  if (enlargement > MOST_TIMES || (times === 1 && holds(now.x, x) && holds(now.y, y))) return now;
  const about = (range: Point, at: number): Point => {
    const half = span(range) / times / 2;
    return [at - half, at + half];
  };
  return { x: about(now.x, x), y: about(now.y, y) };
}
