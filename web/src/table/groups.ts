/** Which pieces go together, to be tagged on the table and selected by one tap. */

import { SYMBOLS } from "../looks.ts";
import type { Piece, Point } from "../protocol.ts";
import { distance, INCH, offsetFrom, swing } from "./geometry.ts";
import { gapToPiece } from "./ground.ts";

/** Figures this near each other stand together. */
const NEIGHBOURLY = 2 * INCH;

/** Units stand in one line with no more than this between their flanks, or between their fronts. */
const IN_LINE = 3 * INCH;
/** And with no more degrees than this between their facings. */
const ALIGNED = 10;

/** A man on a base this wide is a character, and not one of a crowd. */
const LARGE_BASE = 0.75 * INCH;

/** Whether it is drawn as a number of men, who stand anyhow. */
export function isLoose({ figures }: Piece): boolean {
  return figures !== undefined;
}

function isOneMan(piece: Piece): boolean {
  return !piece.stands && !isLoose(piece) && SYMBOLS[piece.symbol].body === "figure";
}

/** Whether it is one man on a small base. */
export function isFigure(piece: Piece): boolean {
  return isOneMan(piece) && piece.width < LARGE_BASE;
}

/** Whether it is one man on a large base. */
export function isCharacter(piece: Piece): boolean {
  return isOneMan(piece) && !isFigure(piece);
}

/** Whether it is drawn as one or more stands. */
export function isFormed({ symbol, stands, figures }: Piece): boolean {
  if (figures !== undefined) return false;
  return Boolean(stands) || ["troops", "leader"].includes(SYMBOLS[symbol].body);
}

export function isLeader({ symbol }: Piece): boolean {
  return SYMBOLS[symbol].body === "leader";
}

/** Whether it is a body of troops on stands. */
export function isUnit(piece: Piece): boolean {
  return isFormed(piece) && !isLeader(piece);
}

/** Whether it is picked up and moved by itself, as a unit or a marker is, and not led in a crowd. */
export function isHandled(piece: Piece): boolean {
  return !isFigure(piece) && (piece.symbol !== "gun" || Boolean(piece.stands) || isLoose(piece));
}

export function pointsOf(pieces: readonly Piece[]): Point[] {
  return pieces.map(({ at }) => at.point);
}

function standsAlone(piece: Piece): boolean {
  return piece.symbol === "hero" || !isFigure(piece);
}

function areNear(one: Piece, other: Piece): boolean {
  return distance(one.at.point, other.at.point) <= NEIGHBOURLY;
}

function areAbreast(one: Piece, other: Piece): boolean {
  if (one.facing === null || other.facing === null) return false;
  const { right, forward } = offsetFrom(one.at.point, one.facing, other.at.point);
  const gap = Math.abs(right) - (one.width + other.width) / 2;
  const aligned = Math.abs(swing(one.facing, other.facing)) <= ALIGNED;
  return aligned && gap > -INCH && gap <= IN_LINE && Math.abs(forward) <= IN_LINE;
}

/** Takes out of `rest` all that are linked to a piece by a chain of neighbours. */
function chain(piece: Piece, rest: Set<Piece>, neighbours = areNear): Piece[] {
  const linked = [piece];
  rest.delete(piece);
  for (const one of linked) {
    for (const other of rest) {
      if (neighbours(one, other)) {
        rest.delete(other);
        linked.push(other);
      }
    }
  }
  return linked;
}

/** Pieces in the bodies that they stand in, whatever their units. */
export function bodies(pieces: readonly Piece[]): Piece[][] {
  const rest = new Set(pieces);
  return pieces.flatMap((piece) => (rest.has(piece) ? [chain(piece, rest)] : []));
}

/** The pieces among `pieces` that go with this one, itself first. */
export function groupOf(piece: Piece, pieces: readonly Piece[]): Piece[] {
  if (isHandled(piece)) return [piece];
  const fellows = pieces.filter(
    ({ id, seat, unit }) => id !== piece.id && seat === piece.seat && unit === piece.unit,
  );
  if (piece.unit !== null) return [piece, ...fellows];
  if (standsAlone(piece)) return [piece];
  const alike = fellows.filter((other) => !standsAlone(other) && other.at.level === piece.at.level);
  return chain(piece, new Set(alike));
}

/** Whether a leader stands close behind a unit. */
function follows(leader: Piece, unit: Piece): boolean {
  const { right, forward } = offsetFrom(unit.at.point, unit.facing ?? 0, leader.at.point);
  const isBehind = forward < 0 && -forward <= unit.depth / 2 + IN_LINE;
  return isBehind && Math.abs(right) <= unit.width / 2 + IN_LINE;
}

/** The units among `pieces` that stand in one line with this one, itself first, and the leaders behind them. */
export function lineOf(piece: Piece, pieces: readonly Piece[]): Piece[] {
  const own = pieces.filter(({ seat }) => seat === piece.seat);
  const units = own.filter(isUnit);
  if (!units.includes(piece)) return [piece];
  // Guns would hold the rest back.
  const isAlike = ({ symbol }: Piece) => (symbol === "gun") === (piece.symbol === "gun");
  const line = chain(piece, new Set(units.filter(isAlike)), areAbreast);
  // One who touches a unit is carried with it.
  const isApart = ({ at, width }: Piece) =>
    units.every((unit) => gapToPiece(unit, at.point) > width * 0.6);
  const staff = own.filter(
    (it) => isLeader(it) && isApart(it) && line.some((unit) => follows(it, unit)),
  );
  return line.length > 1 ? [...line, ...staff] : line;
}

export function grouped<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** A seat's pieces as its roster lists them: units by their tags, then the rest by name. */
export function roster(
  pieces: readonly Piece[],
  letter: string,
): { name: string; pieces: Piece[] }[] {
  const inOrder = [...pieces].sort((a, b) => (a.unit ?? 1e9) - (b.unit ?? 1e9));
  const groups = grouped(inOrder, ({ unit, name }) => (unit === null ? name : `${letter}${unit}`));
  return [...groups].map(([name, members]) => ({ name, pieces: members }));
}
