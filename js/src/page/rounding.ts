/** What follows from rounded numbers, as in teaching/rounding.py and `NumberQuestion`. The formula
 * is Python's own, written out by exports/tutor_page.py. */
import { fits, type Nearness, type Typed } from "./compare";
import type { Verdict } from "./progress";

/** A constant, the key of an operand, or a sign and what it applies to. */
type Formula = number | string | [string, ...Formula[]];
type Values = Record<string, number>;

export interface Working {
  formula: Formula;
  operands: Record<string, [exact: number, onScreen: number]>;
  right: Verdict;
  sign: Verdict;
  places: number;
  refusesZero: boolean;
}

const ARITHMETIC: Record<string, (...terms: number[]) => number> = {
  "+": (...terms) => terms.reduce((sum, term) => sum + term, 0),
  "−": (a, b) => a - b,
  "×": (a, b) => a * b,
  "/": (a, b) => a / b,
  negative: (a) => -a,
  square: (a) => a * a,
  "^": Math.pow,
  "√": Math.sqrt,
  exp: Math.exp,
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  ln: Math.log,
};

function evaluated(formula: Formula, values: Values): number {
  if (typeof formula === "number") return formula;
  if (typeof formula === "string") return values[formula];
  const [sign, ...terms] = formula;
  return ARITHMETIC[sign](...terms.map((term) => evaluated(term, values)));
}

function reachOf({ formula, operands }: Working, rounded: Values) {
  const keys = Object.keys(operands);
  const used = Object.fromEntries(keys.map((key) => [key, rounded[key] ?? operands[key][1]]));
  const inexact = keys.filter((key) => used[key] !== operands[key][0]);
  const own = evaluated(formula, used);
  let [low, high] = [own, own];
  for (const key of inexact) {
    const shifts = operands[key].map((each) => evaluated(formula, { ...used, [key]: each }) - own);
    low += Math.min(0, ...shifts);
    high += Math.max(0, ...shifts);
  }
  if (inexact.length === 0 || !Number.isFinite(high - low)) return undefined;
  const nearest = (value: number) => Math.min(Math.max(value, low), high);
  return { own, nearest, isStudents: keys.some((key) => key in rounded) };
}

/** `slip` is the verdict on the very number that a mistake gives, if that is what was typed. */
export function carriedVerdict(working: Working, typed: Typed, rounded: Values, slip?: Verdict) {
  const reach = reachOf(working, rounded);
  if (!reach || (working.refusesZero && typed.value === 0)) return undefined;
  const { right, sign, places } = working;
  const checks: [Verdict, ...Nearness][] = [
    [right, reach.own, null, false, 0, false],
    [right, reach.own, places, false, Math.max(places, 2), false],
    [sign, -reach.own, null, false, 0, false],
  ];
  if (!slip || (slip.blamesRounding && reach.isStudents)) {
    checks.push(
      [right, reach.nearest(typed.value), places, true, 0, false],
      [sign, -reach.nearest(-typed.value), places, true, 0, false],
    );
  }
  return checks.find(([, ...nearness]) => fits(typed, ...nearness))?.[0];
}
