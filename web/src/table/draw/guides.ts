/** The marks that a game chalks on the table: zones, lines and rings. */

import type { Guide, Point, Shape } from "../../protocol.ts";
import { ahead, between, contains, distance, edges, least, middle } from "../geometry.ts";
import { grouped } from "../groups.ts";
import type { Liveries } from "../livery.ts";
import { disc, fill, type Pen, segment, stroke, toTable, traced, type View } from "./pen.ts";
import type { Tag } from "./tags.ts";

const TONES = { plain: "#4a3b28", allowed: "#1f7a44", barred: "#b3261a" };

function colourOf({ tone, seat }: Guide, livery: Liveries): string {
  return tone === "plain" && seat !== null ? livery(seat).colour : TONES[tone];
}

function pathOf(shape: Shape): Path2D {
  if (shape.shape === "ring") return disc(shape.centre, shape.radius);
  return shape.shape === "area" ? traced(shape.outline) : traced(shape.points, false);
}

/** Barred ground is hatched, so that it is not told from the rest by its colour alone. */
function hatch(pen: Pen, { scale }: View, path: Path2D, size: Point) {
  const lines = new Path2D();
  for (let x = 0; x < size.x + size.y; x += Math.max(10 / scale, (size.x + size.y) / 600)) {
    segment({ x, y: 0 }, { x: x - size.y, y: size.y }, lines);
  }
  pen.save();
  pen.clip(path);
  stroke(pen, lines, `${TONES.barred}40`, 1.2 / scale);
  pen.restore();
}

export function paintGuides(
  pen: Pen,
  view: View,
  guides: Guide[],
  livery: Liveries,
  size: Point,
): void {
  const [pixel, barred, allowed] = [1 / view.scale, new Path2D(), new Path2D()];
  const areas = (tone: Guide["tone"]) =>
    guides.filter((it) => it.tone === tone && it.shape.shape !== "line");
  pen.save();
  pen.clip(new Path2D(`M0 0H${size.x}V${size.y}H0Z`));
  pen.lineCap = "round";
  // Ground of one tone is shaded as one, so that it is no darker where two guides overlap.
  for (const { shape } of areas("barred")) barred.addPath(pathOf(shape));
  for (const { shape } of areas("allowed"))
    if (shape.shape === "area") allowed.addPath(pathOf(shape));
  fill(pen, allowed, "#b9ffb866");
  fill(pen, barred, `${TONES.barred}14`);
  if (areas("barred").length > 0) hatch(pen, view, barred, size);
  for (const guide of guides) {
    const [path, colour, { shape }] = [pathOf(guide.shape), colourOf(guide, livery), guide.shape];
    if (shape === "area" && guide.tone === "plain") fill(pen, path, `${colour}1c`);
    const width = shape === "line" ? 2.2 : 1.4;
    const dash = shape === "line" && guide.tone !== "barred" ? [] : [6 * pixel, 5 * pixel];
    stroke(pen, path, "#fffaf080", (width + 2) * pixel);
    stroke(pen, path, colour, width * pixel, dash);
  }
  pen.restore();
}

/** Where a guide's words go: within an area, or on the part of a line or ring nearest the view's middle. */
function postOf(shape: Shape, centre: Point): Point | undefined {
  const nearest = (points: Point[]) => least(points, (point) => distance(point, centre));
  if (shape.shape === "ring")
    return nearest([0, 90, 180, 270].map((way) => ahead(shape.centre, way, shape.radius)));
  const sides = shape.shape === "area" ? edges(shape.outline) : edges(shape.points).slice(0, -1);
  const inside = shape.shape === "area" && contains(shape.outline, middle(shape.outline));
  return inside ? middle(shape.outline) : nearest(sides.map(([a, b]) => between(a, b)));
}

/** Words that several guides share are written once. */
export function guideTags(view: View, guides: Guide[], livery: Liveries): Tag[] {
  const centre = toTable(view, { x: view.width / 2, y: view.height / 2 });
  const worded = grouped(
    guides.filter(({ text }) => text),
    ({ text, seat }) => `${seat} ${text}`,
  );
  return [...worded.values()].flatMap((alike) => {
    const tags = alike.flatMap((guide) => {
      const at = postOf(guide.shape, centre);
      return at ? { text: guide.text, at, colour: colourOf(guide, livery), lift: 0 } : [];
    });
    return least(tags, ({ at }) => distance(at, centre)) ?? [];
  });
}
