/** Pieces that are drawn at their true size: a ship, a tank, and the men of a loose group. */

import type { Piece, Point } from "../../protocol.ts";
import { ahead, radians } from "../geometry.ts";
import type { Livery } from "../livery.ts";
import { CHALK, disc, fill, GOLD, INK, inked, type Pen, placed, stroke, write } from "./pen.ts";

/** Men who each stand this many degrees round from the last fill a circle evenly, as seeds do. */
const GOLDEN_ANGLE = 137.5;
const LARGEST_MAN = 900;

/** How wide each man of a loose group is drawn. */
export function manSize({ width, figures = 1 }: Piece): number {
  return Math.min((width * 0.78) / Math.sqrt(Math.max(figures, 1)), LARGEST_MAN);
}

/** Where the men of a loose group stand, the outermost last. */
export function menOf(piece: Piece): Point[] {
  const { at, width, id, figures = 0 } = piece;
  const room = (width - manSize(piece)) / 2;
  return Array.from({ length: figures }, (_, nth) => {
    const share = figures === 1 ? 0 : Math.sqrt((nth + 0.4) / (figures - 0.6));
    return ahead(at.point, (nth + id) * GOLDEN_ANGLE, room * share);
  });
}

/** A gold point at the front of a round base, if it has a facing. */
export function paintPointer(pen: Pen, { at, width, facing }: Piece): void {
  if (facing === null) return;
  const point = `M-260 ${40 - width / 2}l260-340l260 340Z`;
  placed(pen, at.point, radians(facing), () => inked(pen, point, GOLD, 60));
}

/** The ground that a loose group takes up. */
export function paintGroupBase(pen: Pen, piece: Piece, { colour }: Livery): void {
  const base = disc(piece.at.point, piece.width / 2);
  paintPointer(pen, piece);
  fill(pen, base, "#e9e4bdc0");
  fill(pen, base, `${colour}30`);
  stroke(pen, base, colour, 70);
}

const HULL = "M0-1400Q470-950 490-100Q500 800 340 1400H-340Q-500 800-490-100Q-470-950 0-1400Z";

/** A hull in its side's colour, under three masts of square sail. */
export function paintShip(pen: Pen, { width, depth }: Piece, { colour }: Livery): void {
  pen.scale(width / 1000, depth / 2800);
  pen.lineCap = "round";
  stroke(pen, "M-330 1400l-130 420M330 1400l130 420M0 1450v300", "#ffffff90", 70);
  stroke(pen, "M0-1300V-1750", INK, 70);
  for (const y of [-450, -100, 250, 600]) stroke(pen, `M-570 ${y}H570`, INK, 80);
  inked(pen, HULL, colour, 90);
  pen.save();
  pen.scale(0.62, 0.86);
  fill(pen, HULL, "#d9b779");
  pen.restore();
  for (const [y, half] of [
    [800, 480],
    [80, 700],
    [-620, 580],
  ] as const) {
    inked(pen, `M${-half} ${y}Q0 ${y - 620} ${half} ${y}Q0 ${y - 130} ${-half} ${y}Z`, CHALK, 50);
    inked(pen, disc({ x: 0, y: y - 30 }, 55), "#5a3617", 30);
  }
  inked(pen, "M0 1180l330 130l-330 130Z", colour, 50);
}

/** Tracks, a hull and a turret. */
export function paintTank(pen: Pen, { width, depth }: Piece, { colour, letter }: Livery): void {
  pen.scale(width / 1000, Math.max(depth, width * 1.3) / 1400);
  inked(pen, "M-500-660h230V660h-230ZM270-660h230V660h-230Z", "#4a4640", 60);
  stroke(pen, "M-385-640V660M385-640V660", "#9a9484", 200, [50, 110]);
  inked(pen, "M-320-480l90-140h460l90 140V620H-320Z", colour, 70);
  stroke(pen, "M0 0V-850", INK, 150);
  stroke(pen, "M0 0V-830", CHALK, 70);
  inked(pen, disc({ x: 0, y: 90 }, 270), CHALK, 60);
  write(pen, letter, { x: 0, y: 90 }, 420, colour);
}

/** A cloud of puffs, through which what is beneath can just be made out. */
export function paintSmoke(pen: Pen, { width }: Piece): void {
  const cloud = disc({ x: 0, y: 0 }, width * 0.3);
  for (let nth = 0; nth < 7; nth++) {
    disc(ahead({ x: 0, y: 0 }, nth * 51, width * 0.3), width * (nth % 2 ? 0.2 : 0.23), cloud);
  }
  fill(pen, cloud, "#f2f2f0dd");
}

/** Coils between pickets. */
export function paintWire(pen: Pen, { width, depth }: Piece): void {
  const coils = new Path2D();
  for (let x = (depth - width) / 2; x <= (width - depth) / 2; x += depth / 2) {
    coils.addPath(disc({ x, y: 0 }, depth * 0.42));
  }
  stroke(pen, coils, "#3a3a3a", 60);
}

/** Taped ground, with mines in it. */
export function paintMines(pen: Pen, { width }: Piece, { colour }: Livery): void {
  const ground = disc({ x: 0, y: 0 }, width / 2);
  fill(pen, ground, `${colour}20`);
  stroke(pen, ground, colour, 90, [300, 200]);
  for (let nth = 0; nth < 9; nth++) {
    const at = ahead({ x: 0, y: 0 }, nth * GOLDEN_ANGLE, width * 0.14 * Math.sqrt(nth));
    inked(pen, disc(at, 170), "#5a5a52", 40);
  }
}
