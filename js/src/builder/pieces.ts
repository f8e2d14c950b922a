/** Joining the pieces of a tree, taking them apart, and the shape that they make. */
import type { ShownName } from "../frame";
import type { Shape, SketchNode } from "../sketch/layout";
import { isGroup, type Piece, tipsOf } from "./brackets";

/** The new group stands where the first of its members stood. */
export function joined(pieces: Piece[], picked: Piece[]): Piece[] {
  const group = pieces.filter((piece) => picked.includes(piece));
  return pieces.flatMap((piece) =>
    piece === group[0] ? [group] : group.includes(piece) ? [] : [piece],
  );
}

export const takenApart = (pieces: Piece[], picked: Piece[]): Piece[] =>
  pieces.flatMap((piece) => (picked.includes(piece) ? piece : [piece]));

/** A group keeps its number for as long as it has the same tips, and so is seen to move. */
export class Numbering {
  #ids = new Map<string, number>();

  of(piece: Piece): number {
    const tips = tipsOf(piece).sort().join();
    if (!this.#ids.has(tips)) this.#ids.set(tips, this.#ids.size);
    return this.#ids.get(tips) as number;
  }
}

/** With the loose piece that each node is in. */
export function shapeOf(pieces: Piece[], isRooted: boolean, names: ShownName[], ids: Numbering) {
  const within = new Map<number, Piece>();
  const nodes: SketchNode[] = [];
  for (const loose of pieces) {
    // Without a root, the last join of two pieces is only a branch between them.
    const isBranch = !isRooted && pieces.length === 1 && isGroup(loose) && loose.length === 2;
    const top = isBranch ? takenApart(loose, loose.filter(isGroup).slice(-1)) : loose;
    const waiting: [Piece, number | null][] = [[top, null]];
    for (const [piece, parent] of waiting) {
      const id = ids.of(piece);
      within.set(id, loose);
      nodes.push({ id, parent, name: isGroup(piece) ? undefined : names[piece] });
      if (isGroup(piece)) for (const member of piece) waiting.push([member, id]);
    }
  }
  return { shape: { nodes, isRooted } satisfies Shape, within };
}
