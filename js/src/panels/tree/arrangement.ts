/** How one step's tree is drawn in the room that it has, and what found no place. */
import type { Scene } from "../../scene";
import type { Ranges } from "../plot";
import { type Placed, placeSome } from "./placing";
import { Planner } from "./plan";
import { MOST_TIPS_FULLY_LABELLED, MOST_TIPS_IN_DETAIL, Shape } from "./shape";
import { type Kind, tagsOf } from "./tags";
import { type Room, SCROLL_BAR_PX, Viewport } from "./viewport";

const SPREAD_ROW_EM = 1.9;

export interface Arrangement {
  /** As it is drawn, which may not be to scale. */
  shape: Shape;
  view: Viewport;
  placed: Placed;
  /** How many labels of each kind belong in view and are not there. */
  hidden: Partial<Record<Kind, number>>;
  /** Whether they would all be, had the user not asked for the tree to scale. */
  canShowAll?: boolean;
}

/** What the user has asked for. */
export interface Wishes {
  zoom?: Ranges;
  /** Even if some labels must then be hidden. */
  toScale?: boolean;
  /** With its rows far enough apart to label, though it must then be scrolled. */
  spread?: boolean;
}

export function arrange(shape: Shape, scene: Scene, room: Room, wishes: Wishes = {}): Arrangement {
  const { spec, geometry } = shape;
  const isSmall = geometry.tips <= MOST_TIPS_FULLY_LABELLED;
  const whole = isSmall ? Planner.of(shape, scene).place(shape, scene, room) : undefined;
  if (whole && !(wishes.toScale && isOutOfScale(whole.view.shape))) {
    return { ...whole, shape: new Shape(spec, geometry, whole.view.shape.layout), hidden: {} };
  }
  const within = wishes.spread && canSpread(shape, room) ? spread(shape, room) : room;
  const style = { shrink: within === room ? 1 : 0.85, isFlat: true };
  const view = new Viewport(shape, scene.names, within, style, wishes.zoom);
  const marks = scene.frame.nodeMarks;
  const shows = wishes.zoom ? view.shows : () => true;
  // A crowded tree has thousands of labels, and is drawn at every step: they are only counted.
  const chosen = new Set([
    ...spec.fresh.slice(0, 2),
    ...spec.notes.flatMap(({ node, onBranch }) => (onBranch ? node : [])),
  ]);
  const isCandidate = (node: number) => !view.isCrowded || node in marks || chosen.has(node);
  const tags = tagsOf(shape, scene, (node) => isCandidate(node) && shows(node));
  const { placed } = placeSome(tags, shape, view, marks, Boolean(wishes.zoom) || within !== room);
  const hidden = counts(shape, shows);
  for (const { kind } of placed.keys()) hidden[kind]--;
  return { shape, view, placed, hidden, canShowAll: Boolean(whole) };
}

const spread = ({ geometry }: Shape, room: Room): Room => ({
  ...room,
  width: room.width - SCROLL_BAR_PX,
  height: (geometry.tips + 1) * SPREAD_ROW_EM * room.em,
});

export const canSpread = (shape: Shape, room: Room) =>
  shape.layout.elbows &&
  shape.geometry.tips > MOST_TIPS_FULLY_LABELLED &&
  shape.geometry.tips <= MOST_TIPS_IN_DETAIL &&
  spread(shape, room).height > room.height;

export const isOutOfScale = ({ layout, geometry }: Shape) =>
  Boolean(layout.isStretched && geometry.lengths.some(Boolean) && !geometry.shapeOnly);

export const overflows = ({ view }: Arrangement, { width, height }: Room) =>
  view.room.width > width || view.room.height > height;

function counts(shape: Shape, shows: (node: number) => boolean): Record<Kind, number> {
  const { tips, names } = shape.geometry;
  const notes = shape.spec.notes.filter(({ node }) => shows(node));
  const boxed = new Set(notes.filter(({ onBranch }) => !onBranch).map(({ node }) => node));
  const isNamed = (node: number) => node >= tips && names[node] && !boxed.has(node) && shows(node);
  return {
    tip: shape.allTips.filter(shows).length,
    name: shape.nodes.filter(isNamed).length,
    number: shape.numbered.filter(shows).length,
    box: boxed.size,
    badge: notes.length - boxed.size,
  };
}
