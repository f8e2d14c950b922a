/** Where the name that is sought stands in one step. */
import type { Group } from "../frame";
import type { MatrixSpec } from "../panels/matrix";
import type { Cloud, ScatterSpec } from "../panels/scatter/spec";
import type { Geometry, TreeSpec } from "../panels/tree/shape";
import type { Scene, Spec } from "../scene";
import type { Sought } from "./search";

/** The place of a taxon among the tips, and then each node above it. */
export function lineageIn({ names, tips, parents }: Geometry, label: string): number[] {
  const lineage: number[] = [];
  const tip = names.indexOf(label);
  for (let node = tip < tips ? tip : -1; node >= 0; node = parents[node]) lineage.push(node);
  return lineage;
}

export class Found {
  readonly label: string;
  readonly group?: Group;
  /** In the step's tree, whose nodes are those of its matrices. */
  #lineage: number[] = [];
  #tree?: { loose: number[]; names: string[] };

  constructor(
    readonly sought: Sought,
    private scene: Scene,
  ) {
    this.label = sought.label;
    const { taxa = [], grouping } = scene.lesson;
    const taxon = taxa.indexOf(this.label);
    this.group = grouping?.groups.find(({ members }) => members.includes(taxon));
    const specs = scene.frame.panels.map((name) => scene.part<Spec & TreeSpec>(name));
    for (const { geometry: part, loose } of specs.filter(({ kind }) => kind === "tree")) {
      const geometry = scene.part<Geometry>(part);
      this.#lineage = lineageIn(geometry, this.label);
      this.#tree = this.#lineage.length ? { loose, names: geometry.names } : undefined;
      if (this.#tree) break;
    }
  }

  get isInTree(): boolean {
    return this.#tree !== undefined;
  }

  /** The name of the node that it has been joined into, while the tree is still growing. */
  get holder(): string | undefined {
    const node = this.#lineage.slice(1).find((each) => this.#tree?.loose.includes(each));
    return node === undefined ? undefined : this.#tree?.names[node];
  }

  /** Its row of a matrix, or that of the node that holds it, or else −1. */
  rowIn({ nodes, names }: { nodes: number[]; names: string[] }): number {
    if (!this.#tree) return names.indexOf(this.label);
    return this.#lineage.map((node) => nodes.indexOf(node)).find((row) => row >= 0) ?? -1;
  }

  /** Whether a row of a plain table is its own, or its cluster's. */
  isRow({ name, node, group }: { name: string; node: number | null; group: number | null }) {
    return node === null ? group === this.group?.number : name === this.label;
  }

  get isShown(): boolean {
    const { scene, label } = this;
    const shows: Record<string, (spec: never) => boolean> = {
      alignment: ({ names }: { names: string[] }) => names.includes(label),
      matrix: (spec: MatrixSpec) => this.rowIn(spec) >= 0,
      scatter: ({ cloud }: ScatterSpec) => scene.part<Cloud>(cloud).names.includes(label),
      sketch: () => true,
      table: ({ rows, headings }: { rows: never[]; headings: string[] }) =>
        headings.includes(label) || rows.some((row) => this.isRow(row)),
    };
    return this.isInTree || scene.specs.some((spec) => shows[spec.kind]?.(spec as never));
  }
}
