/** Small labels that keep their size on the screen: units' numbers, heroes' names, distances. */

import type { Piece, PieceId, Point, Seat } from "../../protocol.ts";
import {
  ahead,
  type Box,
  bounds,
  clamp,
  distance,
  INCH,
  least,
  middle,
  radians,
} from "../geometry.ts";
import { gapToPiece } from "../ground.ts";
import {
  bodies,
  grouped,
  isCharacter,
  isFormed,
  isHandled,
  isLeader,
  isLoose,
  isUnit,
  pointsOf,
} from "../groups.ts";
import { type Liveries, ownerOf } from "../livery.ts";
import { TOOL_PIXELS } from "../state/camera.ts";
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
import { TOKENS } from "./tokens.ts";
import { FLAG_HEIGHT, standSize, standsOnTable } from "./units.ts";

/** Fewer men than this go without a tag. */
const TAGGED_BODY = 6;
/** With fewer pixels than this to the inch, the names of units would hide the battle. */
const UNITS_NAMED = 9;
const WIDEST_TAG = 340;
/** How wide a line of states may be, in heights of its letters. */
const WIDEST_FOOT = 9;
const MARKED = "#6b4a0c";

export interface Tag {
  text: string;
  at: Point;
  colour: string;
  /** How many pixels above `at` its middle is. */
  lift: number;
  /** The piece that a tap on it stands for. */
  piece?: Piece;
  /** Where else it may go, in order, before it is left out for want of room. */
  otherLifts?: number[];
  /** Failing those, it may go to either side, this many pixels from `at`. */
  aside?: number;
  /** A line beneath, in a colour of its own, which is the first thing to go for want of room. */
  foot?: string;
}

export interface PaintedTag {
  piece: Piece | undefined;
  /** Where it is on the screen. */
  box: Box;
}

/** Words in lines that are no wider than `room`, unless one word is. */
function wrapped(pen: Pen, text: string, room: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && pen.measureText(longer).width <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function overlap(one: Box, other: Box): boolean {
  const across = other.left < one.right && one.left < other.right;
  return across && other.top < one.bottom && one.top < other.bottom;
}

/** The places where a plate of some size may go, the best first. It grows away from what it names. */
function placesFor(tag: Tag, view: View, width: number, height: number, row: number): Box[] {
  const spot = toScreen(view, tag.at);
  const centred = clamp(spot.x - width / 2, 2, view.width - width - 2);
  const stacked = [tag.lift, ...(tag.otherLifts ?? [])].map((lift) => ({
    left: centred,
    top: spot.y - lift - (lift < 0 ? row / 2 : height - row / 2),
  }));
  const beside = (tag.aside ? [spot.x + tag.aside, spot.x - tag.aside - width] : [])
    .filter((left) => left > 0 && left + width < view.width)
    .sort(
      (a, b) => Math.abs(b + width / 2 - view.width / 2) - Math.abs(a + width / 2 - view.width / 2),
    )
    .map((left) => ({ left, top: spot.y - height / 2 }));
  const isBehindTools = ({ top }: { top: number }) =>
    Number(top + height > view.height - TOOL_PIXELS);
  return [...stacked, ...beside]
    .sort((a, b) => isBehindTools(a) - isBehindTools(b))
    .map(({ left, top }) => ({ left, top: Math.max(top, 2) }))
    .map(({ left, top }) => ({ left, top, right: left + width, bottom: top + height }));
}

/** Paints a tag where it covers none that is `taken`, if there is such a place, and gives its box. */
function paintTag(pen: Pen, view: View, tag: Tag, size: number, taken: Box[]) {
  const spot = toScreen(view, tag.at);
  if (spot.x < 0 || spot.x > view.width || spot.y < 0 || spot.y > view.height) return undefined;
  pen.font = `700 ${size}px ${SANS}`;
  const head = wrapped(pen, tag.text, Math.min(view.width - 2 * size, WIDEST_TAG));
  const lines = [...head, ...(tag.foot ? wrapped(pen, tag.foot, WIDEST_FOOT * size) : [])];
  const width = Math.max(...lines.map((line) => pen.measureText(line).width)) + size * 0.6;
  const heightOf = ({ length }: string[]) => size * (0.15 + length * 1.2);
  const box = placesFor(tag, view, width, heightOf(lines), size * 1.35).find((box) =>
    taken.every((other) => !overlap(box, other)),
  );
  if (!box) return undefined;
  const [plate, upper] = [new Path2D(), new Path2D()];
  plate.roundRect(box.left, box.top, width, heightOf(lines), 3);
  upper.roundRect(box.left, box.top, width, heightOf(head), 3);
  stroke(pen, plate, CHALK, 2);
  if (tag.foot) fill(pen, plate, MARKED);
  fill(pen, upper, tag.colour);
  for (const [nth, line] of lines.entries()) {
    const y = box.top + size * (0.675 + nth * 1.2);
    write(pen, line, { x: box.left + width / 2, y }, size, CHALK);
  }
  return box;
}

/** Tags of one size, and the pieces that they may not cover. */
interface Tier {
  tags: Tag[];
  size: number;
  clearOf?: Piece[];
}

/** The boxes on the screen that hold the most of a unit's stands, of a marker, or of a hull from end to end. */
function boxesOf(piece: Piece, view: View): Box[] {
  const size = standSize(piece);
  const length = isFormed(piece) ? 0 : Math.max(piece.depth - size, 0);
  const ends = [-0.5, 0.5].map((share) => ahead(piece.at.point, piece.facing ?? 0, share * length));
  return [...standsOnTable(piece), ...(length > 0 ? ends : [])].map((at) =>
    bounds([toScreen(view, at)], size * view.scale * 0.45),
  );
}

/** Paints tags in order, leaving out any that would cover an earlier one. */
export function paintTags(pen: Pen, view: View, tiers: Tier[]): PaintedTag[] {
  const painted: PaintedTag[] = [];
  inPixels(pen, view);
  for (const { tags, size, clearOf = [] } of tiers) {
    const taken = [...clearOf.flatMap((it) => boxesOf(it, view)), ...painted.map(({ box }) => box)];
    for (const tag of tags) {
      const box =
        paintTag(pen, view, tag, size, taken) ??
        (tag.foot && paintTag(pen, view, { ...tag, foot: undefined }, size, taken));
      if (!box) continue;
      taken.push(box);
      painted.push({ piece: tag.piece, box });
    }
  }
  return painted;
}

interface Caption {
  text: string;
  /** Whether it only repeats the letter on the pieces, and so is needed only from afar. */
  letter: boolean;
}

/**
 * The pieces that carry a tag: each hero, unit and counter, the middle man of each unit that the viewer
 * commands, and the middle man of each other body. A marker that is engaged says how.
 */
export function captionsOf(pieces: Piece[], livery: Liveries, held: (seat: Seat) => boolean) {
  const isNamed = (piece: Piece) =>
    ["hero", "block", "counter", "vehicle", "tank", "ship"].includes(piece.symbol) ||
    isLoose(piece) ||
    isCharacter(piece) ||
    (piece.symbol === "caster" && held(piece.seat)) ||
    (isUnit(piece) && !piece.engaged);
  const captions = new Map<PieceId, Caption>();
  for (const { id, name } of pieces.filter(isNamed))
    captions.set(id, { text: name, letter: false });
  for (const { id, symbol, engaged, notes: [trouble] = [] } of pieces) {
    if (symbol in TOKENS && engaged && trouble) captions.set(id, { text: trouble, letter: false });
  }
  const men = pieces.filter((piece) => !isNamed(piece) && !isHandled(piece));
  const unitOf = ({ seat, unit }: Piece) => (held(seat) ? unit : null);
  for (const fellows of grouped(men, (piece) => `${piece.seat} ${unitOf(piece)}`).values()) {
    for (const body of bodies(fellows).filter(({ length }) => length >= TAGGED_BODY)) {
      const centre = middle(pointsOf(body));
      const bearer = least(body, ({ at }) => distance(at.point, centre));
      if (!bearer) continue;
      const text = `${livery(bearer.seat).letter}${unitOf(bearer) ?? ""}`;
      captions.set(bearer.id, { text, letter: unitOf(bearer) === null });
    }
  }
  return captions;
}

/** How far up the screen a piece's picture reaches from its middle, in table units. */
export function heightOf(piece: Piece, view: View): number {
  const { symbol, width, depth, facing } = piece;
  const turn = radians(facing ?? 0);
  if (isHandled(piece))
    return (Math.abs(width * Math.sin(turn)) + Math.abs(depth * Math.cos(turn))) / 2;
  if (showsMiniatures(view)) return 620;
  return symbol === "hero" ? 460 : 250;
}

/** How many pixels above a piece its tag goes, and where else it may. A unit's is best behind it. */
function liftsOf(piece: Piece, view: View): number[] {
  const height = heightOf(piece, view) * view.scale;
  if (!isHandled(piece)) return [8 + height];
  if (!isUnit(piece)) return [-9 - height, 9 + height];
  const clear = height + 250 * view.scale;
  const [over, under] = [9 + Math.max(clear, FLAG_HEIGHT * view.scale), -10 - clear];
  return Math.cos(radians(piece.facing ?? 0)) > -0.01 ? [under, over] : [over, under];
}

/** How many pixels a piece's picture reaches to either side of its middle. */
function asideOf(piece: Piece, view: View): number {
  return 4 + heightOf({ ...piece, facing: (piece.facing ?? 0) + 90 }, view) * view.scale;
}

/** Each piece's name, with its states beneath. From afar it has its name or else its first state. */
export function pieceTags(
  pieces: readonly Piece[],
  captions: Map<PieceId, Caption>,
  view: View,
  livery: Liveries,
): Tag[] {
  const [units, isFar] = [pieces.filter(isUnit), view.scale * INCH < UNITS_NAMED];
  // A name that is nearer to another unit would be taken for that one's.
  const isOwn = (piece: Piece, lift: number) => {
    const at = ahead(piece.at.point, 0, lift / view.scale);
    return !isUnit(piece) || least(units, (unit) => gapToPiece(unit, at)) === piece;
  };
  const captionOf = (piece: Piece) => {
    const caption = captions.get(piece.id);
    const isCrowded = isFar && (isFormed(piece) || isLoose(piece) || isCharacter(piece));
    return isCrowded || (caption?.letter && showsLetters(view)) ? undefined : caption;
  };
  const tags = pieces.flatMap((piece): Tag | [] => {
    const [caption, marks = []] = [captionOf(piece), piece.marks];
    if (!caption && marks.length === 0) return [];
    const [lift, ...otherLifts] = liftsOf(piece, view).filter((lift) => isOwn(piece, lift));
    if (lift === undefined) return [];
    const aside = isHandled(piece) && !isFormed(piece) ? asideOf(piece, view) : undefined;
    const place = { at: piece.at.point, lift, otherLifts, aside };
    const states = marks.slice(0, isFar ? 1 : undefined).join(" · ");
    if (!caption) return { ...place, text: states, colour: MARKED, piece };
    return {
      ...place,
      text: caption.text,
      foot: isFar ? undefined : states,
      colour: livery(ownerOf(piece)).colour,
      piece: caption.letter ? undefined : piece,
    };
  });
  const rank = ({ piece, colour }: Tag) =>
    colour === MARKED ? 2 : Number(piece !== undefined && isLeader(piece));
  return tags.sort((a, b) => rank(a) - rank(b) || b.text.length - a.text.length);
}
