/** Everything that a step writes on a tree, before any of it has a place. */
import type { Scene } from "../../scene";
import { textWidth } from "../labels";
import type { Point } from "../plot";
import { noteSizes } from "./notes";
import type { Note, Shape } from "./shape";

/** A tip's name, an inner node's, the number on a branch, or a note on a node or on a branch. */
export type Kind = "tip" | "name" | "number" | "box" | "badge";

export interface Tag {
  /** The same from step to step. */
  id: string;
  kind: Kind;
  node: number;
  /** The size of its type, as a share of the tips'. */
  scale: number;
  /** In ems of its type: as it is best written, and on one line. A tip's is the viewport's to say. */
  sizes: [Point, Point];
  note?: Note;
}

const MOST_TIPS_IN_LARGE_TYPE = 7;
const [DIGITS_EM, MARGINS_EM] = [0.86, 0.24];
const [BOLD_NAME, PAST_NAME, LENGTH] = [0.95, 0.7, 0.8];

function plain(kind: Kind, node: number, scale: number, text: string, scene: Scene): Tag {
  const width = textWidth(text, scene.palette.font) + MARGINS_EM;
  const size: Point = [width, kind === "number" ? DIGITS_EM : 1];
  return { id: `${kind} ${node}`, kind, node, scale, sizes: [size, size] };
}

function noted(note: Note, shape: Shape, scene: Scene): Tag {
  const kind = note.onBranch ? "badge" : "box";
  const scale = shape.geometry.tips <= MOST_TIPS_IN_LARGE_TYPE ? 1.05 : 0.9;
  const sizes = noteSizes(note, shape, scene);
  return { id: `${kind} ${note.node}`, kind, node: note.node, scale, sizes, note };
}

/** The most important first. Only the nodes that `shows` are counted. */
export function tagsOf(shape: Shape, scene: Scene, shows = (_: number) => true): Tag[] {
  const { spec, geometry } = shape;
  const { tips, names, lengths } = geometry;
  const notes = spec.notes
    .filter(({ node }) => shows(node))
    .map((note) => noted(note, shape, scene));
  const boxed = new Set(notes.filter(({ kind }) => kind === "box").map(({ node }) => node));
  const loose = new Set(spec.loose);
  const inner = shape.nodes
    .filter((node) => node >= tips && names[node] && !boxed.has(node) && shows(node))
    .map((node) => {
      const scale = spec.boldNames || loose.has(node) ? BOLD_NAME : PAST_NAME;
      return plain("name", node, scale, names[node], scene);
    });
  const numbers = shape.numbered.filter(shows).map((node) => {
    const text = node in spec.numbers ? scene.text(spec.numbers[node]) : lengths[node];
    return plain("number", node, spec.numbersMatter ? BOLD_NAME : LENGTH, text, scene);
  });
  const named = shape.allTips.filter(shows).map((tip) => plain("tip", tip, 1, "", scene));
  return [...named, ...notes, ...inner, ...numbers];
}

/** What later steps will write, though they may not have arrived. */
export function tagsToCome(shape: Shape, scene: Scene): Tag[] {
  const { spec, geometry } = shape;
  const [onTip, onInner] = spec.boxesToCome;
  if (onTip) {
    const box = (node: number) => ({ ...(node < geometry.tips ? onTip : onInner), node });
    return shape.nodes.map((node) => noted(box(node), shape, scene));
  }
  if (spec.loose.length === 0) return [];
  const lengths = (scene.fractions && geometry.fractions) || geometry.lengths;
  return geometry.names.flatMap((name, node) => [
    ...(name && node >= geometry.tips ? [plain("name", node, BOLD_NAME, name, scene)] : []),
    ...(lengths[node] ? [plain("number", node, LENGTH, lengths[node], scene)] : []),
  ]);
}

/** A tag with room for either of two. */
export function widened(tag: Tag, other: Tag): Tag {
  const most = (form: number): Point => [
    Math.max(tag.sizes[form][0], other.sizes[form][0]),
    Math.max(tag.sizes[form][1], other.sizes[form][1]),
  ];
  return { ...tag, scale: Math.max(tag.scale, other.scale), sizes: [most(0), most(1)] };
}
