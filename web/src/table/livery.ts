/** How each seat's pieces are known: a shape for the side, and a colour and a letter for the seat. */

import type { Seat, SeatInfo } from "../protocol.ts";

/** Bases half an inch across, as SVG paths: round, square, diamond and six-sided. */
const SHAPES = [
  "M-235 0a235 235 0 1 0 470 0a235 235 0 1 0-470 0Z",
  "M-215-215H215V215H-215Z",
  "M0-280L280 0L0 280L-280 0Z",
  "M-250 0L-125-220H125L250 0L125 220H-125Z",
] as const;

/** Each side keeps to one family of colours. They are those of the playtester's maps. */
const COLOURS = [
  ["#1d5fae", "#0f7f86", "#25306f", "#3b7d34", "#5a55c4", "#36566b"],
  ["#c2271d", "#c96200", "#701224", "#b02d80", "#7d4a12", "#d0505c"],
  ["#3f6b1c", "#7a7410", "#1f4d38", "#5c8442", "#4c4a1a", "#2b8062"],
  ["#5b2d86", "#444444", "#8a4fa8", "#171717", "#6d6480", "#3a1c55"],
] as const;

const FAMILY_NAMES = ["blue", "red", "green", "purple"];

/** The families in the order that sides take them. A seat that is called after one has that one. */
function families(seats: readonly SeatInfo[]): number[] {
  const order = COLOURS.map((_, nth) => nth);
  for (const { key, side } of seats) {
    const [wanted, held] = [FAMILY_NAMES.indexOf(key), order[side]];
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

const NOBODY: Livery = { side: 0, shape: SHAPES[0], colour: "#6b6258", letter: "" };

export function liveries(seats: readonly SeatInfo[]): Liveries {
  const all: Livery[] = [];
  const order = families(seats);
  for (const { name, side } of seats) {
    const taken = all.filter((other) => other.side === side).map((other) => other.letter);
    const letters = `${name.toUpperCase()}ABCDEFGHIJKLMNOPQRSTUVWXYZ`.match(/[\p{L}\p{N}]/gu);
    const family = COLOURS[order[side % order.length] ?? 0] ?? COLOURS[0];
    all.push({
      side,
      shape: SHAPES[side % SHAPES.length] ?? SHAPES[0],
      colour: family[taken.length % family.length] ?? family[0],
      letter: letters?.find((letter) => !taken.includes(letter)) ?? "?",
    });
  }
  return (seat) => (seat === null ? NOBODY : (all[seat] ?? NOBODY));
}
