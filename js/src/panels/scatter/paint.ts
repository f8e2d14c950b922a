/** A map's marks and lines, on a canvas: an element for each sample could not follow a slider. */
import type { Palette } from "../../theme";
import type { Point } from "../plot";
import { lookOf, NOISE, SHAPE_SIDE } from "./looks";
import type { ScatterSpec } from "./spec";
import type { MapView } from "./view";

const FAINTEST = 0.22;
const FEW_LINKS = 15;
const outlines = new Map<string, Path2D>();

export const lookIn = (spec: ScatterSpec, group: number, palette: Palette) =>
  lookOf(spec.looks[group] ?? group, palette);

export function paint(
  canvas: HTMLCanvasElement,
  spec: ScatterSpec,
  view: MapView,
  palette: Palette,
) {
  const sharpness = devicePixelRatio;
  canvas.width = view.width * sharpness;
  canvas.height = view.height * sharpness;
  // Kept off the graphics card, which many lecture-room and virtual machines only emulate.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return;
  const groupOf = (sample: number) => spec.groups?.[sample] ?? 0;

  const line = (points: Point[], colour: string, width: number, opacity: number) => {
    pen.setTransform(sharpness, 0, 0, sharpness, 0, 0);
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, globalAlpha: opacity });
    pen.beginPath();
    for (const point of points) pen.lineTo(...point);
    pen.stroke();
  };
  const isFew = spec.links.length <= FEW_LINKS;
  for (const [from, to] of spec.links) {
    const colour = groupOf(to) > 0 ? lookIn(spec, groupOf(to), palette).colour : palette.accent;
    line(
      [view.pixels[from], view.pixels[to]],
      colour,
      view.em * (isFew ? 0.11 : 0.07),
      isFew ? 1 : 0.45,
    );
  }

  // Samples in a group are drawn last, over the rest.
  const order = [...view.pixels.keys()].sort(
    (a, b) => Math.sign(groupOf(a)) - Math.sign(groupOf(b)),
  );
  const hollow = new Set(spec.hollow);
  for (const sample of order) {
    const group = groupOf(sample);
    const { colour, shape } = lookIn(spec, spec.groups ? group : 1, palette);
    const isOpen = hollow.has(sample) && group !== NOISE;
    const outline = outlines.get(shape) ?? new Path2D(shape);
    outlines.set(shape, outline);
    const side = view.dot * (isOpen ? 1.05 : 1.25);
    const [x, y] = view.pixels[sample].map((at) => sharpness * (at - side / 2));
    const scale = (sharpness * side) / SHAPE_SIDE;
    pen.setTransform(scale, 0, 0, scale, x, y);
    const usual = spec.groups && group <= 0 ? 0.65 : 0.95;
    pen.globalAlpha = spec.strengths ? FAINTEST + (1 - FAINTEST) * spec.strengths[sample] : usual;
    pen.fillStyle = isOpen ? palette.paper : colour;
    pen.strokeStyle = isOpen ? colour : palette.paper;
    pen.lineWidth = isOpen ? 3.2 : 1;
    pen.fill(outline);
    if (group !== NOISE) pen.stroke(outline);
  }

  for (const { trail } of spec.centres) {
    line(
      trail.map((point) => view.pixel(point)),
      palette.ink,
      0.13 * view.em,
      1,
    );
  }
}
