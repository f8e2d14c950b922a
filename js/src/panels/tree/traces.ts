/** The Plotly traces of a tree. */
import type { Data } from "plotly.js";
import type { Lighting } from "../../lighting";
import type { Scene } from "../../scene";
import type { Pen } from "../backdrop";
import { lines, type Point, type Trace } from "../plot";
import { MOST_TIPS_IN_DETAIL, penWidth, type Shape } from "./shape";

const DASHES = ["solid", "dash", "dot", "dashdot"];

const coordinates = (points: Point[]) => ({
  x: points.map(([x]) => x),
  y: points.map(([, y]) => y),
});

export function treeTraces(shape: Shape, scene: Scene, em: number, leaders: Point[][]): Trace[] {
  const { palette, frame } = scene;
  const { tips } = shape.geometry;
  const detailed = tips <= MOST_TIPS_IN_DETAIL;
  const width = penWidth(tips, em);
  const [fresh, negative] = [new Set(shape.spec.fresh), new Set(shape.geometry.negative)];
  const empty = new Set(shape.geometry.empty);
  const branches = (keep: (node: number) => boolean) =>
    shape.branches.filter(keep).map((node) => shape.branch(node));
  const isChosen = (node: number) => frame.nodeMarks[node] === "chosen";
  const spokes = (chosen: boolean) =>
    shape.spokes.filter((node) => isChosen(node) === chosen).map((node) => shape.spoke(node));
  const dashes = `${0.35 * em}px,${0.3 * em}px`;
  const drawn = new Set(shape.branches);
  const colour = (node: number) =>
    ({ chosen: palette.accent, notable: palette.notable, new: palette.fresh, tied: palette.fresh })[
      frame.nodeMarks[node]
    ] ?? palette.ink;
  const isTopShown = shape.geometry.rooted || shape.spec.loose.length > 0;
  const isDotted = (node: number) =>
    node in frame.nodeMarks || (detailed && (node < tips || (isTopShown && !drawn.has(node))));
  const dotted = shape.nodes.filter(isDotted);
  const size = (node: number) =>
    node in frame.nodeMarks ? (tips <= 8 ? 0.75 : 0.55) * em : 3.2 * width;
  const markers: Data = {
    type: "scatter",
    name: "nodes",
    uid: "nodes",
    mode: "markers",
    hoverinfo: "skip",
    ...coordinates(dotted.map((node) => shape.at(node))),
    marker: { size: dotted.map(size), color: dotted.map(colour), opacity: 1, line: { width: 0 } },
  };
  // Plotly would take most of a frame at each move of a dragged branch.
  const isPlotted = detailed && !shape.spec.grips;
  const drawing = (name: string, paths: Point[][], pen: Pen): Trace[] =>
    isPlotted ? lines(name, paths, pen) : [{ paths, pen }];

  return [
    ...drawing("leaders", leaders, { color: palette.faint, width: 1 }),
    ...drawing(
      "star",
      [...spokes(false), ...shape.spine()],
      detailed
        ? { color: palette.faint, width: 0.5 * width, dash: dashes }
        : { color: palette.rule, width },
    ),
    ...drawing(
      "branches",
      branches((node) => !fresh.has(node) && !negative.has(node) && !empty.has(node)),
      { color: palette.ink, width },
    ),
    ...drawing(
      "empty",
      branches((node) => empty.has(node)),
      { color: palette.faint, width, dash: `${width}px,${1.2 * width}px` },
    ),
    ...drawing("chosen", spokes(true), { color: palette.accent, width: 0.17 * em, dash: dashes }),
    ...drawing(
      "fresh",
      branches((node) => fresh.has(node) && !negative.has(node)),
      { color: palette.accent, width: Math.max(1.5 * width, 2.5) },
    ),
    ...drawing(
      "negative",
      branches((node) => negative.has(node)),
      { color: palette.notable, width: 1.3 * width, dash: `${1.3 * width}px,${1.3 * width}px` },
    ),
    ...(isPlotted
      ? [markers]
      : dotted.map((node) => ({
          paths: [[shape.at(node)]],
          pen: { color: colour(node), width: size(node) },
        }))),
  ];
}

/** A ring for a number about one node, a link for one about two, and a band along branches. */
export function lightTraces(shape: Shape, scene: Scene, lighting: Lighting, em: number): Data[] {
  if (!lighting.pointed) return [];
  const [present, drawn] = [new Set(shape.nodes), new Set(shape.branches)];
  const groups = scene.palette.hues.map((color, hue) => ({
    color,
    keys: [...lighting.hues].filter(([, its]) => its === hue).map(([key]) => key),
  }));
  const [subject] = lighting.subjects;
  if (scene.quantity(subject).branches || lighting.hues.size === 0) {
    groups.unshift({ color: scene.palette.accent, keys: [subject] });
  }
  return groups.flatMap(({ color, keys }, at): Data[] => {
    const quantities = keys.map((key) => scene.quantity(key));
    const bands = quantities.flatMap(({ branches = [] }) => branches.filter((b) => drawn.has(b)));
    const places = quantities
      .filter(({ branches, nodes = [] }) => !branches && nodes.every((node) => present.has(node)))
      .map(({ nodes = [] }) => nodes.map((node) => shape.at(node)));
    const rings = places.filter((points) => points.length === 1).flat();
    const links = places.filter((points) => points.length === 2);
    const dash = DASHES[lighting.hues.get(keys[0]) ?? 0];
    const marker = { symbol: "circle-open", size: 1.2 * em, color, line: { width: 0.17 * em } };
    const ring = {
      type: "scatter",
      mode: "markers",
      name: `ring-${at}`,
      hoverinfo: "skip",
      marker,
    };
    return [
      ...lines(
        `band-${at}`,
        bands.map((node) => shape.branch(node)),
        { color: `${color}55`, width: 0.7 * em },
      ),
      ...lines(`link-${at}`, links, { color, width: 0.1 * em, dash }),
      ...(rings.length ? [{ ...ring, ...coordinates(rings) } as Data] : []),
    ];
  });
}
