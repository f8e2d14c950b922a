/** A tree in words: who joins whom, and by what lengths. */
import { spoken } from "../../announcer";
import type { Scene } from "../../scene";
import type { Stop } from "../tour";
import type { Shape } from "./shape";

const MOST_TIPS_IN_SUMMARY = 25;
const LIST = new Intl.ListFormat("en-GB");

export class TreeWords {
  #children = new Map<number, number[]>();
  /** For each inner node, how many tips it leads to, with the first and the last. */
  #groups = new Map<number, { size: number; first: number; last: number }>();
  /** Children before parents, which is the order in which a joining method makes them. */
  #nodes: number[];
  #joined: Set<number>;

  constructor(private shape: Shape) {
    this.#nodes = shape.nodes.toReversed();
    this.#joined = new Set(shape.branches);
    for (const node of shape.branches.toReversed()) {
      const parent = shape.geometry.parents[node];
      const below = this.#groups.get(node) ?? { size: 1, first: node, last: node };
      const { size = 0, first = below.first } = this.#groups.get(parent) ?? {};
      this.#groups.set(parent, { size: size + below.size, first, last: below.last });
      if (!this.#children.get(parent)?.push(node)) this.#children.set(parent, [node]);
    }
  }

  /** All the joins of a small tree, and the size of a large one. */
  static summary(shape: Shape): string {
    const { geometry, spec, branches } = shape;
    const size = `A tree of ${geometry.tips} tips with ${branches.length} branches`;
    if (geometry.tips > MOST_TIPS_IN_SUMMARY) {
      return spoken([size, spec.loose.length > 1 && `${spec.loose.length} nodes are unjoined`]);
    }
    const words = new TreeWords(shape);
    const loose = spec.loose.map((node) => words.#name(node));
    return spoken([
      size,
      ...words.#nodes.map((node) => words.#join(node)),
      loose.length > 1 && `Still to join: ${LIST.format(loose)}`,
    ]);
  }

  stops(scene: Scene): Stop[] {
    const { spec, geometry } = this.shape;
    return this.#nodes.map((node) => {
      const [key, join] = [spec.numbers[node], this.#join(node)];
      const cells = spec.notes.flatMap((note) => (note.node === node ? note.cells : []));
      const values = key && spec.numbersMatter ? [key, ...cells] : cells;
      const isTop = node === geometry.parents.length - 1;
      const onward = this.#joined.has(node)
        ? `is joined to ${this.#name(geometry.parents[node])}${this.#length(node)}`
        : !isTop && "is still to join";
      const text = spoken([
        join,
        onward && `${join ? "It" : this.#name(node)} ${onward}`,
        isTop && geometry.rooted && "It is the root",
        ...values.map((each) => `${scene.quantity(each).name} = ${scene.text(each)}`),
      ]);
      return { text, node, key };
    });
  }

  #name(node: number): string {
    const { names } = this.shape.geometry;
    const group = this.#groups.get(node);
    if (names[node] || !group) return names[node];
    const [first, last] = [names[group.first], names[group.last]];
    return `the group of ${group.size > 2 ? `${group.size} from ${first} to` : `${first} and`} ${last}`;
  }

  #length(node: number): string {
    const length = this.shape.geometry.lengths[node];
    return length && ` (length ${length})`;
  }

  #join(node: number): string | undefined {
    const children = this.#children.get(node)?.map((each) => this.#name(each) + this.#length(each));
    return (
      children && `${this.shape.geometry.names[node] || "A node"} joins ${LIST.format(children)}`
    );
  }
}
