/** Reading and comparing a typed answer, as teaching/arithmetic.py and teaching/questions.py do.
 * tests/browser/test_tutor_page.py holds the two to one table of cases. */
import { anyOf } from "../names";

export interface Typed {
  value: number;
  /** The most decimal places in any number of it. */
  places: number;
  isOneNumber: boolean;
}

export type Unreadable = "byZero" | "notLn" | "notArithmetic";

const SIGNS: [RegExp, string][] = [
  [/[−–—]/g, "-"],
  [/[×x·]/g, "*"],
  [/[÷:⁄]/g, "/"],
  [/[[{]/g, "("],
  [/[\]}]/g, ")"],
  [/[~∼]/g, "≈"],
];
const TOKEN = /(?:\d+[.,]?\d*|[.,]\d+)(?:e-[012]?\d{1,2}\b)?|ln|exp|[^ ]/g;
const POWER_OF_TEN = String.raw`10 *(?:\^|\*\*) *(?:(-\d+)|\((-\d+)\))`;
/** Python compares fractions exactly, and floats need this much leeway to agree with it. */
const NOISE = 1e-12;

function tidied(typed: string): string {
  let text = typed.replace(/[¼-¾⅐-⅞]/g, " $&").replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&");
  text = text.normalize("NFKC").toLowerCase();
  for (const [signs, plain] of SIGNS) text = text.replace(signs, plain);
  return (
    text
      .replace(/[ =≈.]+$/, "")
      .split(/[=≈]/)
      .at(-1) ?? ""
  )
    .trim()
    .replace(new RegExp(String.raw`(\d) *\* *${POWER_OF_TEN}`, "g"), "$1e$2$3")
    .replace(new RegExp(String.raw`(^|[^\d.,])${POWER_OF_TEN}`, "g"), "$011e$2$3")
    .replace(/e(\*p|\^) *\(/g, "exp(")
    .replace(/(^|[^\d.,/])(\d+) +(\d+\/\d+)(?![\d.,])/g, "$1($2+$3)")
    .replace(/([\d)]) *(\(|ln|exp)/g, "$1*$2")
    .replaceAll("%", "/100");
}

export function readArithmetic(text: string): Typed | Unreadable {
  if (/log/i.test(text)) return "notLn";
  const tokens = [...(tidied(text).match(TOKEN) ?? [])];
  const isOneNumber = tokens.filter((token) => /\d/.test(token)).length === 1;
  let places = 0;
  let fault: Unreadable | undefined;
  let isMalformed = false;
  const take = (...wanted: string[]) => (wanted.includes(tokens[0]) ? tokens.shift() : undefined);

  function factor(): number {
    if (take("-")) return -factor();
    if (take("+")) return factor();
    const name = take("ln", "exp");
    if (take("(")) {
      const value = sum();
      isMalformed ||= !take(")");
      const result = name ? (name === "ln" ? Math.log : Math.exp)(value) : value;
      if (name && !Number.isFinite(result)) fault ??= "notArithmetic";
      return result;
    }
    const number = tokens.shift()?.replace(",", ".") ?? "";
    isMalformed ||= Boolean(name) || !/\d/.test(number);
    places = Math.max(places, /\.(\d*)/.exec(number)?.[1].length ?? 0);
    return Number(number);
  }
  function product(): number {
    let value = factor();
    for (let sign = take("*", "/"); sign; sign = take("*", "/")) {
      const right = factor();
      if (sign === "/" && right === 0) fault ??= "byZero";
      value = sign === "*" ? value * right : value / right;
    }
    return value;
  }
  function sum(): number {
    let value = product();
    while (["+", "-"].includes(tokens[0])) value += product();
    return value;
  }
  const value = sum();
  return isMalformed || tokens.length ? "notArithmetic" : (fault ?? { value, places, isOneNumber });
}

/** The fields of a `Check` that follow its verdict. */
export type Nearness = [
  target: number,
  places: number | null,
  orCutOff: boolean,
  typed: number,
  oneNumber: boolean,
];

export const isEqual = (value: number, target: number) =>
  Math.abs(value - target) <= NOISE * (value && target ? Math.abs(target) : 1);

export function fits(
  typed: Typed,
  ...[target, places, orCutOff, placesTyped, oneNumber]: Nearness
): boolean {
  if (typed.places < placesTyped || (oneNumber && !typed.isOneNumber)) return false;
  if (places === null) return isEqual(typed.value, target);
  const away = Math.abs(typed.value - target);
  const [unit, noise] = [10 ** -Math.max(places, typed.places), (NOISE / 100) * Math.abs(target)];
  const isShort = typed.value * target > 0 && Math.abs(typed.value) < Math.abs(target);
  return (
    away <= unit / 2 + noise || (orCutOff && typed.places > 0 && isShort && away < unit - noise)
  );
}

/** The names in an answer such as "A B", "a–b" or "AB", in the order of `names`. */
export function namesIn(answer: unknown, names: string[]): string[] | undefined {
  if (Array.isArray(answer)) return names.filter((name) => answer.includes(name));
  for (const fold of [String, (text: string) => text.toLowerCase()]) {
    const folded = names.map((name) => fold(name));
    const between = "\\s+(?:[Aa][Nn][Dd]|[Oo][Rr]|[Ww][Ii][Tt][Hh])\\s+";
    const parts = fold(String(answer)).split(new RegExp(`${between}|(${anyOf(folded)})`));
    const found = names.filter((_, at) => parts.some((part, i) => i % 2 && part === folded[at]));
    const isClean = !parts.some((part, i) => i % 2 === 0 && /[\p{L}\p{N}_]/u.test(part));
    if (found.length && isClean && new Set(folded).size === names.length) return found;
  }
  return undefined;
}
