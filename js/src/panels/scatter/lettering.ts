/** What lies over a map: names, the numbers of groups, marked samples and a scale. */
import { h } from "../../dom";
import type { ShownName } from "../../frame";
import type { Scene } from "../../scene";
import { set, textOf } from "../../shown-names";
import { textWidth } from "../labels";
import type { Point } from "../plot";
import { lookIn } from "./paint";
import type { Cloud, ScatterSpec } from "./spec";
import type { MapView } from "./view";

const MOST_NAMED = 25;
const MOST_ALWAYS_NAMED = 10;
const MOST_NUMBERED = 14;
const SIDES: Point[] = [
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

export const placed = ([x, y]: Point) => `left:${x.toFixed(1)}px;top:${y.toFixed(1)}px;`;

export function lettering(spec: ScatterSpec, cloud: Cloud, view: MapView, scene: Scene) {
  const { em, pixels, width, height } = view;
  const elements: HTMLElement[] = [];
  const taken = spec.centres.map(({ trail }) => {
    const [x, y] = view.pixel(trail[trail.length - 1]);
    return [x - 0.6 * em, y - 0.6 * em, x + 0.6 * em, y + 0.6 * em];
  });
  const reach = 0.35 * view.dot;
  const dots = (pixels.length <= MOST_NAMED ? pixels : []).map(([x, y]) => [
    x - reach,
    y - reach,
    x + reach,
    y + reach,
  ]);

  /** Beside a point, on the first side where it fits; with `must`, even if it fits on none. */
  const write = (name: ShownName, [x, y]: Point, gap: number, attributes: object, must = false) => {
    const long = (textWidth(textOf(name), scene.palette.font) + 0.3) * em;
    const boxes = SIDES.map(([across, down]) => {
      const [left, top] = [
        across > 0 ? x + gap : x - gap - long,
        down > 0 ? y + gap : y - gap - em,
      ];
      return [left, top, left + long, top + em];
    }).filter(
      ([left, top, right, foot]) => left >= 0 && top >= 0 && right <= width && foot <= height,
    );
    const clearOf = (others: number[][]) => (a: number[]) =>
      others.every((b) => a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1]);
    const free = boxes.filter(clearOf(taken));
    const box = free.find(clearOf(dots)) ?? (must ? (free[0] ?? boxes[0]) : undefined);
    if (!box) return;
    taken.push(box);
    const label = h("span", { ...attributes }, ...set(name));
    label.style.cssText += placed([box[0], box[1]]);
    elements.push(label);
  };

  const nameOf = (sample: number, most: number) =>
    scene.names.forRows([cloud.names[sample]], most)[0];
  const marks = scene.frame.nodeMarks;
  const isFlagged = (sample: number) => cloud.names[sample] === scene.found?.label;
  const samples = [...pixels.keys()];
  for (const sample of samples.filter((each) => each in marks)) {
    elements.push(h("i", { class: "ps-ring", style: placed(pixels[sample]) }));
    const attributes = { class: "ps-tag", "data-mark": marks[sample] };
    if (!isFlagged(sample)) write(nameOf(sample, 16), pixels[sample], 0.62 * em, attributes, true);
  }
  for (const sample of samples.length <= MOST_NAMED ? samples : []) {
    if (sample in marks || isFlagged(sample)) continue;
    const gap = spec.centres.length ? 0.62 * em : 0.4 * view.dot;
    write(
      nameOf(sample, 12),
      pixels[sample],
      gap,
      { class: "ps-sample" },
      samples.length <= MOST_ALWAYS_NAMED,
    );
  }

  const groups = spec.numbered ? spec.legend.filter(([group]) => group > 0) : [];
  for (const [group] of groups.length <= MOST_NUMBERED ? groups : []) {
    const inside = pixels.filter((_, sample) => spec.groups?.[sample] === group);
    const quantile = (axis: number, share: number) =>
      inside.map((at) => at[axis]).sort((a, b) => a - b)[Math.floor(share * inside.length)];
    const style = `color:${lookIn(spec, group, scene.palette).colour};`;
    const corner: Point = [quantile(0, 0.9), quantile(1, 0.05)];
    write(["", String(group)], corner, 0.6 * view.dot, { class: "ps-tag ps-group", style });
  }

  const rough = (view.unit * width) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const length = ([5, 2].find((multiple) => multiple * power <= rough) ?? 1) * power;
  if (cloud.high[0] > cloud.low[0]) {
    const style = `left:0;bottom:0.2em;width:${length / view.unit}px;font-size:max(0.8em,var(--least))`;
    elements.push(h("span", { class: "ps-scale", style }, String(Number(length.toPrecision(1)))));
  }
  return elements;
}
