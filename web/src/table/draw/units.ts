/** A formed unit: its stands side by side, its front and its flag. */

import { FLAGS } from "../../looks.ts";
import type { Piece, Point } from "../../protocol.ts";
import { ahead, INCH, radians } from "../geometry.ts";
import { isLeader } from "../groups.ts";
import type { Livery } from "../livery.ts";
import { CHALK, disc, fill, GOLD, INK, inked, type Pen, placed, stroke, write } from "./pen.ts";

/** How far up the screen a flag reaches from the middle of its stand. */
export const FLAG_HEIGHT = 1300;
const FLOCK = "#d5d3a0";

function gridOf({ stands }: Piece) {
  return { files: Math.max(stands?.files ?? 1, 1), ranks: Math.max(stands?.ranks ?? 1, 1) };
}

export function standSize(piece: Piece): number {
  const { files, ranks } = gridOf(piece);
  return Math.min(piece.width / files, piece.depth / ranks);
}

/** The middle of each stand, about the unit's own middle with its front up the page. */
function standsOf(piece: Piece): Point[] {
  const { files, ranks } = gridOf(piece);
  return Array.from({ length: files * ranks }, (_, nth) => ({
    x: piece.width * (((nth % files) + 0.5) / files - 0.5),
    y: piece.depth * ((Math.floor(nth / files) + 0.5) / ranks - 0.5),
  }));
}

export function standsOnTable(piece: Piece): Point[] {
  const facing = piece.facing ?? 0;
  return standsOf(piece).map(({ x, y }) =>
    ahead(ahead(piece.at.point, facing + 90, x), facing, -y),
  );
}

function paintBases(pen: Pen, piece: Piece, colour: string, near: boolean) {
  const { files, ranks } = gridOf(piece);
  const [across, along, bases] = [piece.width / files - 70, piece.depth / ranks - 70, new Path2D()];
  const rounding = isLeader(piece) ? across / 2 : 60;
  for (const { x, y } of standsOf(piece)) {
    bases.roundRect(x - across / 2, y - along / 2, across, along, Math.max(rounding, 0));
  }
  stroke(pen, bases, INK, 130);
  fill(pen, bases, near && !isLeader(piece) ? FLOCK : colour);
  if (near) stroke(pen, bases, colour, 70);
}

/** A gold edge with a point in the middle. */
function paintFront(pen: Pen, { width, depth }: Piece, near: boolean) {
  const [half, thick] = [width / 2, near ? 110 : 210];
  const edge = `M${-half} ${-depth / 2 - thick + 70}H-260l260-280l260 280H${half}v${thick}H${-half}Z`;
  inked(pen, edge, GOLD, 60);
}

function paintFlag(pen: Pen, { side, colour, letter }: Livery) {
  const cloth = FLAGS[side % FLAGS.length] ?? FLAGS[0];
  stroke(pen, "M0 0V-1250", INK, 90);
  stroke(pen, cloth, INK, 130);
  fill(pen, cloth, CHALK);
  stroke(pen, cloth, colour, 70);
  write(pen, letter, { x: 380, y: -940 }, 540, colour);
  inked(pen, disc({ x: 0, y: 0 }, 80), GOLD, 50);
}

/** `paintStand` is called at the middle of each stand, with the pen turned to the unit's facing. */
export function paintUnit(
  pen: Pen,
  piece: Piece,
  livery: Livery,
  near: boolean,
  paintStand: (at: Point) => void,
): void {
  placed(pen, piece.at.point, radians(piece.facing ?? 0), () => {
    paintBases(pen, piece, livery.colour, near);
    if (piece.facing !== null && !isLeader(piece)) paintFront(pen, piece, near);
    for (const at of standsOf(piece)) paintStand(at);
  });
  if (standsOf(piece).length < 2) return;
  placed(pen, piece.at.point, 0, () => {
    const size = (standSize(piece) / INCH) * (near ? 0.75 : 1);
    pen.scale(size, size);
    paintFlag(pen, livery);
  });
}
