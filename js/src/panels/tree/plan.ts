/** Finding a way to draw a small tree on which every label has room, at every step.
 *
 * Room is reserved for all that the steps will write, so that nothing has to move. Ways of drawing
 * are tried from the best to the worst, and the last of them are larger than the panel. */
import type { Scene } from "../../scene";
import type { Spot } from "../labels";
import { dodgeSpokes, type Placed, placeAll } from "./placing";
import { type Geometry, Shape, type TreeSpec } from "./shape";
import { Spots } from "./spots";
import { stretched, tidiedRows } from "./stretch";
import { type Tag, tagsOf, tagsToCome, widened } from "./tags";
import { type Room, SCROLL_BAR_PX, type Style, Viewport } from "./viewport";

const STEPS_FORESEEN = 130;
const BUSIEST_STEPS_TRIED = 6;
/** With more leaders than this, a tree is easier to read if it is not to scale. */
const [FEW_LEADERS, MORE_LEADERS] = [3, 6];
const GROWTHS = [1.2, 1.45, 1.75, 2.2, 3, 4.5, 8];
const NARROW_EM = 28;
const NARROW_GROWTHS = GROWTHS.slice(0, 4);
const NARROW_SHARES = [1, 0.75, 0.55];

interface Plan {
  view: Viewport;
  spots: Spots;
  reserved: Map<string, Spot>;
}

/** Pies sit right on their nodes, and so have a plan of their own. */
const hasPies = ({ notes }: TreeSpec) => notes.some(({ pie }) => pie);

const planners = new WeakMap<Geometry, Map<string, Planner>>();

export class Planner {
  /** The largest that each tag gets. Badges come and go, and take what room is left. */
  #largest = new Map<string, Tag>();
  #badged: Tag[][] = [];
  /** By layout, the last room asked for. */
  #plans = new Map<string, { room: string; plan?: Plan }>();

  static of(shape: Shape, scene: Scene): Planner {
    const known = planners.get(shape.geometry) ?? new Map<string, Planner>();
    const key = `${scene.lesson.revision} ${scene.fractions} ${hasPies(shape.spec)}`;
    const planner = known.get(key) ?? new Planner(shape, scene);
    planners.set(shape.geometry, known.set(key, planner));
    return planner;
  }

  constructor(shape: Shape, scene: Scene) {
    const seen = new Set<TreeSpec>();
    const end = Math.min(scene.lesson.length, scene.position + STEPS_FORESEEN);
    for (let position = Math.max(0, scene.position - STEPS_FORESEEN); position < end; position++) {
      const then = scene.at(position);
      for (const spec of then?.frame.panels.map((name) => then.part<TreeSpec>(name)) ?? []) {
        if (!then || spec.geometry !== shape.spec.geometry || seen.has(spec)) continue;
        seen.add(spec);
        if (hasPies(spec) !== hasPies(shape.spec)) continue;
        const tags = tagsOf(new Shape(spec, shape.geometry, shape.layout), then);
        this.#expect(tags);
        if (tags.some(isBadge)) this.#badged.push(tags);
      }
    }
    const busiest = this.#badged.sort((a, b) => b.length - a.length);
    this.#badged = busiest.slice(0, BUSIEST_STEPS_TRIED);
  }

  /** Nothing, if there is no way within many times the room. */
  place(shape: Shape, scene: Scene, room: Room): { view: Viewport; placed: Placed } | undefined {
    const tags = tagsOf(shape, scene);
    this.#expect([...tags, ...tagsToCome(shape, scene)]);
    const [layout, size] = [String(shape.layout.elbows), JSON.stringify(room)];
    const last = this.#plans.get(layout);
    const placeBy = (plan?: Plan) => plan && placeAll(tags, plan.view, plan.spots, plan.reserved);
    let plan = last?.room === size ? last.plan : this.#plan(shape, scene, room, tags);
    let placer = placeBy(plan);
    if (plan && !placer) {
      this.#badged.push(tags);
      plan = this.#plan(shape, scene, room, tags);
      placer = placeBy(plan);
    }
    this.#plans.set(layout, { room: size, plan });
    if (!plan || !placer) return undefined;
    const { view, spots } = plan;
    dodgeSpokes(placer, new Shape(shape.spec, shape.geometry, view.shape.layout), view, spots);
    return { view, placed: placer.placed };
  }

  #expect(tags: Tag[]) {
    for (const tag of tags) {
      const before = this.#largest.get(tag.id);
      const now = widened(before ?? tag, tag);
      if (before && `${before.scale} ${before.sizes}` === `${now.scale} ${now.sizes}`) continue;
      this.#largest.set(tag.id, now);
      if (!isBadge(tag)) this.#plans.clear();
    }
  }

  #plan(shape: Shape, scene: Scene, room: Room, now: Tag[]): Plan | undefined {
    const all = [...this.#largest.values()];
    const isInBox = ({ kind, node }: Tag) => kind === "name" && this.#largest.has(`box ${node}`);
    const tags = all
      .filter((tag) => !isBadge(tag) && !isInBox(tag))
      .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind) || a.node - b.node);
    for (const [view, mostLeaders] of ways(shape, scene, room, all)) {
      if (!view?.isLegible) continue;
      const spots = new Spots(view);
      const placer = placeAll(tags, view, spots, undefined, mostLeaders);
      if (!placer) continue;
      const reserved = new Map([...placer.placed].map(([{ id }, spot]) => [id, spot]));
      const holds = (step: Tag[]) => placeAll(step, view, spots, reserved, mostLeaders);
      if ([now, ...this.#badged].every(holds)) return { view, spots, reserved };
    }
    return undefined;
  }
}

const ORDER = ["tip", "box", "name", "number"];

const isBadge = ({ kind }: Tag) => kind === "badge";

/** Each with how many leaders it may have. */
function* ways(
  shape: Shape,
  scene: Scene,
  room: Room,
  tags: Tag[],
): Generator<[Viewport | undefined, number]> {
  const { spec, geometry, layout } = shape;
  const hasBoxes = tags.some(({ kind }) => kind === "box");
  const isTall = tags.some(({ sizes }) => sizes[0][1] > sizes[1][1]);
  const tidied = layout.elbows ? [new Shape(spec, geometry, tidiedRows(shape))] : [];
  const views = (style: Style, shapes: Shape[], within = room) =>
    (isTall ? [style, { ...style, isFlat: true }] : [style]).flatMap((form) =>
      shapes.map((each) => new Viewport(each, scene.names, within, form)),
    );
  const few = geometry.heightAxis ? MORE_LEADERS : FEW_LEADERS;
  const [large, modest] = [1, 0.85].map((shrink) => views({ shrink }, [shape]));
  for (const view of large) yield [view, 0];
  for (const view of modest) yield [view, geometry.shapeOnly ? 0 : few];
  for (const view of geometry.heightAxis ? views({ shrink: 0.7 }, [shape, ...tidied]) : []) {
    yield [view, MORE_LEADERS];
  }
  // In the round, a leader has open space to go to, and a label need not lie along its branch.
  for (const view of layout.elbows ? [] : views({ shrink: 0.85, inner: 0.8 }, [shape])) {
    yield [view, MORE_LEADERS];
    yield [stretched(view, tags, 0.4), MORE_LEADERS];
  }
  for (const view of modest) yield [stretched(view, tags), hasBoxes ? 0 : FEW_LEADERS];

  const small = [{ shrink: 0.6 }, { shrink: 0.6, wraps: true }];
  for (const style of small) {
    for (const view of views(style, [shape, ...tidied])) yield [stretched(view, tags), FEW_LEADERS];
  }
  const { width, height } = room;
  const taller = (times: number) => ({
    ...room,
    width: width - SCROLL_BAR_PX,
    height: times * height,
  });
  const inSmallType = (within: Room) =>
    small.map(
      (style) => new Viewport(tidied[0] ?? shape, scene.names, within, { ...style, isFlat: true }),
    );
  const rooms = GROWTHS.flatMap((times) => [
    taller(times),
    { ...room, width: times * width, height: height - SCROLL_BAR_PX },
    { ...room, width: times * width, height: times * height },
  ]);
  // Growing sideways would take the names out of sight.
  if (layout.elbows && width < NARROW_EM * room.em) {
    for (const share of NARROW_SHARES) {
      for (const view of [room, ...NARROW_GROWTHS.map(taller)].flatMap(inSmallType)) {
        yield [stretched(view, tags, share), tags.length];
      }
    }
  }
  for (const within of [room, ...rooms]) {
    for (const view of inSmallType(within)) {
      const share = layout.elbows ? 1 : within.width / width;
      yield [stretched(view, tags, share), tags.length];
    }
  }
}
