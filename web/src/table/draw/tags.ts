/** Small labels that keep their size on the screen: units' numbers, heroes' names, distances. */

import type { Piece, PieceId, Point, Seat } from "../../protocol.ts";
import { type Box, clamp, distance, least, middle, radians } from "../geometry.ts";
import { bodies, grouped } from "../groups.ts";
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
import { showsLetters, showsMiniatures } from "./pieces.ts";

/** Fewer men than this go without a tag. */
const TAGGED_BODY = 6;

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

export interface Caption {
  text: string;
  /** Whether it only repeats the letter on the pieces, and so is needed only from afar. */
  letter: boolean;
}

/**
 * The pieces that carry a tag: each hero and block, the middle man of each unit that the viewer
 * commands, and the middle man of each other body.
 */
export function captionsOf(pieces: Piece[], livery: Liveries, held: (seat: Seat) => boolean) {
  const isNamed = ({ symbol }: Piece) => symbol === "hero" || symbol === "block";
  const captions = new Map<PieceId, Caption>();
  for (const { id, name } of pieces.filter(isNamed))
    captions.set(id, { text: name, letter: false });
  const men = pieces.filter((piece) => !isNamed(piece) && piece.symbol !== "marker");
  const unitOf = ({ seat, unit }: Piece) => (held(seat) ? unit : null);
  for (const fellows of grouped(men, (piece) => `${piece.seat} ${unitOf(piece)}`).values()) {
    for (const body of bodies(fellows).filter(({ length }) => length >= TAGGED_BODY)) {
      const centre = middle(body.map(({ at }) => at.point));
      const bearer = least(body, ({ at }) => distance(at.point, centre));
      if (!bearer) continue;
      const text = `${livery(bearer.seat).letter}${unitOf(bearer) ?? ""}`;
      captions.set(bearer.id, { text, letter: unitOf(bearer) === null });
    }
  }
  return captions;
}

/** How far up the screen a piece's picture reaches from its middle, in table units. */
function heightOf({ symbol, width, depth, facing }: Piece, view: View): number {
  const turn = radians(facing ?? 0);
  if (symbol === "block")
    return (Math.abs(width * Math.sin(turn)) + Math.abs(depth * Math.cos(turn))) / 2;
  if (showsMiniatures(view)) return 620;
  return symbol === "hero" ? 460 : 250;
}

export function pieceTags(
  pieces: readonly Piece[],
  captions: Map<PieceId, Caption>,
  view: View,
  livery: Liveries,
): Tag[] {
  const tags = pieces.flatMap((piece) => {
    const caption = captions.get(piece.id);
    if (!caption || (caption.letter && showsLetters(view))) return [];
    const lift = 8 + view.scale * heightOf(piece, view);
    return {
      text: caption.text,
      at: piece.at.point,
      colour: livery(piece.seat).colour,
      lift,
      piece: caption.letter ? undefined : piece,
    };
  });
  return tags.sort((a, b) => b.text.length - a.text.length);
}
