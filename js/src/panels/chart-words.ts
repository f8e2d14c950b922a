/** A chart in words. */
import { spoken } from "../announcer";
import type { ChartSpec } from "./chart";
import type { Stop } from "./tour";

const short = (value: number) => String(Number(value.toPrecision(3)));
const place = (value: number) => (Number.isInteger(value) ? String(value) : short(value));

export function chartSummary({ title, xTitle, yTitle, series, level }: ChartSpec): string {
  const courses = series.map(({ x, y, name, style }) => {
    if (x.length === 0) return false;
    const point = (at: number) => `${short(y[at])} at ${place(x[at])}`;
    const label = name || (style === "ring" ? "Marked" : `${x.length} points`);
    if (x.length === 1) return `${label}: ${point(0)}`;
    const [low, high] = [Math.min(...y), Math.max(...y)].map((value) => point(y.indexOf(value)));
    return `${label}: lowest ${low}, highest ${high}`;
  });
  const line = level ? `A line marks ${level[0]} at a height of ${short(level[1])}` : false;
  return spoken([`${title}: ${yTitle} against ${xTitle}`, ...courses, line]);
}

export function chartStops({ xTitle, yTitle, series }: ChartSpec): Stop[] {
  return series.flatMap(({ x, y, name, style }) => {
    const label = name || (style === "ring" && "Marked");
    return x.map((across, at) => ({
      text: spoken([label, `${xTitle}: ${place(across)}`, `${yTitle}: ${short(y[at])}`]),
    }));
  });
}
