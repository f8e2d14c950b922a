/** Scaling a tree so that it and its tips' labels fill a panel. */
import type { ShownName } from "../../frame";
import { type Names, textOf } from "../../shown-names";
import { type Box, boxBeside, textWidth } from "../labels";
import type { Point, Ranges } from "../plot";
import { NOTE_BORDERS_PX } from "./notes";
import { MOST_TIPS_FULLY_LABELLED, Shape, type TreeLayout } from "./shape";
import type { Tag } from "./tags";

/** What a panel has to offer. Sizes are in pixels. */
export interface Room {
  width: number;
  height: number;
  em: number;
  font: string;
  smallestType: number;
}

/** Ways to save room. */
export interface Style {
  shrink: number;
  /** How much further to shrink what is not a tip's name. */
  inner?: number;
  /** Whether long names go on two lines. */
  wraps?: boolean;
  /** Whether a note's headings go before its cells, and not above them. */
  isFlat?: boolean;
}

const MOST_LABELS_UNROOTED = 60;
/** Only a label that is a whole sentence is cut on a small tree. */
const LONGEST_NAME = 80;
const LONGEST_ON_ONE_LINE = 11;
/** In a narrow panel, large labels would leave an unrooted tree little room between them. */
const FEWEST_EMS_ACROSS = 30;
const ZOOMED_TYPE_EM = 0.85;
const [TALLEST_ROW_EM, TALLEST_FOR_STACKS_EM] = [4, 7];
const SMALLEST_FIGURES_PX = 10;
export const SCROLL_BAR_PX = 16;
const AXIS_EM = 2.7;

/** Every step of a run has the same tree to fit, and a large one takes most of a frame. */
const lastFits = new WeakMap<TreeLayout, { room: string; ranges: Ranges; names: ShownName[] }>();

// A large tree has more nodes than a call can take arguments.
const largest = (values: number[]) => values.reduce((a, b) => Math.max(a, b));
const smallest = (values: number[]) => values.reduce((a, b) => Math.min(a, b));

export class Viewport {
  #shownNames?: ShownName[];
  readonly width: number;
  /** Above the axis, if there is one. */
  readonly height: number;
  readonly whole: Box;
  readonly hasAxis: boolean;
  readonly ranges: Ranges;
  /** The size of tips' labels. */
  readonly type: number;
  readonly tipGap: number;
  /** From one row of tips to the next. */
  readonly row: number;
  readonly tipsInView: number;
  /** Whether rows are so close that not every tip's label will find room. */
  readonly isThinned: boolean;
  /** Whether so many tips are in view that labels could not be matched with them. */
  readonly isCrowded: boolean;

  constructor(
    readonly shape: Shape,
    private names: Names,
    readonly room: Room,
    readonly style: Style = { shrink: 1 },
    zoom?: Ranges,
    shownNames?: ShownName[],
  ) {
    const { tips, heightAxis } = shape.geometry;
    const { elbows, isStretched } = shape.layout;
    const { width, em, smallestType } = room;
    this.#shownNames = shownNames;
    this.hasAxis = Boolean(heightAxis) && !isStretched;
    const height = room.height - (this.hasAxis ? AXIS_EM * em : 0);
    [this.width, this.height, this.whole] = [width, height, { left: 0, top: 0, width, height }];
    const rows = zoom ? zoom.y[1] - zoom.y[0] : tips;
    const roomy = elbows
      ? Math.min((zoom ? ZOOMED_TYPE_EM : 1.1) * em, (height - 2 * em) / rows)
      : Math.min(em * Math.min(1.25, (10 / tips) ** 0.3), Math.max(em, width / FEWEST_EMS_ACROSS));
    this.type = Math.max(smallestType, style.shrink * roomy);
    this.tipGap = 0.45 * (elbows ? Math.max(em, this.type) : this.type);
    this.ranges = !zoom ? this.#fit() : elbows ? zoom : this.#undistorted(zoom);
    this.tipsInView = zoom ? shape.allTips.filter(this.shows).length : tips;
    this.row = height / (this.ranges.y[1] - this.ranges.y[0]);
    this.isThinned = elbows && this.row < this.type;
    this.isCrowded = elbows ? this.row < 0.6 * this.type : this.tipsInView > MOST_LABELS_UNROOTED;
  }

  /** Pixels to a unit of length. */
  get scale(): number {
    const [left, right] = this.ranges.x;
    return (this.shape.geometry.heightAxis ? -this.width : this.width) / (right - left);
  }

  /** Whether there is any room for the tree beside its tips' labels. */
  get isLegible(): boolean {
    return this.scale > 0 && !this.isThinned;
  }

  /** The same tree, laid out otherwise. */
  of(layout: TreeLayout): Viewport {
    const shape = new Shape(this.shape.spec, this.shape.geometry, layout);
    return new Viewport(shape, this.names, this.room, this.style, undefined, this.#shownNames);
  }

  shows = (node: number): boolean => {
    const [x, y] = this.pixel(this.shape.at(node));
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  };

  holds({ left, top, width, height }: Box): boolean {
    return left >= 1 && top >= 1 && left + width <= this.width && top + height <= this.height;
  }

  pixel = ([x, y]: Point): Point => {
    const { x: across, y: down } = this.ranges;
    return [
      (this.width * (x - across[0])) / (across[1] - across[0]),
      (this.height * (y - down[0])) / (down[1] - down[0]),
    ];
  };

  /** The inverse of `pixel`. */
  point = ([x, y]: Point): Point => {
    const { x: across, y: down } = this.ranges;
    return [
      across[0] + (x / this.width) * (across[1] - across[0]),
      down[0] + (y / this.height) * (down[1] - down[0]),
    ];
  };

  name(tip: number): ShownName {
    return this.#allNames()[tip];
  }

  typeOf({ kind, scale }: Tag): number {
    if (kind === "tip") return this.type;
    return Math.max(
      this.room.smallestType,
      SMALLEST_FIGURES_PX,
      scale * (this.style.inner ?? 1) * this.type,
    );
  }

  sizeOf(tag: Tag): Point {
    if (tag.kind === "tip") return this.#tipSize(tag.node);
    const [width, height] = tag.sizes[this.style.isFlat ? 1 : 0];
    const [type, borders] = [this.typeOf(tag), tag.note ? NOTE_BORDERS_PX : 0];
    return [width * type + borders, height * type + borders];
  }

  /** Round heights to mark on an axis, leaving out the room for labels below zero. */
  heightTicks(): { tickvals: number[] } {
    const [high, low] = this.ranges.x;
    const ticks = Math.min(6, (this.scale * (high - Math.max(low, 0))) / (4 * this.room.em));
    const rough = (high - Math.max(low, 0)) / ticks;
    const power = 10 ** Math.floor(Math.log10(rough));
    const spacing = ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10) * power;
    const first = Math.ceil(Math.max(low, 0) / spacing);
    return { tickvals: Array.from({ length: 7 }, (_, tick) => (first + tick) * spacing) };
  }

  /** Whole on a small tree. On a large one they may take about half of the width. */
  #allNames(): ShownName[] {
    if (this.#shownNames) return this.#shownNames;
    const { tips, names } = this.shape.geometry;
    const type = Math.max(this.type, ZOOMED_TYPE_EM * this.room.em);
    const room = Math.floor(this.width / type / (this.shape.layout.elbows ? 1 : 2));
    const most = tips <= MOST_TIPS_FULLY_LABELLED ? LONGEST_NAME : Math.max(8, room);
    const fitted = this.names.fitted(names.slice(0, tips), most);
    this.#shownNames = this.style.wraps ? onTwoLines(fitted) : fitted;
    return this.#shownNames;
  }

  #tipSize(tip: number): Point {
    const lines = textOf(this.name(tip)).split("\n");
    const width = largest(lines.map((line) => textWidth(line, this.room.font)));
    return [(width + 0.2) * this.type, lines.length * this.type];
  }

  /** Widened to the panel's shape, so that the scale bar holds in every direction. */
  #undistorted({ x, y }: Ranges): Ranges {
    const unit = Math.max((x[1] - x[0]) / this.width, (y[1] - y[0]) / this.height);
    const about = ([from, to]: Point, side: number): Point => [
      (from + to - unit * side) / 2,
      (from + to + unit * side) / 2,
    ];
    return { x: about(x, this.width), y: about(y, this.height) };
  }

  #fit(): Ranges {
    const { layout, geometry } = this.shape;
    const fitted = () => (layout.elbows ? this.#fitRows() : this.#fitEvenly());
    if (geometry.tips <= MOST_TIPS_FULLY_LABELLED) return fitted();
    const room = JSON.stringify(this.room);
    let fit = lastFits.get(layout);
    if (fit?.room !== room) fit = { room, ranges: fitted(), names: this.#allNames() };
    lastFits.set(layout, fit);
    this.#shownNames = fit.names;
    return fit.ranges;
  }

  #fitRows(): Ranges {
    const { width, height, type, shape } = this;
    const { em } = this.room;
    const { x, reach = 0 } = shape.layout;
    const { tips, heightAxis } = shape.geometry;
    const far = largest(x) || 1;
    const isSmall = tips <= MOST_TIPS_FULLY_LABELLED;
    // Names grow as a large tree's rows are zoomed apart.
    const growth = isSmall ? 1 : Math.max(1, (ZOOMED_TYPE_EM * em) / type);
    const labels = shape.allTips.map((tip) => growth * this.#tipSize(tip)[0]);
    const scale = smallest(
      labels.map(
        (label, tip) =>
          (width - em - this.tipGap - label - 2) /
          (heightAxis ? far : Math.max(x[tip], reach) || far / 100),
      ),
    );
    // A small tree has room for a number above its first row and below its last.
    const margins = (isSmall ? 2.3 : 1.3) * type;
    const tallest = shape.layout.hasTallRows ? TALLEST_FOR_STACKS_EM : TALLEST_ROW_EM;
    const row = Math.min((height - margins) / Math.max(tips - 1, 1), tallest * em);
    const top = (height - row * (tips - 1)) / 2;
    const across: Point = [-em / scale, (width - em) / scale];
    return {
      x: heightAxis ? [far - across[0], far - across[1]] : across,
      y: [-top / row, (height - top) / row],
    };
  }

  /** The same scale in both directions, found by bisection since labels do not scale. */
  #fitEvenly(): Ranges {
    const { width, height, shape } = this;
    const margin = 0.6 * this.room.em;
    const labels = shape.layout.x.map((_, node) => {
      const size: Point = node < shape.geometry.tips ? this.#tipSize(node) : [0, 0];
      const box = boxBeside([0, 0], shape.outward(node), this.tipGap, size);
      return { at: shape.at(node), start: [box.left, box.top], size };
    });
    const extent = (scale: number, axis: number): Point => {
      let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
      for (const { at, start, size } of labels) {
        low = Math.min(low, at[axis] * scale + Math.min(0, start[axis]));
        high = Math.max(high, at[axis] * scale + Math.max(0, start[axis] + size[axis]));
      }
      return [low - margin, high + margin];
    };
    const room = [width, height];
    const reach = largest(labels.map(({ at }) => Math.hypot(...at))) || 1;
    let [fits, tooLarge] = [margin / reach, (2 * Math.hypot(width, height)) / reach];
    for (let halvings = 0; halvings < 12; halvings++) {
      const scale = (fits + tooLarge) / 2;
      const spans = [0, 1].map((axis) => extent(scale, axis));
      if (spans.every(([low, high], axis) => high - low <= room[axis])) fits = scale;
      else tooLarge = scale;
    }
    const [x, y] = room.map((side, axis): Point => {
      const [low, high] = extent(fits, axis);
      const start = (low + high - side) / 2;
      return [start / fits, (start + side) / fits];
    });
    return { x, y };
  }
}

/** The longer names, broken at the gap nearest their middle. */
function onTwoLines(names: ShownName[]): ShownName[] {
  const most = Math.max(
    LONGEST_ON_ONE_LINE,
    0.6 * largest(names.map((name) => textOf(name).length)),
  );
  return names.map(([species, rest]) => {
    const text = species + rest;
    if (text.length <= most) return [species, rest];
    const off = (at: number) => Math.abs(at - text.length / 2);
    const gaps = [...text.matchAll(/(?<=[ _/|-])./gu)].map(({ index }) => index);
    const [at] = gaps.sort((a, b) => off(a) - off(b));
    if (!at) return [species, rest];
    const broken = (part: string, place: number) =>
      `${part.slice(0, place).trimEnd()}\n${part.slice(place)}`;
    return at < species.length
      ? [broken(species, at), rest]
      : [species, broken(rest, at - species.length)];
  });
}
