/** A Plotly graph whose axes we set ourselves, so that labels can be laid over it in pixels. */
import type { Data, Layout, PlotlyHTMLElement } from "plotly.js";
import Plotly from "plotly.js/lib/core";
import { h } from "../dom";
import type { Palette } from "../theme";
import { Backdrop, type Strokes } from "./backdrop";

export type Point = [number, number];

/** The coordinates at the left and right, and top and bottom, edges of the plotting area. */
export interface Ranges {
  x: Point;
  y: Point;
}

const CONFIG = {
  displayModeBar: false,
  // Otherwise Plotly offers to upload the chart, and reads $…$ in labels as TeX.
  showSendToCloud: false,
  typesetMath: false,
  showTips: false,
  doubleClick: false as const,
};

/** Plotly reads tags in text, and of the entities only these three reliably. */
export const plain = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Several separate lines as one trace. */
export function lines(name: string, paths: Point[][], line: object): Data[] {
  const points = paths.flatMap((path) => [...path, [null, null]]);
  const [x, y] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const trace = { type: "scatter", mode: "lines", hoverinfo: "skip", name, uid: name, x, y, line };
  return paths.length ? [trace as Data] : [];
}

export type Trace = Data | Strokes;

const isStrokes = (trace: Trace): trace is Strokes => "pen" in trace;

export type Picture = [traces: Trace[], ranges: Ranges, palette: Palette, layout: Partial<Layout>];

/** All of a picture that Plotly is to draw, as text. */
const keyOf = ([traces, ...rest]: Picture) =>
  JSON.stringify([traces.filter((trace) => !isStrokes(trace)), rest]);

/** Plotly takes most of a frame to draw anything, so a spare graph is given the picture expected
 * next while nothing is happening, and swapped in when it is asked for. */
export class Plot {
  readonly element = h("div", { class: "ps-plot", "aria-hidden": "true" });
  /** Where the user has zoomed to, if anywhere. */
  zoom?: Ranges;
  #backdrop = new Backdrop();
  #shown = { graph: this.element.appendChild(h("div")), picture: "" };
  #spare = { graph: h("div"), picture: "" };

  constructor(private zoomed: () => void) {}

  draw(...picture: Picture) {
    const key = keyOf(picture);
    if (key === this.#spare.picture) {
      [this.#shown, this.#spare] = [this.#spare, this.#shown];
      this.#spare.graph.replaceWith(this.#shown.graph);
    }
    const [traces, ranges, , { width = 0, height = 0, margin }] = picture;
    const strokes = traces.filter(isStrokes);
    if (strokes.length && !this.#backdrop.element.parentNode) {
      this.element.prepend(this.#backdrop.element);
    }
    this.#backdrop.paint(strokes, ranges, [width, height - (margin?.b ?? 0)]);
    this.#paint(this.#shown, picture, key);
  }

  prepare(...picture: Picture) {
    const key = keyOf(picture);
    if (key !== this.#shown.picture) this.#paint(this.#spare, picture, key);
  }

  dispose() {
    for (const { graph } of [this.#shown, this.#spare]) Plotly.purge(graph);
  }

  #paint(target: { graph: HTMLElement; picture: string }, picture: Picture, key: string) {
    if (key === target.picture) return;
    const [traces, ranges, palette, layout] = picture;
    const axis = { visible: false, fixedrange: !layout.dragmode };
    const isNew = !target.graph.hasChildNodes();
    const drawing = Plotly.react(
      target.graph,
      traces.filter((trace): trace is Data => !isStrokes(trace)),
      {
        margin: { l: 0, r: 0, t: 0, b: 0 },
        showlegend: false,
        hovermode: "closest",
        paper_bgcolor: "rgba(0,0,0,0)",
        plot_bgcolor: "rgba(0,0,0,0)",
        font: { family: palette.font, color: palette.faint },
        hoverlabel: {
          bgcolor: palette.paper,
          bordercolor: palette.faint,
          font: { color: palette.ink },
        },
        ...layout,
        xaxis: { ...axis, ...layout.xaxis, range: [...ranges.x] },
        yaxis: { ...axis, ...layout.yaxis, range: [ranges.y[1], ranges.y[0]] },
      },
      CONFIG,
    );
    target.picture = key;
    if (isNew) drawing.then((graph) => this.#listen(graph));
  }

  #listen(graph: PlotlyHTMLElement) {
    graph.on("plotly_relayout", () => {
      const [x, y] = [graph.layout.xaxis?.range, graph.layout.yaxis?.range] as Point[];
      this.#shown.picture = "";
      this.zoom = { x, y: [y[1], y[0]] };
      this.zoomed();
    });
    graph.on("plotly_doubleclick", () => {
      this.zoom = undefined;
      this.zoomed();
    });
  }
}
