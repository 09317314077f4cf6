/** Which pieces go together, to be tagged on the table and selected by one tap. */

import type { Piece } from "../protocol.ts";
import { distance, INCH } from "./geometry.ts";

/** Figures that belong to no unit form a group with their like this near, and so on outward. */
const NEIGHBOURLY = 2 * INCH;

function standsAlone({ symbol }: Piece): boolean {
  return symbol === "gun" || symbol === "hero" || symbol === "block" || symbol === "marker";
}

/** The pieces among `pieces` that go with this one, itself first. */
export function groupOf(piece: Piece, pieces: readonly Piece[]): Piece[] {
  const fellows = pieces.filter(
    ({ id, seat, unit }) => id !== piece.id && seat === piece.seat && unit === piece.unit,
  );
  if (piece.unit !== null) return [piece, ...fellows];
  const group = [piece];
  if (standsAlone(piece)) return group;
  const rest = new Set(fellows.filter((other) => !standsAlone(other)));
  for (const { at } of group) {
    for (const other of rest) {
      if (other.at.level === at.level && distance(other.at.point, at.point) <= NEIGHBOURLY) {
        rest.delete(other);
        group.push(other);
      }
    }
  }
  return group;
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

/** A seat's pieces as its roster lists them: units by number, then the rest by name. */
export function roster(pieces: readonly Piece[]): { name: string; pieces: Piece[] }[] {
  const inOrder = [...pieces].sort((a, b) => (a.unit ?? 1e9) - (b.unit ?? 1e9));
  const groups = grouped(inOrder, ({ unit, name }) => (unit === null ? name : `Unit ${unit}`));
  return [...groups].map(([name, members]) => ({ name, pieces: members }));
}
