/** The marks that a game chalks on the table: zones, lines and rings. */

import { ALLOWED, BARRED } from "../../looks.ts";
import type { Guide, Point, Shape } from "../../protocol.ts";
import {
  ahead,
  area,
  between,
  contains,
  distance,
  edges,
  INCH,
  least,
  middle,
} from "../geometry.ts";
import { grouped } from "../groups.ts";
import type { Liveries } from "../livery.ts";
import { merged } from "./discs.ts";
import { CHALK, disc, fill, type Pen, segment, stroke, toTable, traced, type View } from "./pen.ts";
import type { Tag } from "./tags.ts";
import { within } from "./texture.ts";

const TONES = { plain: "#4a3b28", allowed: ALLOWED, barred: BARRED };
const LIT = "#fff066";
const PATCH = (10 * INCH) ** 2;

function colourOf({ tone, seat }: Guide, livery: Liveries): string {
  return tone === "plain" && seat !== null ? livery(seat).colour : TONES[tone];
}

function pathOf(shape: Shape): Path2D {
  if (shape.shape === "ring") return disc(shape.centre, shape.radius);
  if (shape.shape === "line") return traced(shape.points, false);
  // Shapes that are shaded as one must all go round the same way, or their overlap would be a hole.
  const turn = edges(shape.outline).reduce((sum, [a, b]) => sum + a.x * b.y - a.y * b.x, 0);
  return traced(turn < 0 ? [...shape.outline].reverse() : shape.outline);
}

/** Barred ground is hatched, so that it is not told from the rest by its colour alone. */
function hatch(pen: Pen, { scale }: View, path: Path2D, size: Point) {
  const lines = new Path2D();
  for (let x = 0; x < size.x + size.y; x += Math.max(10 / scale, (size.x + size.y) / 600)) {
    segment({ x, y: 0 }, { x: x - size.y, y: size.y }, lines);
  }
  fill(pen, path, `${TONES.barred}14`);
  within(pen, path, () => stroke(pen, lines, `${TONES.barred}40`, 1.2 / scale));
}

/** Rings that mean the same are outlined as one, since only their outer rim matters. */
function outlinesOf(guides: Guide[]): [Guide, Path2D][] {
  const kinds = grouped(guides, (guide) => {
    const { shape, tone, seat, text } = guide;
    return shape.shape === "ring" ? `${shape.radius} ${tone} ${seat} ${text}` : guide;
  });
  return [...kinds.values()].flatMap(([first, ...rest]): [Guide, Path2D][] => {
    if (!first) return [];
    if (first.shape.shape !== "ring") return [[first, pathOf(first.shape)]];
    const centres = [first, ...rest].flatMap(({ shape }) =>
      "centre" in shape ? shape.centre : [],
    );
    const distinct = [...new Map(centres.map((at) => [`${at.x} ${at.y}`, at])).values()];
    return [[first, merged(distinct, first.shape.radius).outline]];
  });
}

/** A line that runs along one of the table's edges. */
function isEdge({ shape }: Guide, size: Point): boolean {
  const along = (axis: "x" | "y", at: number) =>
    shape.shape === "line" && shape.points.every((point) => point[axis] === at);
  return along("x", 0) || along("y", 0) || along("x", size.x) || along("y", size.y);
}

/** Ground of one tone is shaded as one, so that it is no darker where two guides overlap. */
function groundOf(guides: Guide[]): Path2D {
  const ground = new Path2D();
  for (const { shape } of guides) if (shape.shape !== "line") ground.addPath(pathOf(shape));
  return ground;
}

/** Small patches such as a hedge must shine to be found, but a broad zone must not hide its terrain. */
function paintAllowed(pen: Pen, { scale }: View, guides: Guide[]) {
  const isPatch = ({ shape }: Guide) => shape.shape === "area" && area(shape.outline) < PATCH;
  const outlines = outlinesOf(guides).map(([, path]) => path);
  for (const path of outlines) stroke(pen, path, TONES.allowed, 4.5 / scale);
  for (const [small, alike] of grouped(guides, isPatch)) {
    fill(pen, groundOf(alike), small ? `${LIT}88` : `${LIT}38`);
  }
  for (const path of outlines) stroke(pen, path, LIT, 2.5 / scale);
}

function paintOutline(pen: Pen, { scale }: View, guide: Guide, path: Path2D, colour: string) {
  const { shape } = guide.shape;
  if (shape === "area" && guide.tone === "plain") fill(pen, path, `${colour}24`);
  const width = shape === "line" ? 2.2 : 1.4;
  const dash = shape === "line" && guide.tone === "plain" ? [] : [6 / scale, 5 / scale];
  stroke(pen, path, "#fffaf080", (width + 2) / scale);
  stroke(pen, path, colour, width / scale, dash);
}

export function paintGuides(
  pen: Pen,
  view: View,
  guides: Guide[],
  livery: Liveries,
  size: Point,
): void {
  const inner = guides.filter((it) => !isEdge(it, size));
  const toned = (...tones: Guide["tone"][]) => inner.filter(({ tone }) => tones.includes(tone));
  pen.save();
  pen.clip(new Path2D(`M0 0H${size.x}V${size.y}H0Z`));
  pen.lineCap = "round";
  if (toned("barred").length > 0) hatch(pen, view, groundOf(toned("barred")), size);
  for (const [guide, path] of outlinesOf(toned("plain", "barred"))) {
    paintOutline(pen, view, guide, path, colourOf(guide, livery));
  }
  paintAllowed(pen, view, toned("allowed"));
  pen.restore();
  for (const guide of guides.filter((it) => isEdge(it, size))) {
    const [path, lit] = [pathOf(guide.shape), guide.tone === "allowed"];
    stroke(pen, path, lit ? TONES.allowed : CHALK, (lit ? 10 : 7) / view.scale);
    stroke(pen, path, lit ? LIT : colourOf(guide, livery), (lit ? 7 : 5) / view.scale);
  }
}

/** Leaves out the lines that end on pieces which are shown elsewhere, such as the links of a chain. */
export function unmoored(guides: Guide[], left: Point[]): Guide[] {
  const isLeft = (point: Point) => left.some((other) => distance(point, other) === 0);
  return guides.filter(({ shape }) => shape.shape !== "line" || !shape.points.some(isLeft));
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
      return at
        ? { text: guide.text, at, colour: colourOf(guide, livery), lift: 0, otherLifts: [24, -24] }
        : [];
    });
    return least(tags, ({ at }) => distance(at, centre)) ?? [];
  });
}
