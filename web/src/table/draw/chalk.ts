/** What is chalked on the table while an order is made up, and the tape and the lasso. */

import type { Pen as Nib, Piece, Point } from "../../protocol.ts";
import {
  ahead,
  bearing,
  between,
  bounds,
  distance,
  INCH,
  inBox,
  least,
  radians,
} from "../geometry.ts";
import { gapToPiece } from "../ground.ts";
import { isHandled } from "../groups.ts";
import type { Liveries } from "../livery.ts";
import { lengthWords, RULER } from "../words.ts";
import { footprint } from "./figures.ts";
import { guideTags } from "./guides.ts";
import {
  CHALK,
  cross,
  disc,
  fill,
  GOLD,
  INK,
  inked,
  type Pen,
  segment,
  stroke,
  toTable,
  traced,
  type View,
} from "./pen.ts";
import type { Arrow, Plan, Reach } from "./plan.ts";
import { heightOf, type Tag } from "./tags.ts";
import { asSeen } from "./tokens.ts";

const FIRE = "#b3261a";
const MOVE = "#1f5c3a";
/** How many pixels above a dragged piece a tag must be, to be read past the finger and the handle. */
const CLEAR_OF_FINGER = 70;
const READING_ROW = 21;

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
export function paintUnderlay(pen: Pen, view: View, plan: Plan, size: Point): void {
  const pixel = 1 / view.scale;
  pen.save();
  pen.clip(new Path2D(`M0 0H${size.x}V${size.y}H0Z`));
  if (plan.unseen) fill(pen, plan.unseen, "#1b223855");
  const spots = discs(plan.spots, Math.max(300, 3.5 * pixel));
  fill(pen, spots, "#ffe36e");
  stroke(pen, spots, MOVE, 1.2 * pixel);
  for (const zone of plan.zones) {
    fill(pen, zone, "#ffffff26");
    stroke(pen, zone, plan.colour, 1.5 * pixel, [7 * pixel, 5 * pixel]);
  }
  for (const { outline } of plan.moves) {
    fill(pen, outline, "#ffffff3d");
    stroke(pen, outline, MOVE, 1.5 * pixel);
  }
  for (const { outline, narrow } of plan.ranges) {
    if (!plan.unseen && (narrow || plan.moves.length === 0)) fill(pen, outline, "#d8401f1c");
    stroke(pen, outline, `${FIRE}b0`, 1.5 * pixel, [5 * pixel, 4 * pixel]);
  }
  pen.restore();
  const figures = plan.ghosts.map(({ piece }) => piece).filter((piece) => !isHandled(piece));
  const ghosts = footprints(figures, -60);
  fill(pen, ghosts, "#fffaf099");
  stroke(pen, ghosts, `${plan.colour}c0`, 1.1 * pixel);
  fill(pen, discs(plan.candidates, 300 + 2 * pixel), "#ffe36ecc");
  paintArrows(pen, pixel, plan, false);
  const seen = (pieces: Piece[]) => pieces.map((piece) => asSeen(piece, view));
  fill(pen, footprints(seen(plan.idle), Math.min(3.5 * pixel, 400)), "#fffaf0d8");
  const marked = footprints(seen(plan.marked), Math.min(5 * pixel, 600));
  fill(pen, marked, "#ffe36e99");
  stroke(pen, marked, FIRE, 2 * pixel, [5 * pixel, 3 * pixel]);
}

export function paintHalo(
  pen: Pen,
  { scale }: View,
  pieces: readonly Piece[],
  barred = false,
): void {
  fill(pen, footprints(pieces, 30 + 3.2 / scale), INK);
  fill(pen, footprints(pieces, 30 + 2.2 / scale), barred ? "#ff4a36" : "#ffe36e");
}

function paintArrow(pen: Pen, pixel: number, arrow: Arrow, colour: string) {
  const { from, to, aims } = arrow;
  const reached = arrow.reached ?? from;
  const [onward, mark] = [new Path2D(), new Path2D()];
  if (to) {
    segment(reached, to, onward);
    disc(to, (aims ? 8 : 5) * pixel, mark);
    for (const angle of aims ? [0, 90, 180, 270] : []) {
      segment(ahead(to, angle, 4 * pixel), ahead(to, angle, 12 * pixel), mark);
    }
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

function paintArrows(pen: Pen, pixel: number, plan: Plan, withGoal: boolean) {
  pen.lineCap = "round";
  for (const arrow of plan.arrows.filter(({ to }) => Boolean(to) === withGoal)) {
    const colour = plan.barred ? "#6b6258" : arrow.aims ? FIRE : plan.colour;
    paintArrow(pen, pixel, arrow, colour);
  }
}

/** What lies over the pieces. */
export function paintOverlay(pen: Pen, { scale }: View, plan: Plan): void {
  const pixel = 1 / scale;
  paintArrows(pen, pixel, plan, true);
  const crosses = new Path2D();
  for (const point of plan.picked) cross(point, 250 + 3 * pixel, crosses);
  stroke(pen, crosses, CHALK, 5 * pixel);
  stroke(pen, crosses, INK, 2.5 * pixel);
}

/** Names each kind of reach once, on the clear part of its rim nearest the middle of the view. */
export function reachTags(view: View, plan: Plan, pieces: Piece[], size: Point): Tag[] {
  const units = [...pieces, ...plan.ghosts.map(({ piece }) => piece)].filter(isHandled);
  const table = bounds([{ x: 0, y: 0 }, size], INCH);
  const isClear = (post: Point) =>
    inBox(table, post) && units.every((unit) => gapToPiece(unit, post) > 32 / view.scale);
  const centre = toTable(view, { x: view.width / 2, y: view.height / 2 });
  const tag = (colour: string) => (reach: Reach) => {
    const at = least(reach.posts.filter(isClear), (post) => distance(post, centre));
    return at ? [{ text: reach.label, at, colour, lift: 0 }] : [];
  };
  return [...plan.moves.flatMap(tag(MOVE)), ...plan.ranges.flatMap(tag(FIRE))];
}

/** Beside a selected unit: how much of its move it spends and, during a drag, why it is barred. */
export function ghostTags(view: View, plan: Plan, dragging: boolean): Tag[] {
  const ghost = plan.ghosts.find(({ piece }) => piece.id === plan.selected[0]?.id);
  const piece = ghost?.piece ?? plan.selected[0];
  if (!piece || !isHandled(piece)) return [];
  const { spent = null, barred = plan.barred !== null } = ghost ?? {};
  const lift = (dragging ? CLEAR_OF_FINGER : 24) + view.scale * heightOf(piece, view);
  // The handle is ahead of a unit, so the tag keeps to the other side while a finger is not on it.
  const below = !dragging && piece.facing !== null && Math.cos(radians(piece.facing)) > 0;
  const [best, other] = below ? [-lift, lift] : [lift, -lift];
  const otherLifts = [
    other,
    best + Math.sign(best) * READING_ROW,
    other + Math.sign(other) * READING_ROW,
  ];
  const tag = { at: piece.at.point, lift: best, otherLifts };
  if (barred) return dragging && plan.barred ? [{ ...tag, text: plan.barred, colour: FIRE }] : [];
  if (!spent) return [];
  return [
    {
      ...tag,
      text: `${lengthWords(spent.distance)} of ${lengthWords(spent.allowance)}`,
      colour: MOVE,
    },
  ];
}

/** What the preview writes on the table, such as the odds of a charge. During a drag it clears the finger. */
export function readingTags(view: View, plan: Plan, livery: Liveries, dragging: boolean): Tag[] {
  const lift = dragging ? CLEAR_OF_FINGER / 2 : 0;
  const otherLifts = [1, -1, 2, -2, 3, -3].map((rows) => lift + rows * READING_ROW);
  return plan.foreseen
    .flatMap((guide) => guideTags(view, [guide], livery))
    .map((tag) => ({ ...tag, lift, colour: INK, otherLifts }));
}

/** The stroke that a pen is making, at its true width if it is a line. */
export function paintSketch(
  pen: Pen,
  { scale }: View,
  { stroke: kind }: Nib,
  points: Point[],
): void {
  const path = traced(points, kind.stroke === "area");
  pen.lineCap = "round";
  if (kind.stroke === "area") fill(pen, path, "#fffaf066");
  if (kind.stroke === "line") stroke(pen, path, "#fffaf099", kind.width);
  stroke(pen, path, CHALK, 4 / scale);
  stroke(pen, path, INK, 2 / scale, [6 / scale, 5 / scale]);
  inked(pen, discs(points, 3.5 / scale), GOLD, 2.5 / scale);
}

export function paintLasso(pen: Pen, { scale }: View, loop: Point[]): void {
  fill(pen, traced(loop), "#ffe36e38");
  stroke(pen, traced(loop, false), INK, 4 / scale);
  stroke(pen, traced(loop, false), "#ffe36e", 2 / scale);
}

/** Paints a tape with a mark at each inch or centimetre, and gives the tag that reads it. */
export function paintTape(pen: Pen, { scale }: View, from: Point, to: Point): Tag {
  const [pixel, length, across] = [1 / scale, distance(from, to), bearing(from, to) + 90];
  pen.lineCap = "butt";
  stroke(pen, segment(from, to), INK, 12 * pixel);
  stroke(pen, segment(from, to), GOLD, 10 * pixel);
  const marks = new Path2D();
  for (let mark = 1; mark * RULER.unit < length; mark++) {
    const at = between(from, to, (mark * RULER.unit) / length);
    const reach = mark % (RULER.sign === "″" ? 6 : 5) === 0 ? 5 : 0;
    segment(ahead(at, across, -5 * pixel), ahead(at, across, reach * pixel), marks);
  }
  stroke(pen, marks, INK, pixel);
  fill(pen, discs([from, to], 7 * pixel), INK);
  fill(pen, discs([from, to], 2.5 * pixel), CHALK);
  return { text: lengthWords(length), at: to, colour: INK, lift: 34 };
}
