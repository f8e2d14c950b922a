/** A chart in words. */
import { spoken } from "../announcer";
import type { ChartSpec } from "./chart";
import type { Stop } from "./tour";

/** Log likelihoods are far below 0, and differ only in their last digits. */
const short = (value: number) =>
  String(Number(value < -100 ? value.toFixed(1) : value.toPrecision(3)));
const place = (value: number) => (Number.isInteger(value) ? String(value) : short(value));

const isMark = (style: string) => style === "ring" || style === "bead";

export function chartSummary(spec: ChartSpec): string {
  const { title, xTitle, yTitle, series, level, shaded } = spec;
  const courses = series.map(({ x, y, name, style }) => {
    if (x.length === 0) return false;
    const point = (at: number) => `${short(y[at])} at ${place(x[at])}`;
    const label = name || (isMark(style) ? "Marked" : `${x.length} points`);
    if (x.length === 1) return `${label}: ${point(0)}`;
    const [low, high] = [Math.min(...y), Math.max(...y)].map((value) => point(y.indexOf(value)));
    return `${label}: lowest ${low}, highest ${high}`;
  });
  const line = level ? `A line marks ${level[0]} at a height of ${short(level[1])}` : false;
  const band = shaded ? `A band marks ${shaded[0]} up to ${place(shaded[1])}` : false;
  return spoken([`${title}: ${yTitle} against ${xTitle}`, ...courses, line, band]);
}

export function chartStops({ xTitle, yTitle, series }: ChartSpec): Stop[] {
  return series.flatMap(({ x, y, name, style }) => {
    const label = name || (isMark(style) && "Marked");
    return x.map((across, at) => ({
      text: spoken([label, `${xTitle}: ${place(across)}`, `${yTitle}: ${short(y[at])}`]),
    }));
  });
}
