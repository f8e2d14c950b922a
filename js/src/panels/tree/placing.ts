/** Giving the tags of one step their spots. */
import { crosses, LabelPlacer, type Line, type Spot, shrunk } from "../labels";
import { MOST_TIPS_FULLY_LABELLED, type Shape } from "./shape";
import { Spots } from "./spots";
import type { Tag } from "./tags";
import type { Viewport } from "./viewport";

export type Placed = Map<Tag, Spot>;

const MOST_ASKED_TO_MOVE = 2;
const MOST_NAMED_IN_A_CROWD = 12;
const MOST_TIPS_WITH_ALL_LENGTHS = 25;
const ROOMY_ROW_EM = 1.25;
const MOST_FRESH_IN_A_CROWD = 2;

/** Every tag of a small tree, or nothing. Those that have spots `reserved` start there. */
export function placeAll(
  tags: Tag[],
  view: Viewport,
  spots: Spots,
  reserved = new Map<string, Spot>(),
  mostLeaders = tags.length,
): LabelPlacer<Tag> | undefined {
  const placer = new LabelPlacer<Tag>();
  for (const tag of tags) {
    const spot = reserved.get(tag.id);
    if (spot) placer.placed.set(tag, shrunk(spot, view.sizeOf(tag)));
  }
  // A tip's name that has its spot keeps it.
  const among = (spotsOf: (tag: Tag) => Spot[]) => (tag: Tag) =>
    tag.kind === "tip" && reserved.size ? [] : spotsOf(tag);
  const open = tags.filter((tag) => !placer.placed.has(tag));
  // Most ways of drawing are hopeless, and that is quick to see.
  let hopeless = 0;
  if (open.some((tag) => spots.near(tag).length === 0 && ++hopeless > mostLeaders))
    return undefined;
  const away: Tag[] = [];
  for (const tag of open) {
    if (placer.place(tag, among(spots.near), MOST_ASKED_TO_MOVE)) continue;
    if (away.push(tag) > mostLeaders || spots.anywhere(tag).length === 0) return undefined;
  }
  if (!away.every((tag) => placer.place(tag, among(spots.anywhere), MOST_ASKED_TO_MOVE)))
    return undefined;
  const leaders = [...placer.placed.values()].filter(({ leader }) => leader);
  return leaders.length <= mostLeaders ? placer : undefined;
}

/** The star's dashes are elsewhere at each step. A label steps off them, or else hides them. */
export function dodgeSpokes(placer: LabelPlacer<Tag>, shape: Shape, view: Viewport, spots: Spots) {
  const paths = [...shape.spokes.map((node) => shape.spoke(node)), ...shape.spine()];
  const spokes = paths.map((path) => path.map(view.pixel) as Line);
  const isClear = ({ box }: Spot) => !spokes.some((spoke) => crosses(box, spoke, 1));
  for (const [tag, spot] of placer.placed) {
    if (isClear(spot)) continue;
    if (tag.kind !== "tip" && placer.place(tag, () => spots.near(tag).filter(isClear))) continue;
    placer.placed.set(tag, { ...spot, covers: true });
  }
}

/** As many tags as find room, beginning with those that the step is about. It tries harder if the
 * user has gone looking for them. */
export function placeSome(
  given: Tag[],
  shape: Shape,
  view: Viewport,
  marks: Record<number, string>,
  isSought: boolean,
) {
  const { spec, geometry } = shape;
  const counts: Record<string, number> = {};
  for (const mark of Object.values(marks)) counts[mark] = (counts[mark] ?? 0) + 1;
  const isUrgent = ({ kind, node }: Tag) => {
    if (kind === "number")
      return spec.fresh.length <= MOST_FRESH_IN_A_CROWD && spec.fresh.includes(node);
    if (kind === "badge") return true;
    if (kind === "tip" && !view.isCrowded && !view.isThinned) return true;
    // Naming every tip of a large marked clade would only bury a crowded tree.
    return kind !== "box" && counts[marks[node]] <= MOST_NAMED_IN_A_CROWD;
  };
  // From the top down, so that of names too close together every other one is written.
  const row = ({ kind, node }: Tag) => (kind === "tip" ? shape.at(node)[1] : geometry.tips);
  const tags = view.isThinned ? given.toSorted((a, b) => row(a) - row(b)) : given;
  const [placer, spots] = [new LabelPlacer<Tag>(), new Spots(view)];
  for (const tag of tags.filter(isUrgent)) {
    const isPlain =
      !view.isCrowded && (placer.place(tag, spots.near) || placer.place(tag, spots.anywhere));
    if (!isPlain) placer.place(tag, spots.regardless);
  }
  if (view.isCrowded) return placer;
  // Lengths, and the names that the working gave to nodes, would clutter a large tree.
  const hasRoomyRows = !shape.layout.elbows || view.row >= ROOMY_ROW_EM * view.room.em;
  const isRoomy = isSought || (view.tipsInView <= MOST_TIPS_WITH_ALL_LENGTHS && hasRoomyRows);
  const isWanted = ({ kind }: Tag) =>
    kind === "number" ? spec.numbersMatter : kind !== "name" || spec.loose.length === 0;
  const insists = isSought && view.tipsInView <= MOST_TIPS_FULLY_LABELLED;
  for (const tag of tags.filter(
    (each) => !placer.placed.has(each) && (isRoomy || isWanted(each)),
  )) {
    if (placer.place(tag, spots.near)) continue;
    if ((isSought || isWanted(tag)) && placer.place(tag, spots.anywhere)) continue;
    if (insists) placer.place(tag, spots.regardless, 1);
  }
  if (geometry.tips <= MOST_TIPS_WITH_ALL_LENGTHS) dodgeSpokes(placer, shape, view, spots);
  return placer;
}
