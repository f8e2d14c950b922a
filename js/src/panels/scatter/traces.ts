/** The Plotly traces of a map. */
import type { Data } from "plotly.js";
import type { Palette } from "../../theme";
import { lines, type Point } from "../plot";
import { ENLARGED, lookOf, NOISE } from "./looks";
import type { ScatterSpec } from "./spec";
import type { MapView } from "./view";

const FAINTEST = 0.22;
const FEW_LINKS = 15;

export const lookIn = (spec: ScatterSpec, group: number, palette: Palette) =>
  lookOf(spec.looks[group] ?? group, palette);

export function mapTraces(spec: ScatterSpec, view: MapView, palette: Palette): Data[] {
  const groupOf = (sample: number) => spec.groups?.[sample] ?? 0;
  const links = new Map<string, Point[][]>();
  for (const [from, to] of spec.links) {
    const colour = groupOf(to) > 0 ? lookIn(spec, groupOf(to), palette).colour : palette.accent;
    links
      .set(colour, links.get(colour) ?? [])
      .get(colour)
      ?.push([view.at(from), view.at(to)]);
  }
  const isFew = spec.links.length <= FEW_LINKS;

  // Samples in a group are drawn last, over the rest.
  const order = [...view.pixels.keys()].sort(
    (a, b) => Math.sign(groupOf(a)) - Math.sign(groupOf(b)),
  );
  const hollow = new Set(spec.hollow);
  const isOpen = (sample: number) => hollow.has(sample) && groupOf(sample) !== NOISE;
  const looks = order.map((sample) => lookIn(spec, groupOf(sample), palette));
  const colours = looks.map(({ colour }) => (spec.groups ? colour : palette.hues[0]));
  const opacity = (sample: number) => {
    if (spec.strengths) return FAINTEST + (1 - FAINTEST) * spec.strengths[sample];
    return spec.groups && groupOf(sample) <= 0 ? 0.6 : 0.92;
  };
  const points = order.map((sample) => view.at(sample));
  const samples = {
    type: "scatter",
    name: "samples",
    uid: "samples",
    mode: "markers",
    hoverinfo: "skip",
    x: points.map(([x]) => x),
    y: points.map(([, y]) => y),
    marker: {
      size: order.map(
        (sample, at) => view.dot * (ENLARGED[looks[at].shape] ?? 1) * (isOpen(sample) ? 0.8 : 1),
      ),
      symbol: looks.map(({ shape }) => shape),
      color: order.map((sample, at) => (isOpen(sample) ? palette.paper : colours[at])),
      opacity: order.map(opacity),
      line: {
        color: order.map((sample, at) => (isOpen(sample) ? colours[at] : palette.paper)),
        width: order.map((sample) => (isOpen(sample) ? 0.18 * view.dot : 0.6)),
      },
    },
  };
  return [
    ...[...links].flatMap(([colour, paths], at) =>
      lines(`links-${at}`, paths, {
        color: isFew ? colour : `${colour}77`,
        width: isFew ? 1.6 : 1,
      }),
    ),
    samples as Data,
    ...lines(
      "trails",
      spec.centres.map(({ trail }) => trail).filter((trail) => trail.length > 1),
      { color: palette.ink, width: 0.13 * view.em },
    ),
  ];
}
