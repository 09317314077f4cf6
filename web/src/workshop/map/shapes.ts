/** Whatever in a scenario has a place on the table. Points here are in the scenario's own unit. */

import { COLOURS, SURFACES } from "../../looks.ts";
import { listOf, textOf } from "../../loose.ts";
import type { Change, Measure, Point, Surface } from "../../protocol.ts";
import {
  bounds,
  contains,
  corners,
  distance,
  distanceToSegment,
  edges,
} from "../../table/geometry.ts";
import { capital, spaced } from "../../ui/words.ts";
import {
  isTree,
  lengthOf,
  measureOf,
  type Path,
  rounded,
  sidesOf,
  type Tree,
  treeOf,
} from "../outline.ts";

export type Form = "area" | "line" | "span" | "spot";

export interface Shape {
  /** The way to its entry, or for a zone to its corners. */
  path: Path;
  entry: Tree;
  form: Form;
  /** The ways to its points, from its entry. */
  keys: Path[];
  points: Point[];
  /** A line's. */
  width: number;
  label: string;
  colour: string;
  /** Whether it is only chalked, so that what lies within it can be tapped. */
  isHollow: boolean;
}

/** The lists that a map is made of, the lowest first. */
export const LISTS = [
  "scenery",
  "obstacles",
  "terrain",
  "walls",
  "areas",
  "passages",
  "labels",
  "flags",
  "guns",
  "heroes",
  "markers",
  "columns",
];

const SIEGE_LOOKS: Record<string, Surface> = {
  walls: "masonry",
  low: "low_wall",
  areas: "yard",
  indoors: "floor",
  top: "roof",
  passages: "bridge",
};

export const isSurface = (word: unknown): word is Surface => Object.hasOwn(SURFACES, textOf(word));

export function colourOf(side: string, nth: number): string {
  return (COLOURS.find(([name]) => name === side) ??
    COLOURS[nth % COLOURS.length] ??
    COLOURS[0])[1][0];
}

export const pairOf = ({ x, y }: Point) => [rounded(x), rounded(y)];

export function pointOf(value: unknown, measure: Measure): Point {
  const [x = 0, y = 0] = listOf(value).map((it) => lengthOf(it, measure));
  return { x, y };
}

function geometry(entry: Tree): Pick<Shape, "form" | "keys"> | undefined {
  const each = (key: string) => listOf(entry[key]).map((_, nth) => [key, nth]);
  if (entry.shape) return { form: "area", keys: each("shape") };
  if (entry.line) return { form: "line", keys: each("line") };
  if (entry.from) return { form: "span", keys: [["from"], ["to"]] };
  const key = ["at", "corner"].find((it) => entry[it]);
  return key ? { form: "spot", keys: [[key]] } : undefined;
}

/** `looks` has the surface of each kind of terrain that the rules declare. */
export function shapesOf(tree: Tree, looks: Map<string, Surface | undefined>): Shape[] {
  const measure = measureOf(tree);
  const listed = (path: Path, entries: unknown, noun: string, colour?: string) =>
    listOf(entries)
      .filter(isTree)
      .flatMap((entry, nth): Shape[] => {
        const drawn = geometry(entry);
        if (!drawn) return [];
        const kind = textOf(entry.type ?? entry.kind);
        const words = [kind, textOf(entry.level), String(path[0])];
        const surface = [
          looks.get(kind),
          ...(drawn.form === "spot" ? [] : words.flatMap((it) => [it, SIEGE_LOOKS[it]])),
        ].find(isSurface);
        const pointAt = ([key = "", nth]: Path) =>
          pointOf(typeof nth === "number" ? listOf(entry[key])[nth] : entry[key], measure);
        return [
          {
            ...drawn,
            path: [...path, nth],
            entry,
            points: drawn.keys.map(pointAt),
            width: lengthOf(entry.width, measure) ?? 0,
            label: capital(textOf(entry.name ?? entry.text) || spaced(kind) || noun),
            colour: colour ?? (surface ? SURFACES[surface].fill : "#e2c477"),
            isHollow: path[0] === "terrain" && !surface,
          },
        ];
      });
  const sides = sidesOf(tree).map((it, nth) => ({
    ...it,
    colour: colourOf(it.key, nth),
  }));
  const zones = sides.flatMap(({ key, path, side, colour }): Shape[] => {
    const points = listOf(side.zone).map((it) => pointOf(it, measure));
    const zone = {
      path: [...path, "zone"],
      entry: {},
      keys: points.map((_, nth) => [nth]),
      points,
      width: 0,
    };
    return points.length > 1
      ? [{ ...zone, form: "area", label: `${capital(spaced(key))}'s zone`, colour, isHollow: true }]
      : [];
  });
  return [
    ...zones,
    ...LISTS.flatMap((key) =>
      listed([key], tree[key], key === "heroes" ? "hero" : key.replace(/s$/, "")),
    ),
    ...listOf(tree.sectors)
      .map(treeOf)
      .flatMap((it, nth) =>
        listed(["sectors", nth, "posts"], it.posts, `${textOf(it.name)} post`, colourOf("blue", 0)),
      ),
    ...sides.flatMap(({ path, side, colour }) =>
      Object.keys(side).flatMap((key) =>
        listed([...path, key], side[key], key.replace(/s$/, ""), colour),
      ),
    ),
  ];
}

/** Two corners stand for a rectangle. */
export function outlineOf({ form, points }: Pick<Shape, "form" | "points">): Point[] {
  return form === "area" && points.length === 2 ? corners(bounds(points)) : points;
}

/** The uppermost shape at a point, which may be so far off it. */
export function shapeAt(shapes: Shape[], at: Point, slop: number): Shape | undefined {
  const isOn = (shape: Shape) => {
    const outline = outlineOf(shape);
    if (shape.form === "spot") return outline.some((it) => distance(it, at) <= 1.5 * slop);
    if (shape.form === "area" && !shape.isHollow) return contains(outline, at);
    const sides = edges(outline).slice(0, shape.form === "area" ? undefined : -1);
    return sides.some(([a, b]) => distanceToSegment(at, a, b) <= Math.max(slop, shape.width / 2));
  };
  const isNear = (shape: Shape) => isOn({ ...shape, isHollow: true });
  // A roof must not hide the rooms beneath it.
  const isRoof = (shape: Shape) => shape.form === "area" && shape.entry.level === "top";
  return (
    shapes.findLast((it) => !isRoof(it) && isOn(it)) ??
    shapes.findLast(isOn) ??
    shapes.findLast(isNear)
  );
}

export function movedTo({ path, keys, points: before }: Shape, points: Point[]): Change[] {
  return keys.flatMap((key, nth) => {
    const [to, from] = [points[nth], before[nth]];
    return to && from && distance(to, from) > 0
      ? [{ path: [...path, ...key], value: pairOf(to) }]
      : [];
  });
}
