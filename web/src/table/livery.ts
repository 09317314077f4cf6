/** How each seat's pieces are known: a shape for the side, and a colour and a letter for the seat. */

import { BASES, COLOURS, NOBODY } from "../looks.ts";
import type { Piece, Seat, SeatInfo } from "../protocol.ts";

/** The families in the order that sides take them. A seat that is called after one has that one. */
function families(seats: readonly SeatInfo[]): number[] {
  const order = COLOURS.map((_, nth) => nth);
  for (const { key, side } of seats) {
    const [wanted, held] = [COLOURS.findIndex(([name]) => name === key), order[side]];
    if (wanted < 0 || held === undefined) continue;
    order[order.indexOf(wanted)] = held;
    order[side] = wanted;
  }
  return order;
}

export interface Livery {
  side: number;
  shape: string;
  colour: string;
  letter: string;
}

/** Gives a seat's livery, and a plain grey one for no seat. */
export type Liveries = (seat: Seat | null) => Livery;

/** The seat whose livery a piece wears, unless it is nobody's. */
export function ownerOf({ seat, is_neutral }: Piece): Seat | null {
  return is_neutral ? null : seat;
}

const PLAIN: Livery = { side: 0, shape: BASES[0], colour: NOBODY, letter: "" };

export function liveries(seats: readonly SeatInfo[]): Liveries {
  const all: Livery[] = [];
  const order = families(seats);
  for (const { name, side } of seats) {
    const taken = all.filter((other) => other.side === side).map((other) => other.letter);
    const letters = `${name.toUpperCase()}ABCDEFGHIJKLMNOPQRSTUVWXYZ`.match(/[\p{L}\p{N}]/gu);
    const [, family] = COLOURS[order[side % order.length] ?? 0] ?? COLOURS[0];
    all.push({
      side,
      shape: BASES[side % BASES.length] ?? BASES[0],
      colour: family[taken.length % family.length] ?? family[0],
      letter: letters?.find((letter) => !taken.includes(letter)) ?? "?",
    });
  }
  return (seat) => (seat === null ? PLAIN : (all[seat] ?? PLAIN));
}
