/** Small labels that keep their size on the screen: units' numbers, heroes' names, distances. */

import type { Piece, Point } from "../../protocol.ts";
import { type Box, clamp, distance, least, middle } from "../geometry.ts";
import { grouped } from "../groups.ts";
import type { Liveries } from "../livery.ts";
import {
  CHALK,
  fill,
  inPixels,
  type Pen,
  SANS,
  stroke,
  toScreen,
  type View,
  write,
} from "./pen.ts";
import { showsMiniatures } from "./pieces.ts";

export interface Tag {
  text: string;
  at: Point;
  colour: string;
  /** How many pixels above `at` its middle is. */
  lift: number;
  /** The piece that a tap on it stands for. */
  piece?: Piece;
}

export interface PaintedTag {
  piece: Piece | undefined;
  /** Where it is on the screen. */
  box: Box;
}

/** Paints tags in order, leaving out any that would cover an earlier one. */
export function paintTags(pen: Pen, view: View, tags: readonly Tag[], size: number): PaintedTag[] {
  const taken: PaintedTag[] = [];
  inPixels(pen, view);
  pen.font = `700 ${size}px ${SANS}`;
  for (const { text, at, colour, lift, piece } of tags) {
    const spot = toScreen(view, at);
    if (spot.x < 0 || spot.x > view.width || spot.y < 0 || spot.y > view.height) continue;
    const [width, height] = [pen.measureText(text).width + size * 0.6, size * 1.35];
    const x = clamp(spot.x, width / 2 + 2, view.width - width / 2 - 2);
    const y = Math.max(spot.y - lift, height / 2 + 2);
    const [left, top] = [x - width / 2, y - height / 2];
    const box = { left, top, right: left + width, bottom: top + height };
    const covers = ({ box: other }: PaintedTag) =>
      other.left < box.right && left < other.right && other.top < box.bottom && top < other.bottom;
    if (taken.some(covers)) continue;
    taken.push({ piece, box });
    const plate = new Path2D();
    plate.roundRect(left, top, width, height, 3);
    stroke(pen, plate, CHALK, 2);
    fill(pen, plate, colour);
    write(pen, text, { x, y }, size, CHALK);
  }
  return taken;
}

/** A name over each hero and block, and a letter and number over each unit or loose command. */
export function pieceTags(pieces: readonly Piece[], view: View, livery: Liveries): Tag[] {
  const lift = 8 + view.scale * (showsMiniatures(view) ? 620 : 330);
  const tag = (piece: Piece, text: string) => ({
    text,
    at: piece.at.point,
    colour: livery(piece.seat).colour,
    lift,
    piece,
  });
  const isNamed = ({ symbol }: Piece) => symbol === "hero" || symbol === "block";
  const men = pieces.filter((piece) => !isNamed(piece) && piece.symbol !== "marker");
  const units = [...grouped(men, ({ seat, unit }) => `${seat} ${unit}`).values()];
  const leaders = units
    .filter((unit) => unit.length >= 5)
    .flatMap((unit) => {
      const centre = middle(unit.map(({ at }) => at.point));
      return least(unit, ({ at }) => distance(at.point, centre)) ?? [];
    });
  return [
    ...pieces.filter(isNamed).map((piece) => tag(piece, piece.name)),
    ...leaders.map((piece) => tag(piece, `${livery(piece.seat).letter}${piece.unit ?? ""}`)),
  ];
}
