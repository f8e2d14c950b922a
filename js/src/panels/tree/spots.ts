/** Where a label may stand so that it plainly belongs to its own branch or node, best first. */
import {
  along,
  type Box,
  between,
  boxBeside,
  centre,
  crosses,
  distanceTo,
  type Line,
  meet,
  nearestIn,
  type Spot,
} from "../labels";
import type { Point } from "../plot";
import { penWidth } from "./shape";
import type { Tag } from "./tags";
import type { Viewport } from "./viewport";

const TURNS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map((turn) => (turn * Math.PI) / 6);
const SHARES = [0.5, 0.35, 0.65, 0.2, 0.8];
const ACROSS_A_BOX = [0.5, 0.25, 0.75, 0.03, 0.97];
const ACROSS_A_LONG_BOX = [0.03, 0.25, 0.5, 0.97];
const LEADERS_EM = [0.8, 1.4, 2.2];
const CLOSE_ROWS_EM = 1.75;
const UP = -Math.PI / 2;
/** How many times nearer its own branch a number must be. Under a line it is less expected. */
const [NEARER, NEARER_IF_UNDER] = [1.2, 2];

interface Segment {
  /** The branch that it is part of. */
  node: number;
  line: Line;
  /** Whether it is the upright part of an elbow. */
  isRiser?: boolean;
}

export class Spots {
  #segments: Segment[] = [];
  #dots: Segment[] = [];
  /** From the middle of a line to what only just clears it. */
  #margin: number;
  #known = { near: new Map<Tag, Spot[]>(), far: new Map<Tag, Spot[]>() };

  /** They keep off the finished tree, so that no label has to move as it grows. */
  constructor(private view: Viewport) {
    const { shape, whole } = view;
    const { tips, parents, names } = shape.geometry;
    this.#margin = penWidth(tips, view.room.em) / 2 + 0.5;
    if (view.isCrowded) return;
    parents.forEach((parent, node) => {
      const corners = (parent < 0 ? [shape.at(node)] : shape.branch(node)).map(view.pixel);
      if (names[node]) this.#dots.push({ node, line: [corners[0], corners[0]] });
      for (let at = 1; at < corners.length; at++) {
        const line: Line = [corners[at - 1], corners[at]];
        if (crosses(whole, line)) this.#segments.push({ node, line, isRiser: at === 2 });
      }
    });
    this.#dots = this.#dots.filter(({ line }) => crosses(whole, line));
  }

  /** Right by what it labels. */
  near = (tag: Tag): Spot[] =>
    this.#remembered("near", tag, () => this.#beside(tag).filter((s) => this.#isPlain(tag, s)));

  /** Those, and then spots at the end of a leader. */
  anywhere = (tag: Tag): Spot[] =>
    this.#remembered("far", tag, () => [
      ...this.near(tag),
      ...this.#away(tag).filter((spot) => this.#isPlain(tag, spot)),
    ]);

  /** Whatever lines are in the way, for what a large tree cannot do without. */
  regardless = (tag: Tag): Spot[] =>
    [...this.#beside(tag), ...this.#away(tag)]
      .filter(({ box }) => this.view.holds(box))
      .map((spot) => ({ ...spot, covers: true }));

  #remembered(reach: "near" | "far", tag: Tag, find: () => Spot[]): Spot[] {
    const spots = this.#known[reach].get(tag) ?? find();
    this.#known[reach].set(tag, spots);
    return spots;
  }

  /** The part of a branch that shows its length, from the node towards its parent. */
  #stem(node: number): Line {
    const [from, to] = this.view.shape.branch(node);
    return [this.view.pixel(from), this.view.pixel(to)];
  }

  #beside(tag: Tag): Spot[] {
    const { view } = this;
    const { shape } = view;
    const { elbows } = shape.layout;
    const [at, size] = [view.pixel(shape.at(tag.node)), view.sizeOf(tag)];
    const round = (angle: number, gap: number, turns = TURNS) =>
      turns.map((turn) => standing(at, boxBeside(at, angle + turn, gap, size)));
    switch (tag.kind) {
      case "tip":
        return round(shape.outward(tag.node), view.tipGap, elbows && !view.isCrowded ? [0] : TURNS);
      case "name": {
        const angle = elbows ? 0 : shape.outward(tag.node) + Math.PI / 2;
        return [3 * this.#margin, (elbows ? 0.5 : 0.7) * size[1]].flatMap((gap) =>
          round(angle, gap),
        );
      }
      case "box":
        // A tip's box ends at the tip, so that the name after it never has to move.
        if (tag.node < shape.geometry.tips)
          return [over([at[0] + 0.6 * view.tipGap, at[1]], size, 1)];
        if (tag.note?.pie)
          return [0.5, 0.3, 0.1].map((share) => over(at, size, (share * size[1]) / size[0]));
        return [0.5, 0.25, 0.75].flatMap((down) =>
          (size[0] > 6 * size[1] ? ACROSS_A_LONG_BOX : ACROSS_A_BOX).map((across) =>
            over(at, size, across, down),
          ),
        );
      case "badge":
        return this.#onLine(this.#stem(tag.node), size);
      case "number":
        return this.#byLine(this.#stem(tag.node), size, view.typeOf(tag));
    }
  }

  #onLine(stem: Line, size: Point): Spot[] {
    const points = SHARES.map((share) => along(stem, share));
    if (!this.view.shape.layout.elbows) return points.map((point) => over(point, size));
    // On a short branch it may overhang the corner, or rest on the line from one side.
    return [0.5, 0.9, 0.1].flatMap((down) => [
      ...points.map((point) => over(point, size, 0.5, down)),
      ...[0.75, 0.95].flatMap((across) =>
        [...points, stem[1]].map((point) => over(point, size, across, down)),
      ),
    ]);
  }

  #byLine(stem: Line, size: Point, type: number): Spot[] {
    const { view } = this;
    const { elbows } = view.shape.layout;
    const [[width, height], length] = [size, between(...stem)];
    const points = SHARES.map((share) => along(stem, share));
    const aside = (side: number, places: Point[]) => {
      const [cos, sin] = [Math.cos(side), Math.sin(side)];
      const gap = this.#margin + (elbows ? 0.08 : 0.2) * type;
      const out = gap + (Math.abs(cos) * width + Math.abs(sin) * height) / 2;
      return places.map(([x, y]) =>
        standing([x, y], over([x + cos * out, y + sin * out], size).box),
      );
    };
    // Ending just short of the node, it leaves room for a name at the fork, or overhangs the corner.
    const byNode =
      length > 0.3 * width ? [along(stem, (width / 2 + 2.5 * this.#margin) / length)] : [];
    const inLine =
      length > width + 0.6 * type ? [points[0], ...byNode].map((point) => over(point, size)) : [];
    if (!elbows) {
      const across = Math.atan2(stem[1][1] - stem[0][1], stem[1][0] - stem[0][0]) + Math.PI / 2;
      const upper = Math.sin(across) < 0 ? across : across + Math.PI;
      return [...aside(upper, points), ...aside(upper + Math.PI, points), ...inLine];
    }
    const [above, under] = [UP, -UP].map((side) => aside(side, [...points, ...byNode]));
    // Between close rows, a number is more plainly its line's if it stands in the line.
    const isClose = view.row < CLOSE_ROWS_EM * type;
    return isClose ? [...inLine, ...above, ...under] : [...above, ...inLine, ...under];
  }

  #away(tag: Tag): Spot[] {
    const { view } = this;
    const { shape } = view;
    const { elbows } = shape.layout;
    if (elbows && tag.node < shape.geometry.tips && !isOnBranch(tag)) return [];
    const [size, type] = [view.sizeOf(tag), view.typeOf(tag)];
    const stem = isOnBranch(tag) ? this.#stem(tag.node) : undefined;
    const from = stem ? along(stem, 0.5) : view.pixel(shape.at(tag.node));
    const outward = shape.outward(tag.node);
    // A leader must not pass for more of the branch.
    const turns = stem ? TURNS.filter((turn) => Math.abs(Math.sin(turn)) > 0.4) : TURNS;
    const angles = turns.map((turn) => outward + turn);
    if (stem) angles.sort((a, b) => Math.sin(a) - Math.sin(b));
    return LEADERS_EM.flatMap((length) =>
      angles.map((angle): Spot => {
        const box = boxBeside(from, angle, (stem ? length : length + 0.5) * type, size);
        const anchor = nearestIn(box, from);
        return { box, anchor, leader: [from, anchor] };
      }),
    );
  }

  #isPlain(tag: Tag, { box, leader, covers }: Spot): boolean {
    const { view } = this;
    if (!view.holds(box)) return false;
    const { tips, parents } = view.shape.geometry;
    const onBranch = isOnBranch(tag);
    const isOwn = (node: number) => node === tag.node || (!onBranch && parents[node] === tag.node);
    // An inner node's box hides no corner, so that it is still seen who joins whom.
    const isAtFork = tag.kind === "box" && tag.node >= tips && view.shape.layout.elbows;
    const mayHide = ({ node, isRiser }: Segment) =>
      covers && isOwn(node) && !(isAtFork && isRiser === (node === tag.node));
    for (const segment of this.#segments) {
      if (crosses(box, segment.line, this.#margin) && !mayHide(segment)) return false;
    }
    for (const { node, line } of this.#dots) {
      if (crosses(box, line, 2 * this.#margin) && !(tag.note && node === tag.node)) return false;
    }
    if (leader) {
      return !this.#segments.some(({ node, line }) => !isOwn(node) && meet(leader, line, 2.5));
    }
    if (covers) return true;
    if (onBranch) return this.#isNearestOwnBranch(tag.node, box);
    if (tag.kind === "tip" && view.shape.layout.elbows) return true;
    const away = (point: Point) => between(point, nearestIn(box, point));
    const own = away(view.pixel(view.shape.at(tag.node)));
    return this.#dots.every(({ node, line }) => node === tag.node || away(line[0]) > NEARER * own);
  }

  #isNearestOwnBranch(own: number, box: Box): boolean {
    const [middle, stem] = [centre(box), this.#stem(own)];
    if (!crosses(box, stem, this.#margin + 0.3 * box.height)) return false;
    const isUnder = this.view.shape.layout.elbows && middle[1] > stem[0][1];
    const reach = distanceTo(stem, middle) * (isUnder ? NEARER_IF_UNDER : NEARER);
    return this.#segments.every(
      ({ node, line }) => node === own || distanceTo(line, middle) > reach,
    );
  }
}

const isOnBranch = ({ kind }: Tag) => kind === "number" || kind === "badge";

/** Opaque, with the point so far across it and so far down. */
const over = ([x, y]: Point, [width, height]: Point, across = 0.5, down = 0.5): Spot => ({
  box: { left: x - across * width, top: y - down * height, width, height },
  anchor: [x, y],
  covers: true,
});

const standing = (by: Point, box: Box): Spot => ({ box, anchor: nearestIn(box, by) });
