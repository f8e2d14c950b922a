/** The text on a tree, as elements over the plot. */
import { h } from "../../dom";
import type { Scene } from "../../scene";
import { set } from "../../shown-names";
import type { Spot } from "../labels";
import type { Point } from "../plot";
import type { Arrangement } from "./arrangement";
import { type NoteBox, noteBox } from "./notes";
import type { Tag } from "./tags";

/** Thin lines to the labels that stand away from what they label. */
export const leadersOf = ({ placed, view }: Arrangement): Point[][] =>
  [...placed.values()].flatMap(({ leader }) => (leader ? [leader.map(view.point)] : []));

export function lettering(arrangement: Arrangement, scene: Scene) {
  const { shape, view, placed } = arrangement;
  const labels: HTMLElement[] = [];
  const notes: NoteBox[] = [];
  const inOrder = [...placed].sort(([a], [b]) => a.node - b.node);
  const onButtons = shape.spec.targets?.flatMap(({ node, part }) => (part === "node" ? node : []));
  for (const [tag, spot] of inOrder) {
    if (tag.kind === "name" && onButtons?.includes(tag.node)) continue;
    const box = tag.note && noteBox(tag.note, shape, scene, Boolean(view.style.isFlat));
    const element = box?.element ?? label(tag, spot, arrangement, scene);
    const { left, top, width, height } = spot.box;
    const place = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    element.style.cssText += `;${place};font-size:${view.typeOf(tag)}px`;
    element.dataset.of = String(tag.node);
    if (box) notes.push(box);
    else labels.push(element);
  }
  const { notes: given } = shape.spec;
  return { labels, notes: notes.sort((a, b) => given.indexOf(a.note) - given.indexOf(b.note)) };
}

function label({ kind, node }: Tag, spot: Spot, { shape, view }: Arrangement, scene: Scene) {
  const { spec, geometry, layout } = shape;
  const mark = scene.frame.nodeMarks[node];
  let element: HTMLElement;
  if (kind === "tip") {
    element = h("span", { class: "ps-tip", "data-mark": mark }, ...set(view.name(node)));
    element.classList.toggle("ps-flush", layout.elbows);
    element.dataset.pointsAt = String(node);
  } else if (kind === "name") {
    const standsOut = mark || spec.boldNames || spec.loose.includes(node);
    const attributes = { class: standsOut ? "ps-node" : "ps-node ps-past", "data-mark": mark };
    element = h("span", attributes, geometry.names[node]);
  } else {
    const key = spec.numbers[node];
    element = key ? scene.number("span", key) : h("span", {}, geometry.lengths[node]);
    element.classList.add("ps-figures");
    element.classList.toggle("ps-fresh", spec.fresh.includes(node));
  }
  element.classList.toggle("ps-backed", Boolean(spot.covers));
  return element;
}
