import type { Option } from "../frame";
import type { Lighting } from "../lighting";
import type { Scene } from "../scene";
import type { Folding } from "./folding";

/** Draws one kind of part. It knows nothing of any method. */
export interface Panel<Spec> {
  readonly element: HTMLElement;
  /** Tables have a natural size in ems and are scaled to fit; drawings fill the room they get. */
  readonly side: "table" | "drawing";
  /** How tall it would like the figure to be. */
  heightEm(spec: Spec, scene: Scene): number;
  /** Whether a drawing has so much written on it that the tables should give way. */
  needsWidth?(spec: Spec, scene: Scene): boolean;
  /** A small picture of a table too large to show, to stand above all the tables. */
  overview?(spec: Spec): HTMLElement | undefined;
  draw(spec: Spec, scene: Scene, lighting: Lighting, folding?: Folding): void;
  /** For lighting beyond that of elements with `data-key`, which is done for every panel. */
  light?(scene: Scene, lighting: Lighting): void;
  /** The choice that clicking one of its numbers offers. */
  optionFor?(number: HTMLElement): Option | undefined;
  /** Told, in a quiet moment, what it will probably be asked to draw next. */
  prepare?(spec: Spec, scene: Scene): void;
  /** Brings a node into view, when it is clicked in a drawing. */
  reveal?(node: number): void;
  dispose?(): void;
}
