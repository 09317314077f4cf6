/** The table and its terrain, with the shadows that make walls stand up. */

import type { Backdrop, Point, Polygon, Surface, Terrain } from "../../protocol.ts";
import { clamp, INCH, radians } from "../geometry.ts";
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
import { paintField, SURFACES } from "./surfaces.ts";

/** The width of the table's wooden edge. */
export const EDGE = 0.6 * INCH;

const OUTLINE = "#47341f";

/** What stands above the ground, in tiers, with the length of each tier's shadow. */
const TIERS: { surfaces: Surface[]; shadow: number }[] = [
  { surfaces: ["low_wall", "timber"], shadow: 130 },
  { surfaces: ["masonry"], shadow: 380 },
];

function rectangle(left: number, top: number, right: number, bottom: number): Polygon {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

/** A stream or road that meets the table's edge goes on beyond it, and so has no end to be seen. */
function runningOff({ surface, outline }: Terrain, size: Point): Terrain {
  const out = (at: number, side: number) =>
    at <= 0 ? -3 * INCH : at >= side ? side + 3 * INCH : at;
  return {
    surface,
    outline: outline.map(({ x, y }) => ({ x: out(x, size.x), y: out(y, size.y) })),
  };
}

/** The wooden edge, marked every six inches like a ruler. */
function paintEdge(pen: Pen, { size }: Backdrop) {
  fill(pen, traced(rectangle(-EDGE, -EDGE, size.x + EDGE, size.y + EDGE)), "#6a4526");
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
function tierOf(view: View, terrain: Terrain[], surfaces: Surface[]): HTMLCanvasElement {
  const layer = sheet(view.width * view.density, view.height * view.density);
  const raised = terrain.filter(({ surface }) => surfaces.includes(surface));
  const carved = terrain.filter(({ surface }) => surface === "yard" || surface === "floor");
  inTableUnits(layer, view);
  for (const { outline } of raised) stroke(layer, traced(outline), OUTLINE, 90);
  for (const { surface, outline } of raised) SURFACES[surface](layer, outline);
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
    if (on) SURFACES.roof(pen, outline);
    pen.globalAlpha = 1;
    stroke(pen, traced(outline), on ? OUTLINE : `${OUTLINE}70`, on ? 75 : 45);
  }
}

export function paintTerrain(pen: Pen, view: View, backdrop: Backdrop, roofs: boolean): void {
  const { size, terrain } = backdrop;
  const table = rectangle(0, 0, size.x, size.y);
  const of = (...surfaces: Surface[]) => terrain.filter((t) => surfaces.includes(t.surface));
  const paint = (shapes: Terrain[]) => {
    for (const { surface, outline } of shapes) SURFACES[surface](pen, outline);
  };
  pen.save();
  inTableUnits(pen, view);
  pen.lineCap = "round";
  paintEdge(pen, backdrop);
  pen.clip(traced(table));
  paintField(pen, table);
  paint(of("road", "water").map((shape) => runningOff(shape, size)));
  paint(of("ditch", "yard", "floor"));
  paint(of("abatis", "trees"));
  for (const { surfaces, shadow } of TIERS) {
    if (of(...surfaces).length > 0) layTier(pen, view, tierOf(view, terrain, surfaces), shadow);
  }
  paintRoofs(pen, of("roof"), roofs);
  paint(of("fixture"));
  for (const width of [500, 260, 90]) stroke(pen, traced(table), "#2a1c0c28", width);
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
