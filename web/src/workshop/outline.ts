/** All that a scenario.toml says, as the server has read it. Nothing in it can be relied on. */
import { listOf, textOf } from "../loose.ts";
import type { Change, Measure, PathStep } from "../protocol.ts";

export type Tree = Readonly<Record<string, unknown>>;
export type Path = PathStep[];

export function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const treeOf = (value: unknown): Tree => (isTree(value) ? value : {});

export function valueAt(tree: unknown, path: Path): unknown {
  return path.reduce(
    (part, step) => (typeof step === "number" ? listOf(part)[step] : treeOf(part)[step]),
    tree,
  );
}

/** What the server will make of a change. */
export function changed(tree: unknown, { path, value }: Change): unknown {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  const part = changed(valueAt(tree, [step]), { path: rest, value });
  const entries = Object.entries({
    ...(typeof step === "number" ? listOf(tree) : treeOf(tree)),
    [step]: part,
  });
  const kept = entries.filter(([, it]) => it !== null);
  return typeof step === "number" ? kept.map(([, it]) => it) : Object.fromEntries(kept);
}

/** Changes that add entries at the end of a list. */
export function added(tree: Tree, path: Path, ...values: unknown[]): Change[] {
  const { length } = listOf(valueAt(tree, path));
  return values.map((value, nth) => ({ path: [...path, length + nth], value }));
}

/** A siege is known by its kind of map, whichever game it is of. */
export const isSiege = (tree: Tree) => Array.isArray(tree.passages);

/** Each side of a game that is written as text. */
export function sidesOf(tree: Tree): { key: string; path: Path; side: Tree }[] {
  const isSide = ([key, side]: [string, unknown]) =>
    isTree(side) &&
    key !== "sides" &&
    (["red", "blue"].includes(key) || "units" in side || "army" in side);
  return [
    ...Object.entries(tree)
      .filter(isSide)
      .map(([key, side]) => ({ key, path: [key], side: treeOf(side) })),
    ...Object.entries(treeOf(tree.sides)).map(([key, side]) => ({
      key,
      path: ["sides", key],
      side: treeOf(side),
    })),
  ];
}

export function measureOf(tree: Tree): Measure {
  const { unit, scale } = treeOf(tree.scenario);
  return {
    unit: /^c/.test(textOf(unit)) ? "cm" : "inches",
    scale: typeof scale === "number" && scale > 0 ? scale : 1,
  };
}

const EIGHTHS = "⅛¼⅜½⅝¾⅞";
const LENGTH =
  /^(-?\d*[.,]?\d+(?![\d/]))?\s*(?:([⅛¼⅜½⅝¾⅞])|(\d+)\/([1-9]\d*))?\s*(cm|mm|"|″|in|inch|inches)?$/;

/** A length as it is typed, such as `7½` or `30 cm`, in the scenario's unit. */
export function lengthOf(value: unknown, { unit }: Measure): number | undefined {
  if (typeof value === "number") return value;
  const [, whole, vulgar, above, below, sign] = textOf(value).trim().match(LENGTH) ?? [];
  if (!whole && !vulgar && !above) return undefined;
  const part = vulgar ? (EIGHTHS.indexOf(vulgar) + 1) / 8 : Number(above ?? 0) / Number(below ?? 1);
  const number = Number(whole?.replace(",", ".") ?? 0) + part;
  const centimetres = sign === "cm" ? 1 : sign === "mm" ? 0.1 : 2.54;
  return sign ? rounded((number * centimetres) / (unit === "cm" ? 1 : 2.54)) : number;
}

export const rounded = (length: number) => Number(length.toFixed(4));

/** A length in the scenario's unit, for reading. */
export function shown(length: number, { unit }: Measure): string {
  return `${Number(length.toFixed(2))}${unit === "cm" ? " cm" : "″"}`;
}
