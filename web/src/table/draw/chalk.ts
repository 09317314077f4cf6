/** What is chalked on the table while an order is made up, and the tape and the lasso. */

import type { Piece, Point } from "../../protocol.ts";
import { ahead, bearing, between, distance, INCH, least } from "../geometry.ts";
import { inches } from "../words.ts";
import { footprint } from "./figures.ts";
import {
  CHALK,
  cross,
  disc,
  fill,
  GOLD,
  INK,
  type Pen,
  segment,
  stroke,
  toTable,
  traced,
  type View,
} from "./pen.ts";
import type { Arrow, Plan, Reach } from "./plan.ts";
import type { Tag } from "./tags.ts";

const FIRE = "#b3261a";
const MOVE = "#1f5c3a";

export function footprints(pieces: readonly Piece[], margin: number): Path2D {
  const path = new Path2D();
  for (const piece of pieces) {
    path.addPath(footprint(piece, margin), { e: piece.at.point.x, f: piece.at.point.y });
  }
  return path;
}

function discs(points: readonly Point[], radius: number): Path2D {
  return points.reduce((path, point) => disc(point, radius, path), new Path2D());
}

/** What lies on the ground, beneath the pieces. */
export function paintUnderlay(pen: Pen, { scale }: View, plan: Plan, size: Point): void {
  const pixel = 1 / scale;
  pen.save();
  pen.clip(new Path2D(`M0 0H${size.x}V${size.y}H0Z`));
  for (const zone of plan.zones) {
    fill(pen, zone, "#ffffff26");
    stroke(pen, zone, plan.colour, 1.5 * pixel, [7 * pixel, 5 * pixel]);
  }
  for (const { outline } of plan.moves) {
    fill(pen, outline, "#ffffff3d");
    stroke(pen, outline, MOVE, 1.5 * pixel);
  }
  for (const { outline, narrow } of plan.ranges) {
    if (narrow || plan.moves.length === 0) fill(pen, outline, "#d8401f1c");
    stroke(pen, outline, `${FIRE}b0`, 1.5 * pixel, [5 * pixel, 4 * pixel]);
  }
  pen.restore();
  const ghosts = footprints(plan.ghosts, -60);
  fill(pen, ghosts, "#fffaf099");
  stroke(pen, ghosts, `${plan.colour}c0`, 1.1 * pixel);
  fill(pen, discs(plan.candidates, 300 + 2 * pixel), "#ffe36ecc");
}

export function paintHalo(pen: Pen, { scale }: View, pieces: readonly Piece[]): void {
  fill(pen, footprints(pieces, 30 + 3.2 / scale), INK);
  fill(pen, footprints(pieces, 30 + 2.2 / scale), "#ffe36e");
}

function paintArrow(pen: Pen, pixel: number, arrow: Arrow, colour: string) {
  const { from, to, aims } = arrow;
  const reached = arrow.reached ?? from;
  const onward = segment(reached, to);
  const mark = disc(to, (aims ? 8 : 5) * pixel);
  for (const angle of aims ? [0, 90, 180, 270] : []) {
    segment(ahead(to, angle, 4 * pixel), ahead(to, angle, 12 * pixel), mark);
  }
  const shaft = new Path2D();
  if (distance(from, reached) > Math.max(12 * pixel, 1.5 * INCH)) {
    const back = bearing(reached, from);
    segment(from, reached, shaft);
    for (const side of [-28, 28]) segment(reached, ahead(reached, back + side, 10 * pixel), shaft);
  }
  pen.globalAlpha = arrow.bold ? 1 : 0.4;
  stroke(pen, onward, "#fffaf050", 3 * pixel);
  stroke(pen, onward, colour, 1.5 * pixel, [(aims ? 7 : 2) * pixel, 4 * pixel]);
  for (const path of [shaft, mark]) {
    stroke(pen, path, "#fffaf0d0", 4.2 * pixel);
    stroke(pen, path, colour, 2.2 * pixel);
  }
  pen.globalAlpha = 1;
}

/** What lies over the pieces. */
export function paintOverlay(pen: Pen, { scale }: View, plan: Plan): void {
  const pixel = 1 / scale;
  pen.lineCap = "round";
  for (const arrow of plan.arrows) {
    const colour = plan.barred ? "#6b6258" : arrow.aims ? FIRE : plan.colour;
    paintArrow(pen, pixel, arrow, colour);
  }
  const crosses = new Path2D();
  for (const point of plan.picked) cross(point, 250 + 3 * pixel, crosses);
  stroke(pen, crosses, CHALK, 5 * pixel);
  stroke(pen, crosses, INK, 2.5 * pixel);
}

/** Names each kind of reach once, on the part of its rim nearest the middle of the view. */
export function reachTags(view: View, plan: Plan): Tag[] {
  const centre = toTable(view, { x: view.width / 2, y: view.height / 2 });
  const tag = (colour: string) => (reach: Reach) => {
    const at = least(reach.posts, (post) => distance(post, centre));
    return at ? [{ text: reach.label, at, colour, lift: 0 }] : [];
  };
  return [...plan.moves.flatMap(tag(MOVE)), ...plan.ranges.flatMap(tag(FIRE))];
}

export function paintLasso(pen: Pen, { scale }: View, loop: Point[]): void {
  fill(pen, traced(loop), "#ffe36e38");
  stroke(pen, traced(loop, false), INK, 4 / scale);
  stroke(pen, traced(loop, false), "#ffe36e", 2 / scale);
}

/** Paints a tape with a mark at each inch, and gives the tag that reads it. */
export function paintTape(pen: Pen, { scale }: View, from: Point, to: Point): Tag {
  const [pixel, length, across] = [1 / scale, distance(from, to), bearing(from, to) + 90];
  pen.lineCap = "butt";
  stroke(pen, segment(from, to), INK, 12 * pixel);
  stroke(pen, segment(from, to), GOLD, 10 * pixel);
  const marks = new Path2D();
  for (let inch = 1; inch * INCH < length; inch++) {
    const at = between(from, to, (inch * INCH) / length);
    const reach = inch % 6 === 0 ? 5 : 0;
    segment(ahead(at, across, -5 * pixel), ahead(at, across, reach * pixel), marks);
  }
  stroke(pen, marks, INK, pixel);
  fill(pen, discs([from, to], 7 * pixel), INK);
  fill(pen, discs([from, to], 2.5 * pixel), CHALK);
  return { text: inches(length), at: to, colour: INK, lift: 34 };
}
