/** Trees in brackets, as teaching/homework/brackets.py reads and writes them.
 * tests/browser/test_builder.py holds the two to the same texts. */
import type { Lesson } from "../frame";
import { anyOf } from "../names";

export interface TreeWanted {
  labels: string[];
  rooted: boolean;
  names: Lesson["names"];
}

/** A tip by its place among the labels, or a group. */
export type Piece = number | Piece[];

export interface Reading {
  /** What is in no closed bracket. Each tip is somewhere in them, once. */
  pieces: Piece[];
  /** The tips that the text lacks, and those that it repeats. */
  missing: number[];
  repeated: number[];
  isBalanced: boolean;
}

const LENGTH = String.raw`:\s*[-−\d./]+(?:[eE]-\d+)?`;
const LETTER = String.raw`[\p{L}\p{N}_]`;
const SHORTEST_STEM = 3;
const NEEDS_QUOTES = /[\][(){},:']|^and[\s_]/i;

const plain = (text: string) => text.replace(/[\s_]+/g, " ").trim();
const caseless = (text: string) => text.toUpperCase().toLowerCase().replaceAll("ς", "σ");

/** The loosest spelling that still tells the names apart. */
function foldFor(labels: string[]): (text: string) => string {
  const folds = [(text: string) => caseless(plain(text)), caseless, plain];
  const tellsApart = (fold: typeof plain) =>
    new Set(labels.map(fold).filter(Boolean)).size === labels.length;
  return folds.find(tellsApart) ?? String;
}

/** Its brackets and tips. Lengths and other words are passed over, with the letters in them. */
function* tokens(text: string, labels: string[]): Generator<string | number> {
  const fold = foldFor(labels);
  const names = labels.map((label) => fold(label));
  const name = anyOf(names);
  const token = `'(${name})'|${LENGTH}|\\sand\\s|((?:${name})+)(${LETTER}*)|([\\][(){}])|${LETTER}+`;
  for (const [, quoted, run, ending, bracket] of fold(text).matchAll(new RegExp(token, "gu"))) {
    const found = (quoted ?? run)?.match(new RegExp(name, "gu")) ?? [];
    // "cats" is the cat, but "each" is not E, A and C.
    if (!ending || [...(found.at(-1) ?? "")].length >= SHORTEST_STEM)
      yield* found.map((each) => names.indexOf(each));
    if (bracket) yield bracket;
  }
}

/** Makes what it can of any text, since it is also read while it is being typed. */
export function read(text: string, labels: string[]): Reading {
  const open: Piece[][] = [[]];
  const [seen, repeated] = [new Set<number>(), new Set<number>()];
  let isBalanced = true;
  for (const token of tokens(text, labels)) {
    if (typeof token === "number") {
      if (seen.has(token)) repeated.add(token);
      else open[open.length - 1].push(token);
      seen.add(token);
    } else if ("([{".includes(token)) open.push([]);
    else if (open.length > 1) {
      const group = open.pop() ?? [];
      open[open.length - 1].push(...(group.length > 1 ? [group] : group));
    } else isBalanced = false;
  }
  const missing = [...labels.keys()].filter((tip) => !seen.has(tip));
  isBalanced &&= open.length === 1;
  return { pieces: [...open.flat(), ...missing], missing, repeated: [...repeated], isBalanced };
}

export const isWhole = ({ missing, repeated, isBalanced }: Reading) =>
  isBalanced && missing.length + repeated.length === 0;

export const isGroup = (piece: Piece): piece is Piece[] => Array.isArray(piece);

export const tipsOf = (piece: Piece) => [piece as number].flat(Number.POSITIVE_INFINITY);

/** Every group, each before those within it. */
export function groupsIn(pieces: Piece[]): Piece[][] {
  const groups = pieces.filter(isGroup);
  for (const group of groups) groups.push(...group.filter(isGroup));
  return groups;
}

/** Empty until something is joined. */
export function written(pieces: Piece[], labels: string[]): string {
  if (!pieces.some(isGroup)) return "";
  const quote = labels.some((label) => NEEDS_QUOTES.test(label)) ? "'" : "";
  const signs: Record<string, string> = { "[": "(", "]": ")", ",": ", " };
  return JSON.stringify(pieces)
    .slice(1, -1)
    .replace(/\d+|./g, (token) => signs[token] ?? quote + labels[Number(token)] + quote);
}
