/** Which pieces go together, to be tagged on the table and selected by one tap. */

import type { Piece } from "../protocol.ts";
import { distance, INCH } from "./geometry.ts";

/** Figures this near each other stand together. */
const NEIGHBOURLY = 2 * INCH;

function standsAlone({ symbol }: Piece): boolean {
  return symbol === "gun" || symbol === "hero" || symbol === "block" || symbol === "marker";
}

/** Takes out of `rest` all that are linked to a piece by a chain of neighbours. */
function chain(piece: Piece, rest: Set<Piece>): Piece[] {
  const linked = [piece];
  rest.delete(piece);
  for (const { at } of linked) {
    for (const other of rest) {
      if (distance(other.at.point, at.point) <= NEIGHBOURLY) {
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
  const fellows = pieces.filter(
    ({ id, seat, unit }) => id !== piece.id && seat === piece.seat && unit === piece.unit,
  );
  if (piece.unit !== null) return [piece, ...fellows];
  if (standsAlone(piece)) return [piece];
  const alike = fellows.filter((other) => !standsAlone(other) && other.at.level === piece.at.level);
  return chain(piece, new Set(alike));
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
