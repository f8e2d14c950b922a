/** Where a map's samples fall on the screen, at one scale in both directions. */
import type { Point, Ranges } from "../plot";
import type { Cloud } from "./spec";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const MOST_WITH_ROOM_FOR_NAMES = 25;
const WIDEST_FAN = 3;

export class MapView {
  readonly ranges: Ranges;
  /** The width of a sample's mark. */
  readonly dot: number;
  readonly pixels: Point[];
  readonly hasTwins: boolean;

  constructor(
    cloud: Cloud,
    readonly width: number,
    readonly height: number,
    readonly em: number,
    zoom?: Ranges,
  ) {
    const count = cloud.names.length;
    this.dot = Math.max(3.5, Math.min(0.9 * em, Math.sqrt(width * height) / (9.5 * count ** 0.3)));
    const low = zoom ? [zoom.x[0], zoom.y[1]] : cloud.low;
    const high = zoom ? [zoom.x[1], zoom.y[0]] : cloud.high;
    const margin = zoom ? 0 : (count > MOST_WITH_ROOM_FOR_NAMES ? 1.8 : 3.4) * em;
    const unit =
      Math.max(
        (high[0] - low[0]) / Math.max(width - margin, 1),
        (high[1] - low[1]) / Math.max(height - margin, 1),
      ) || 1;
    const [x, y] = [0, 1].map((axis) => (low[axis] + high[axis]) / 2);
    this.ranges = {
      x: [x - (unit * width) / 2, x + (unit * width) / 2],
      y: [y + (unit * height) / 2, y - (unit * height) / 2],
    };

    // Identical samples would hide each other, so they are set out like a sunflower's seeds.
    const twins = new Map<string, number[]>();
    this.pixels = cloud.x.map((_, sample) => {
      const place = `${cloud.x[sample]} ${cloud.y[sample]}`;
      twins
        .set(place, twins.get(place) ?? [])
        .get(place)
        ?.push(sample);
      return this.pixel([cloud.x[sample], cloud.y[sample]]);
    });
    this.hasTwins = twins.size < count;
    for (const samples of twins.values()) {
      const spacing = this.dot * Math.min(0.5, WIDEST_FAN / Math.sqrt(samples.length));
      samples.forEach((sample, rank) => {
        this.pixels[sample][0] += spacing * Math.sqrt(rank) * Math.cos(rank * GOLDEN_ANGLE);
        this.pixels[sample][1] += spacing * Math.sqrt(rank) * Math.sin(rank * GOLDEN_ANGLE);
      });
    }
  }

  /** The distance that one pixel stands for. */
  get unit(): number {
    return (this.ranges.x[1] - this.ranges.x[0]) / this.width;
  }

  pixel([x, y]: Point): Point {
    return [(x - this.ranges.x[0]) / this.unit, (this.ranges.y[0] - y) / this.unit];
  }
}
