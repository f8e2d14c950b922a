/** A small chart with two axes. */
import type { Data, Layout } from "plotly.js";
import { h, leastType, typeSize } from "../dom";
import type { Scene } from "../scene";
import type { Palette } from "../theme";
import { chartStops, chartSummary } from "./chart-words";
import type { Panel } from "./panel";
import { type Picture, Plot, type Point, plain, type Ranges } from "./plot";
import { Tour } from "./tour";

interface Series {
  x: number[];
  y: number[];
  style: "line" | "dots" | "line and dots" | "dust" | "area" | "ring" | "thread" | "bead";
  name: string;
  hue: number;
}

export interface ChartSpec {
  title: string;
  xTitle: string;
  yTitle: string;
  series: Series[];
  level: [string, number] | null;
  wholeX: boolean;
  ySpan: Point | null;
  shaded: [string, number] | null;
  hasKey: boolean;
}

const SMALL_TYPE_EM = 0.85;
const DASHES = ["solid", "dash", "dot", "dashdot", "longdash"];

function trace({ x, y, style, name, hue }: Series, palette: Palette, em: number): Data {
  const color = palette.hues[hue];
  const line = { color, width: 0.15 * em, dash: DASHES[hue % DASHES.length] };
  const size = em * (x.length > 40 ? 0.3 : 0.5);
  const ring = {
    symbol: "circle-open",
    size: em,
    color: palette.accent,
    line: { width: 0.17 * em },
  };
  const looks = {
    line: { mode: "lines", line },
    dots: { mode: "markers", marker: { color, size } },
    "line and dots": { mode: "lines+markers", line, marker: { color, size } },
    dust: { mode: "markers", marker: { color, size: 0.24 * em, opacity: 0.35 } },
    area: { mode: "lines", line: { width: 0 }, fill: "tozeroy", fillcolor: `${color}66` },
    ring: { mode: "markers", marker: ring },
    bead: {},
    thread: { mode: "lines", line: { color, width: 0.07 * em }, opacity: 0.8 },
  };
  const hovertemplate = `%{x:.4~g}, %{y:${y[0] < 0 ? ".2~f" : ".3~g"}}<extra></extra>`;
  const key = { name: plain(name), showlegend: Boolean(name) };
  return {
    type: "scatter",
    x,
    y,
    cliponaxis: false,
    hovertemplate,
    ...key,
    ...looks[style],
  } as Data;
}

/** How many characters the longest tick takes, on an axis of at most seven ticks. */
function tickLength([top, foot]: Point): number {
  const places = Math.max(0, -Math.floor(Math.log10((top - foot) / 3.5)));
  return Math.min(Math.max(top.toFixed(places).length, foot.toFixed(places).length), 9);
}

function layout(
  spec: ChartSpec,
  { x: xs, y: ys }: Ranges,
  palette: Palette,
  em: number,
): Partial<Layout> {
  const font = { size: SMALL_TYPE_EM * em };
  const axis = (title: string) => ({
    visible: true,
    title: { text: plain(title), font, standoff: 0.4 * em },
    tickfont: font,
    gridcolor: `${palette.rule}88`,
    showline: true,
    linecolor: palette.faint,
    zeroline: false,
    nticks: 7,
  });
  const note = (text: string, color: string, y: number, isAbove = true) => ({
    text: plain(text),
    font: { size: 0.95 * em, color },
    showarrow: false,
    xref: "paper" as const,
    x: 1,
    xanchor: "right" as const,
    y,
    yanchor: isAbove ? ("bottom" as const) : ("top" as const),
    yshift: (isAbove ? 0.4 : -0.4) * em,
  });
  const named = spec.series.filter(({ name }) => name && !spec.hasKey);
  const levels = spec.level ? [spec.level] : [];
  const bands = spec.shaded ? [spec.shaded] : [];
  const band = ([, x]: [string, number]) => ({
    type: "rect" as const,
    yref: "paper" as const,
    x0: xs[0],
    x1: x,
    y0: 0,
    y1: 1,
    fillcolor: palette.faint,
    opacity: 0.25,
    line: { width: 0 },
  });
  const rule = ([, y]: [string, number]) => ({
    type: "line" as const,
    xref: "paper" as const,
    x0: 0,
    x1: 1,
    y0: y,
    y1: y,
    line: { color: palette.accent, width: 0.12 * em, dash: "dash" as const },
  });
  const threads = named.filter(({ style }) => style === "thread");
  // Threads are tangled at their ends, so their names stand in a row above the chart.
  const heading = (text: string, color: string, place: number) => ({
    ...note(text, color, ys[0]),
    yshift: 0,
    xshift: -4 * em * place,
  });
  return {
    showlegend: spec.hasKey,
    legend: {
      orientation: "h",
      y: 1.03,
      yanchor: "bottom",
      font: { size: 0.95 * em, color: palette.ink },
      itemclick: false,
      itemdoubleclick: false,
    },
    margin: {
      l: Math.max(3.7, 2.1 + 0.48 * tickLength(ys)) * em,
      r: 0.8 * em,
      t: (threads.length ? 1.6 : 1.2) * em,
      b: 3 * em,
    },
    xaxis: { ...axis(spec.xTitle), ...(spec.wholeX && xs[1] - xs[0] < 9 && { dtick: 1 }) },
    yaxis: { ...axis(spec.yTitle), ...(spec.ySpan && { exponentformat: "none" }) },
    shapes: [...bands.map(band), ...levels.map(rule)],
    annotations: [
      ...levels.map(([name, y]) => note(name, palette.accent, y)),
      ...bands.map(([name]) => ({
        ...heading(name, palette.faint, 0),
        x: 0,
        xanchor: "left" as const,
      })),
      ...threads.map(({ name, hue }, at) =>
        heading(name, palette.hues[hue], threads.length - 1 - at),
      ),
      ...named
        .filter(({ style }) => style !== "thread")
        .map(({ name, hue, y }) => note(name, palette.hues[hue], y[y.length - 1], hue > 0)),
    ],
  };
}

function placeIn([, ranges, , { width = 0, height = 0, margin }]: Picture, { x, y }: Series) {
  const { l = 0, r = 0, t = 0, b = 0 } = margin ?? {};
  const share = (value: number, [from, to]: Point) => (value - from) / (to - from);
  const left = l + (width - l - r) * share(x[0], ranges.x);
  return `left:${left}px;top:${t + (height - t - b) * share(y[0], ranges.y)}px`;
}

export class ChartPanel implements Panel<ChartSpec> {
  readonly side = "drawing";
  #plot = new Plot(() => {});
  /** Laid over the plot, so that Plotly has nothing to do as it moves. */
  #bead = h("div", { class: "ps-bead" });
  #image = h("div", { class: "ps-picture", role: "img" }, this.#plot.element, this.#bead);
  #tour = new Tour();
  #stage = h("div", { class: "ps-canvas" }, this.#image, this.#tour.element);
  #caption = h("div", { class: "ps-caption" });
  readonly element = h(
    "div",
    { class: "ps-chart" },
    h("div", { class: "ps-bar" }, this.#caption),
    this.#stage,
  );

  heightEm(): number {
    return 22;
  }

  draw(spec: ChartSpec, scene: Scene) {
    this.#caption.textContent = spec.title;
    this.#image.ariaLabel = chartSummary(spec);
    this.#tour.offer(`${spec.title}, point by point`, () => chartStops(spec));
    const picture = this.#picture(spec, scene);
    this.#plot.draw(...picture);
    const bead = spec.series.find(({ style }) => style === "bead");
    this.#bead.hidden = !bead;
    if (bead) this.#bead.style.cssText = placeIn(picture, bead);
  }

  prepare(spec: ChartSpec, scene: Scene) {
    if (this.element.isConnected) this.#plot.prepare(...this.#picture(spec, scene));
  }

  dispose() {
    this.#plot.dispose();
  }

  #picture(spec: ChartSpec, { palette }: Scene): Picture {
    const { clientWidth: width, clientHeight: height } = this.#stage;
    const em = Math.max(typeSize(this.#stage), leastType(this.#stage) / SMALL_TYPE_EM);
    const across = spec.series.flatMap(({ x }) => x);
    const [low, high] = across.length ? [Math.min(...across), Math.max(...across)] : [0, 1];
    const spare = 0.03 * (high - low) || 1;
    const xs: Point = [low === 0 ? 0 : low - spare, high + spare];
    const top = 1.06 * Math.max(spec.level?.[1] ?? 0, ...spec.series.flatMap(({ y }) => y)) || 1;
    const traces = spec.series
      .filter(({ style }) => style !== "bead")
      .map((series) => trace(series, palette, em));
    const ranges: Ranges = { x: xs, y: spec.ySpan ? [spec.ySpan[1], spec.ySpan[0]] : [top, 0] };
    return [traces, ranges, palette, { ...layout(spec, ranges, palette, em), width, height }];
  }
}
