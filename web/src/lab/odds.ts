/** Lays distributions side by side, for the chart and the table. */
import type { Odds } from "../protocol.ts";
import type { View } from "./spec.ts";

/** A number, or the words for a truth or an enum value. */
export type Value = number | string;

/** Outcomes in rising order, each with its chance in one view. */
export type Curve = {
  view: View;
  values: Value[];
  chances: number[];
  /** Each chance's numerator, if the roll was solved in whole numbers. */
  weights: bigint[] | null;
  denominator: bigint;
};

export type Chance = { p: number; weight: bigint | null };

/** Up to this many numbers in a run are all shown, even if few of them can happen. */
const FEW = 24;
/** Up to this many numbers in a run, those that cannot happen are shown too. */
const RUN = 400;

/** The likeliest that anything uncertain may be said to be. */
const ALMOST = 1 - Number.EPSILON;

function accumulate<T>(items: T[], view: View, add: (a: T, b: T) => T): T[] {
  if (view === "exactly") return items;
  const sums: T[] = [];
  // Each end is summed from its own side, so that small chances keep their digits.
  for (const item of view === "at_most" ? items : [...items].reverse()) {
    const last = sums.at(-1);
    sums.push(last === undefined ? item : add(last, item));
  }
  return view === "at_most" ? sums : sums.reverse();
}

/** `order` lists all the values of an enum or a truth, so that each has its place. */
export function curveOf(odds: Odds, view: View, order: string[] = []): Curve {
  const words = (value: unknown) => (typeof value === "number" ? value : String(value));
  const rows = new Map(odds.outcomes.map((row) => [words(row.value), row]));
  const values = order.length > 0 ? order : [...rows.keys()];
  const sums = <T>(of: (value: Value) => T, add: (a: T, b: T) => T) =>
    accumulate(values.map(of), view, add);

  // Rounding must neither make a certainty nor spoil one, so the outcomes covered are counted.
  const covered = sums(
    (value) => Number(rows.has(value)),
    (a, b) => a + b,
  );
  const chances = sums(
    (value) => rows.get(value)?.p ?? 0,
    (a, b) => a + b,
  ).map((p, at) => {
    if (covered[at] === 0) return 0;
    const certain = covered[at] === rows.size && odds.cut === 0;
    return certain ? 1 : Math.min(Math.max(p, Number.MIN_VALUE), ALMOST);
  });
  const weight = (value: Value) => BigInt(rows.get(value)?.weight ?? 0);
  const weights = odds.denominator ? sums(weight, (a, b) => a + b) : null;
  return { view, values, chances, weights, denominator: BigInt(odds.denominator ?? 1) };
}

/** How many of some rising numbers are below a value. */
function rank(values: Value[], value: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (Number(values[middle]) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A curve's chance at any value, or `null` at a value of another kind. */
export function chanceAt(curve: Curve, value: Value): Chance | null {
  const { values, view } = curve;
  if (typeof value !== typeof values[0]) return null;
  let at = typeof value === "number" ? rank(values, value) : values.indexOf(value);
  if (at < 0) return null;
  if (values[at] !== value) at = { exactly: -1, at_least: at, at_most: at - 1 }[view];
  return { p: curve.chances[at] ?? 0, weight: curve.weights && (curve.weights[at] ?? 0n) };
}

/** The values to show, numbers first, and whether unlikely ones were left off the ends. */
export function axisOf(all: Odds[], curves: Curve[]): { values: Value[]; trimmed: boolean } {
  const union = [...new Set(curves.flatMap((curve) => curve.values))];
  const names = union.filter((value) => typeof value === "string");
  const numbers = union.filter((value) => typeof value === "number").sort((a, b) => a - b);
  if (numbers.length === 0) return { values: names, trimmed: false };

  const ends = all.flatMap((odds) => odds.likely ?? []);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const likely = numbers.filter((value) => low <= value && value <= high);
  // Gaps are shown as gaps, unless there would be little else.
  const fill = high - low < Math.min(RUN, Math.max(FEW, 3 * likely.length));
  const shown = fill ? Array.from({ length: high - low + 1 }, (_, step) => low + step) : likely;
  return { values: [...shown, ...names], trimmed: likely.length < numbers.length };
}

/** Says 0% or 100% only of what is impossible or certain. */
function roughPercent(p: number, decimals: number): string {
  if (p === 0 || p === 1) return `${p * 100}%`;
  const least = 10 ** -decimals;
  if (p * 100 < least) return `<${least.toFixed(decimals)}%`;
  if (p * 100 > 100 - least) return `>${(100 - least).toFixed(decimals)}%`;
  return `${(p * 100).toFixed(decimals)}%`;
}

/** To two decimals, but a small chance has two figures of its own. */
export function percent(p: number): string {
  if (p === 0 || p >= 1e-3) return roughPercent(p, 2);
  return p < 1e-8 ? roughPercent(p, 6) : `${(p * 100).toPrecision(2)}%`;
}

/** In lowest terms. */
export function fraction(weight: bigint, denominator: bigint): string {
  let [common, rest] = [denominator, weight];
  while (rest !== 0n) [common, rest] = [rest, common % rest];
  return common === denominator
    ? `${weight / common}`
    : `${weight / common}/${denominator / common}`;
}
