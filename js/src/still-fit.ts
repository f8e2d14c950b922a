/** One type size and one width for the tables of many steps, so that none of them moves. */
import { type Size, total } from "./table-fit";

export interface Room {
  /** In pixels: the figure's size, the size of its text, and the least that can be read. */
  width: number;
  height: number;
  text: number;
  least: number;
  /** Whether there is no drawing to share it with. */
  isAlone: boolean;
}

export interface StillFit {
  size: number;
  width: number;
  isStacked: boolean;
  /** How many times as far apart the rows may stand. */
  airy: number;
  /** The size that would fit, as a share of the least. */
  share: number;
}

const EDGE_PX = 4;
/** The drawings have the rest, unless the tables would be too small. */
const MODEST_SHARE = 0.45;
const LARGEST_SHARE = 0.57;
const LARGEST_TYPE_EM = 1.25;
const LARGEST_ALONE_TYPE_EM = 1.6;
const MOST_AIRY = 1.3;

/** `steps` holds the sizes of each step's tables, in ems. */
export function stillFit(steps: Size[][], room: Room): StillFit {
  const widest = room.isAlone ? 1 : LARGEST_SHARE;
  const [stacked, beside] = [true, false].map((isStacked) => {
    const [across, down] = extent(steps, isStacked);
    const fitting = (share: number) =>
      Math.min((share * room.width - EDGE_PX) / across, (room.height - EDGE_PX) / down);
    const largest = room.text * (room.isAlone ? LARGEST_ALONE_TYPE_EM : LARGEST_TYPE_EM);
    const wanted = Math.floor(2 * Math.min(fitting(room.isAlone ? 1 : MODEST_SHARE), largest)) / 2;
    const size = Math.max(room.least, wanted);
    const width = Math.min(Math.ceil(size * across) + EDGE_PX, widest * room.width);
    const airy = Math.max(1, Math.min(MOST_AIRY, (room.height - EDGE_PX) / (size * down)));
    return { size, width, isStacked, airy, share: fitting(widest) / room.least };
  });
  const isBetterBeside =
    Math.min(stacked.share, beside.share) < 1
      ? beside.share > stacked.share
      : beside.size > stacked.size;
  return isBetterBeside ? beside : stacked;
}

/** The width and height that hold the tables of any of these steps. */
export function extent(steps: Size[][], isStacked: boolean): Size {
  const along = (side: number, isSummed: boolean) =>
    Math.max(
      ...steps
        .map((tables) => tables.map((size) => size[side]))
        .map((sizes) => (isSummed ? total(sizes) : Math.max(...sizes))),
    );
  return [along(0, !isStacked), along(1, isStacked)];
}
