/** The table and its terrain, with the shadows that make walls stand up. */

import type { Backdrop, Point, Surface, Terrain } from "../../protocol.ts";
import {
  ahead,
  area,
  bearing,
  between,
  bounds,
  clamp,
  corners,
  edges,
  INCH,
  inBox,
  radians,
} from "../geometry.ts";
import { paintGround } from "./country.ts";
import {
  fill,
  inPixels,
  inTableUnits,
  type Pen,
  placed,
  SERIF,
  segment,
  sheet,
  stroke,
  toScreen,
  traced,
  type View,
} from "./pen.ts";
import { brushOf } from "./surfaces.ts";
import type { Climate } from "./texture.ts";
import { paintVerge } from "./works.ts";

/** The width of the table's wooden edge. */
export const EDGE = 0.6 * INCH;

/** A side that touches the table's edge, and whose middle is this near it, is an end. */
const BRINK = 0.45 * INCH;

const OUTLINE = "#47341f";

/** What stands above the ground, in tiers, with the length of each tier's shadow. */
const TIERS: { surfaces: Surface[]; shadow: number }[] = [
  { surfaces: ["low_wall", "timber"], shadow: 130 },
  { surfaces: ["masonry"], shadow: 380 },
];

/** The surfaces that come in thin strips, and in broad ones. */
const THIN: Surface[] = ["hedge", "fence", "low_wall", "timber"];
const BANDS: Surface[] = ["road", "bridge", "ford", "building", "masonry", "ditch", "fixture"];

/** A stream or road that meets the table's edge goes on beyond it, and so has no end to be seen. */
function runningOff({ surface, outline }: Terrain, size: Point): Terrain {
  const table = bounds([{ x: 0, y: 0 }, size]);
  const side = (at: number, length: number) => (at <= BRINK ? -1 : at >= length - BRINK ? 1 : 0);
  const run = ([from, to]: [Point, Point]): Point[] => {
    const [{ x, y }, square] = [between(from, to), bearing(from, to) + 90];
    const step = ahead({ x: 0, y: 0 }, square, 1);
    const outward = Math.sign(step.x * side(x, size.x) + step.y * side(y, size.y));
    const touches = [from, to].some((at) => !inBox(table, at, -1));
    return outward === 0 || !touches
      ? [from]
      : [from, ...[from, to].map((at) => ahead(at, square, outward * 4 * INCH))];
  };
  return { surface, outline: edges(outline).flatMap(run) };
}

/** The wooden edge, marked every six inches like a ruler. */
function paintEdge(pen: Pen, { size }: Backdrop) {
  fill(pen, traced(corners(bounds([{ x: 0, y: 0 }, size], EDGE))), "#6a4526");
  const marks = new Path2D();
  for (let x = 0; x <= size.x; x += 6 * INCH) {
    segment({ x, y: -EDGE / 2 }, { x, y: size.y + EDGE / 2 }, marks);
  }
  for (let y = 0; y <= size.y; y += 6 * INCH) {
    segment({ x: -EDGE / 2, y }, { x: size.x + EDGE / 2, y }, marks);
  }
  stroke(pen, marks, "#e0c48f", 60);
}

/** Paints a tier on a sheet of its own, outlines it, and carves the yards and rooms out. */
function tierOf(view: View, raised: Terrain[], carved: Terrain[]): HTMLCanvasElement {
  const layer = sheet(view.width * view.density, view.height * view.density);
  inTableUnits(layer, view);
  for (const { outline } of raised) stroke(layer, traced(outline), OUTLINE, 90);
  for (const { surface, outline } of raised) brushOf(surface)(layer, outline, "grass");
  layer.globalCompositeOperation = "source-atop";
  for (const { outline } of carved) stroke(layer, traced(outline), OUTLINE, 90);
  layer.globalCompositeOperation = "destination-out";
  for (const { outline } of carved) fill(layer, traced(outline), OUTLINE);
  return layer.canvas;
}

/** Lays a tier over its shadow. Blurring is slow, so the shadow is made small and enlarged. */
function layTier(pen: Pen, view: View, tier: HTMLCanvasElement, length: number) {
  const shrink = clamp(view.scale * view.density * 150, 2, 8);
  const [small, reach] = [
    sheet(tier.width / shrink, tier.height / shrink),
    (length * view.scale * view.density) / shrink,
  ];
  const { width, height } = small.canvas;
  small.shadowColor = "#2a1c0c80";
  small.shadowBlur = reach * 0.8;
  // The tier itself is drawn off the sheet, so that only its shadow falls on it.
  small.shadowOffsetX = width + reach * 0.8;
  small.shadowOffsetY = reach;
  small.drawImage(tier, -width, 0, width, height);
  pen.save();
  pen.resetTransform();
  pen.drawImage(small.canvas, 0, 0, tier.width, tier.height);
  pen.drawImage(tier, 0, 0);
  pen.restore();
}

/** A roof lets the rooms beneath show through; with the roofs off, it is only an outline. */
function paintRoofs(pen: Pen, roofs: Terrain[], on: boolean) {
  for (const { outline } of roofs) {
    pen.globalAlpha = 0.56;
    if (on) brushOf("roof")(pen, outline, "grass");
    pen.globalAlpha = 1;
    stroke(pen, traced(outline), on ? OUTLINE : `${OUTLINE}70`, on ? 75 : 45);
  }
}

/** The last cover to lie over most of the table. Sand that has pasture on it is no desert. */
function climateOf(terrain: Terrain[], size: Point): Climate {
  const wide = terrain.filter(({ outline }) => area(outline) > (size.x * size.y) / 2);
  const cover = wide.map(({ surface }) => surface).findLast(isCover) ?? "grass";
  return cover === "sand" && terrain.some(({ surface }) => surface === "grass") ? "dry" : cover;
}

function isCover(surface: Surface): surface is "grass" | "sand" | "snow" {
  return surface === "grass" || surface === "sand" || surface === "snow";
}

/** Paints a photo of the real table, with a line round each shape that the rules go by. */
export function paintPhoto(
  pen: Pen,
  view: View,
  backdrop: Backdrop,
  laid: Terrain[],
  photo: ImageBitmap,
): void {
  pen.save();
  inTableUnits(pen, view);
  paintEdge(pen, backdrop);
  pen.drawImage(photo, 0, 0, backdrop.size.x, backdrop.size.y);
  for (const [colour, pixels] of [
    ["#0007", 3],
    ["#fffd", 1.2],
  ] as const) {
    [pen.strokeStyle, pen.lineWidth] = [colour, pixels / view.scale];
    for (const { outline } of [...backdrop.terrain, ...laid]) pen.stroke(traced(outline));
  }
  pen.restore();
}

/**
 * Paints the backdrop with what has been `laid` during the game. Shapes go down by kind, the lowest
 * first, so that a field that is drawn late does not bury a house.
 */
export function paintTerrain(
  pen: Pen,
  view: View,
  backdrop: Backdrop,
  laid: Terrain[],
  roofs: boolean,
): void {
  const [{ size }, terrain] = [backdrop, [...backdrop.terrain, ...laid]];
  const [table, climate] = [corners(bounds([{ x: 0, y: 0 }, size])), climateOf(terrain, size)];
  // Water that fills the table is a sea, which lies under its islands as grass would.
  const isSea = ({ surface, outline }: Terrain) =>
    surface === "water" && area(outline) >= area(table);
  const covers = terrain.filter((it) => isCover(it.surface) || isSea(it));
  const unpainted = new Set(terrain.filter((it) => !covers.includes(it)));
  const of = (...surfaces: Surface[]) => {
    const shapes = terrain.filter((it) => surfaces.includes(it.surface) && !isSea(it));
    for (const shape of shapes) unpainted.delete(shape);
    return shapes;
  };
  const running = (...surfaces: Surface[]) => of(...surfaces).map((it) => runningOff(it, size));
  const paint = (shapes: Terrain[]) => {
    for (const { surface, outline } of shapes) brushOf(surface)(pen, outline, climate);
  };
  pen.save();
  inTableUnits(pen, view);
  pen.lineCap = "round";
  paintEdge(pen, backdrop);
  pen.clip(traced(table));
  if (!covers.some(({ outline }) => area(outline) >= area(table))) paintGround(pen, table);
  paint([...covers.map((it) => (isSea(it) ? runningOff(it, size) : it)), ...of("field")]);
  paint(running("hill"));
  paint(of("rough", "marsh"));
  for (const { outline } of running("road")) paintVerge(pen, outline);
  paint(running("road", "water"));
  paint(of("ford", "bridge", "ditch", "yard", "floor"));
  paint(of("abatis", "trees", "orchard", "fence", "hedge"));
  const carved = backdrop.terrain.filter(
    ({ surface }) => surface === "yard" || surface === "floor",
  );
  for (const { surfaces, shadow } of TIERS) {
    const raised = of(...surfaces);
    if (raised.length > 0) layTier(pen, view, tierOf(view, raised, carved), shadow);
  }
  paint(of("building"));
  paintRoofs(pen, of("roof"), roofs);
  paint([...unpainted]);
  for (const width of [500, 260, 90]) stroke(pen, traced(table), "#2a1c0c28", width);
  pen.restore();
}

/** A sample of a surface, in a square of so many of the canvas's pixels. */
export function paintSwatch(pen: Pen, surface: Surface, side: number): void {
  const span = 3.4 * INCH;
  const [across, down] = [
    THIN.includes(surface) ? 1650 : 1400,
    THIN.includes(surface) ? 200 : BANDS.includes(surface) ? 750 : 1400,
  ];
  const whole = corners(bounds([{ x: 0, y: 0 }], span / 2));
  pen.save();
  pen.setTransform(side / span, 0, 0, side / span, side / 2, side / 2);
  pen.lineCap = pen.lineJoin = "round";
  fill(pen, traced(whole), surface === "bridge" || surface === "ford" ? "#5f97a3" : "#bfc088");
  brushOf(surface)(
    pen,
    corners({ left: -across, top: -down, right: across, bottom: down }),
    "grass",
  );
  pen.restore();
}

/** The names of places, which shrink more slowly than the table, and vanish when they would crowd it. */
export function paintLabels(pen: Pen, view: View, { labels }: Backdrop): void {
  if (view.scale * INCH < 4) return;
  const size = clamp(view.scale * 950, 6.8, 22);
  inPixels(pen, view);
  pen.font = `650 ${size}px ${SERIF}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineWidth = size / 4;
  pen.strokeStyle = "#eee0b9b0";
  pen.fillStyle = "#46331d";
  for (const { text, at, turned } of labels) {
    placed(pen, toScreen(view, at), radians(turned), () => {
      pen.strokeText(text, 0, 0);
      pen.fillText(text, 0, 0);
    });
  }
}
