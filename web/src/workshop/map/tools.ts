/** What can be drawn on a game's map, and the entries that each makes. */
import { listOf, textOf } from "../../loose.ts";
import type { Change, Point, Surface } from "../../protocol.ts";
import { between, bounds, distance, middle } from "../../table/geometry.ts";
import { perInch } from "../../table/words.ts";
import { capital, spaced } from "../../ui/words.ts";
import { snake } from "../declarations.ts";
import { added, measureOf, type Path, rounded, sidesOf, type Tree, treeOf } from "../outline.ts";
import { declaredIn, troopsOf } from "../troops.ts";
import type { Work } from "../work.ts";
import { colourOf, type Form, isSurface, LISTS, pairOf } from "./shapes.ts";

export interface Tool {
  group: string;
  label: string;
  form: Form;
  surface?: Surface;
  colour?: string;
  /** The first change is of the shape that is then selected. */
  draw(points: Point[], tree: Tree): Change[];
}

/** The surfaces that are drawn as a line, each with its width in inches. */
const STRIPS: Partial<Record<Surface, number>> = {
  hedge: 0.75,
  fence: 0.25,
  low_wall: 0.5,
  timber: 0.5,
  masonry: 0.5,
  road: 2.5,
  ditch: 1,
};
const RIVER = 2;

const inches = (tree: Tree, length: number) => rounded(length * perInch(measureOf(tree)));

function placed(form: Form, points: Point[]): Tree {
  const pairs = points.map(pairOf);
  return {
    area: { shape: pairs },
    line: { line: pairs },
    span: { from: pairs[0], to: pairs.at(-1) },
    spot: { at: pairs[0] },
  }[form];
}

function tool(
  group: string,
  label: string,
  form: Form,
  list: Path,
  keys: (tree: Tree) => Tree,
  looks?: Pick<Tool, "surface" | "colour">,
): Tool {
  const draw = (points: Point[], tree: Tree) =>
    added(tree, list, { ...keys(tree), ...placed(form, points) });
  return { group, label, form, ...looks, draw };
}

const LABEL = tool("Markers", "Label", "spot", ["labels"], () => ({ text: "A place" }));

/** The surface of each kind of terrain that the rules declare. */
export function looksOf(work: Work): Map<string, Surface | undefined> {
  const kinds = declaredIn(work).filter(({ sort, name }) => sort === "terrain" && name !== "Zone");
  return new Map(
    kinds.map(({ name, body }) => [snake(name), [body.match(/\blook (\w+)/)?.[1]].find(isSurface)]),
  );
}

export function toolsOfAText(work: Work): Tool[] {
  const terrain = [...looksOf(work)].flatMap(([kind, surface]) => {
    const [label, width] = [capital(spaced(kind)), surface && STRIPS[surface]];
    const strip = (name: string, wide: number) =>
      tool("Terrain", name, "line", ["terrain"], (tree) => ({ kind, width: inches(tree, wide) }), {
        surface,
      });
    const area = tool("Terrain", label, "area", ["terrain"], () => ({ kind }), { surface });
    return width
      ? [strip(label, width)]
      : surface === "water"
        ? [area, strip(`${label}, as a line`, RIVER)]
        : [area];
  });
  const markers = new Set(
    declaredIn(work)
      .filter((it) => it.sort === "marker")
      .map((it) => snake(it.name)),
  );
  const forces = sidesOf(work.outline.value).flatMap(({ key, path, side }, nth): Tool[] => {
    const [group, colour] = [textOf(side.name) || capital(spaced(key)), colourOf(key, nth)];
    const draw = (points: Point[]) => [{ path: [...path, "zone"], value: points.map(pairOf) }];
    const troops = side.army ? [] : troopsOf(work);
    const units = troops.map((it) =>
      tool(group, it.name, "spot", [...path, "units"], () => ({ type: it.key }), { colour }),
    );
    return [{ group, label: "Zone", form: "area", colour, draw }, ...units];
  });
  const marker = (kind: string) =>
    tool("Markers", capital(spaced(kind)), "spot", ["markers"], () => ({ kind }));
  return [...terrain, ...[...markers].map(marker), LABEL, ...forces];
}

/** A name that nothing in a list has yet. */
function unused(tree: Tree, list: string, noun: string): string {
  const names = listOf(tree[list]).map((it) => treeOf(it).name);
  let number = 1;
  while (names.includes(`${noun} ${number}`)) number++;
  return `${noun} ${number}`;
}

/** The shape that is left inside a wall. */
function within(points: Point[], wall: number): Point[] {
  const [{ left, top, right, bottom }, centre] = [bounds(points, -wall), middle(points)];
  if (points.length === 2)
    return [
      { x: left, y: top },
      { x: right, y: bottom },
    ];
  return points.map((it) => between(it, centre, Math.min(1, (1.5 * wall) / distance(it, centre))));
}

/** A mass of wall, with a yard or a room carved out of it. */
function enclosure(label: string, surface: Surface, kind: string | null, isRoofed: boolean): Tool {
  const draw = (points: Point[], tree: Tree) => {
    const [shape, inside] = [points, within(points, inches(tree, 0.5))].map((it) => it.map(pairOf));
    const name = unused(tree, "areas", isRoofed ? "building" : "yard");
    const areas = isRoofed
      ? [
          { name, level: "indoors", shape: inside },
          { name: `the roof of ${name}`, level: "top", shape },
        ]
      : [{ name, shape: inside }];
    return [
      ...added(tree, ["walls"], { shape, ...(kind && { kind }) }),
      ...added(tree, ["areas"], ...areas),
    ];
  };
  return { group: "Walls", label, form: "area", surface, draw };
}

export function toolsOfASiege(outline: Tree): Tool[] {
  const sectors = listOf(outline.sectors).map(treeOf);
  const sector = sectors[0]?.key;
  const named =
    (list: string, noun: string, more: Tree = {}) =>
    (tree: Tree) => ({ name: unused(tree, list, noun), ...more });
  const way = (kind: string) =>
    tool("Ways in", capital(spaced(kind)), "span", ["passages"], () => ({ kind }), {
      surface: "bridge",
    });
  const ground = (list: string) => (kind: Surface) =>
    tool("Ground", capital(kind), "area", [list], () => ({ kind }), { surface: kind });
  return [
    enclosure("Walled yard", "masonry", null, false),
    enclosure("Low-walled yard", "low_wall", "low", false),
    enclosure("Building", "roof", null, true),
    tool("Walls", "Solid wall", "area", ["walls"], () => ({}), { surface: "masonry" }),
    tool("Walls", "Palisade", "area", ["walls"], () => ({ kind: "timber" }), { surface: "timber" }),
    tool("Walls", "Wall top", "area", ["areas"], named("areas", "wall top", { level: "top" }), {
      surface: "roof",
    }),
    ...["door", "gate", "breach", "window", "unfinished_wall", "stairs", "ramp"].map(way),
    ...(["ditch", "abatis"] as const).map(ground("obstacles")),
    ...(["water", "road", "trees"] as const).map(ground("scenery")),
    tool("Markers", "Flag", "spot", ["flags"], named("flags", "flag")),
    tool(
      "Markers",
      "Gun",
      "spot",
      ["guns"],
      named("guns", "gun", { kind: "light", sector, facing: 0 }),
    ),
    tool("Markers", "Hero", "spot", ["heroes"], named("heroes", "Hero", { sector })),
    LABEL,
    ...sectors.map((it, nth) =>
      tool("Defenders' posts", textOf(it.name), "span", ["sectors", nth, "posts"], () => ({}), {
        colour: colourOf("blue", 0),
      }),
    ),
  ];
}

/** Changes that leave a bare table, and of a siege's defenders one seat with no posts. */
export function cleared(tree: Tree): Change[] {
  const lists = LISTS.filter((key) => key !== "columns" && tree[key]).map((key) => ({
    path: [key],
    value: [],
  }));
  const sectors = listOf(tree.sectors)
    .map((_, nth) => ({ path: ["sectors", nth], value: null }))
    .reverse();
  const garrison = {
    path: ["sectors", 0],
    value: { key: "garrison", name: "Garrison", share: 100, tennesseans: true, posts: [] },
  };
  return [...lists, ...sectors, ...(sectors.length > 0 ? [garrison] : [])];
}
