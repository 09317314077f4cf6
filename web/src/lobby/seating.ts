/** Who is to sit where, before there is a game. */
import type { About, Holder, SeatInfo } from "../protocol.ts";

/** The person who sets the game up. Guests are counted from 1. */
export const YOU = 0;
export const LONGEST_NAME = 40;

/** A person by his number, or a bot by its style. */
export type Sitter = { person: number } | { style: string };

export type Seating = {
  /** By the seat's key, which outlasts a change of settings. A seat left out has a bot. */
  sitters: ReadonlyMap<string, Sitter>;
  /** By the person's number. */
  names: ReadonlyMap<number, string>;
};

export function sitterOf(seating: Seating, seat: SeatInfo): Sitter {
  return seating.sitters.get(seat.key) ?? { style: "" };
}

export function personIn(seating: Seating, seat: SeatInfo): number | null {
  const sitter = sitterOf(seating, seat);
  return "person" in sitter ? sitter.person : null;
}

/** Everybody who has a seat, in order. */
export function peopleOf(seating: Seating, about: About): number[] {
  const people = about.seats.flatMap((seat) => personIn(seating, seat) ?? []);
  return [...new Set(people)].sort((a, b) => a - b);
}

export function withSitter(seating: Seating, seat: SeatInfo, sitter: Sitter): Seating {
  return { ...seating, sitters: new Map(seating.sitters).set(seat.key, sitter) };
}

export function withName(seating: Seating, person: number, name: string): Seating {
  return { ...seating, names: new Map(seating.names).set(person, name) };
}

/** Gives a seat to a guest who has no other, and as yet no name. */
export function withNewGuest(seating: Seating, about: About, seat: SeatInfo): Seating {
  const taken = peopleOf(withSitter(seating, seat, { style: "" }), about);
  const person = Math.max(YOU, ...taken) + 1;
  return withName(withSitter(seating, seat, { person }), person, "");
}

/** A guest always has a name, since that is what ties his seats together in one link. */
export function nameOf(seating: Seating, person: number): string {
  return seating.names.get(person)?.trim() || (person === YOU ? "" : `Guest ${person}`);
}

/** A name that two people have, if there is one. */
export function sharedName(seating: Seating, about: About): string | undefined {
  const names = peopleOf(seating, about).map((person) => nameOf(seating, person));
  return names.find((name, at) => names.indexOf(name) !== at);
}

export function holdersOf(seating: Seating, about: About): Holder[] {
  return about.seats.map((seat) => {
    const sitter = sitterOf(seating, seat);
    return "person" in sitter
      ? { kind: "person", name: nameOf(seating, sitter.person) }
      : { kind: "bot", style: sitter.style };
  });
}

/** You in these seats, and bots in the rest. */
export function aloneIn(seats: SeatInfo[], name: string): Seating {
  return {
    sitters: new Map(seats.map(({ key }) => [key, { person: YOU }])),
    names: new Map([[YOU, name]]),
  };
}
