/** Who is to sit where, before there is a game. */
import { fieldsOf, textOf } from "../loose.ts";
import type { About, Holder, SeatInfo } from "../protocol.ts";

/** The person who sets the game up. Guests are counted from 1. */
export const YOU = 0;
export const LONGEST_NAME = 40;

/** A person by his number, or a bot by its style. */
type Sitter = { person: number } | { style: string };

export type Seating = {
  /** By the seat's key, which outlasts a change of settings. A seat left out has a bot. */
  sitters: Readonly<Record<string, Sitter>>;
  /** By the person's number. */
  names: Readonly<Record<number, string>>;
};

export function sitterOf(seating: Seating, seat: SeatInfo): Sitter {
  return seating.sitters[seat.key] ?? { style: "" };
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
  return { ...seating, sitters: { ...seating.sitters, [seat.key]: sitter } };
}

export function withName(seating: Seating, person: number, name: string): Seating {
  return { ...seating, names: { ...seating.names, [person]: name } };
}

/** Gives a seat to a guest who has no other, and as yet no name. */
export function withNewGuest(seating: Seating, about: About, seat: SeatInfo): Seating {
  const taken = peopleOf(withSitter(seating, seat, { style: "" }), about);
  const person = Math.max(YOU, ...taken) + 1;
  return withName(withSitter(seating, seat, { person }), person, "");
}

/** A guest always has a name, since that is what ties his seats together in one link. */
export function nameOf(seating: Seating, person: number): string {
  return seating.names[person]?.trim() || (person === YOU ? "" : `Guest ${person}`);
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
    sitters: Object.fromEntries(seats.map(({ key }) => [key, { person: YOU }])),
    names: { [YOU]: name },
  };
}

function readSitter(value: unknown): Sitter {
  const { person, style } = fieldsOf(value);
  const isPerson = typeof person === "number" && Number.isSafeInteger(person) && person >= YOU;
  return isPerson ? { person } : { style: textOf(style) };
}

/** Gives `null` if nobody has been seated. */
export function readSeating(value: unknown): Seating | null {
  const { sitters, names } = fieldsOf(value);
  if (!sitters) return null;
  const each = <T>(fields: unknown, read: (value: unknown) => T) =>
    Object.fromEntries(Object.entries(fieldsOf(fields)).map(([key, value]) => [key, read(value)]));
  const readName = (name: unknown) => textOf(name).slice(0, LONGEST_NAME);
  return { sitters: each(sitters, readSitter), names: each(names, readName) };
}

/** The seating, with the usual bot in place of any that the scenario does not have. */
export function withKnownBots(seating: Seating, about: About): Seating {
  const strangers = about.seats.filter((seat) => {
    const sitter = sitterOf(seating, seat);
    const styles = about.sides[seat.side]?.styles ?? [];
    return "style" in sitter && !styles.some(({ key }) => key === sitter.style);
  });
  return strangers.reduce((rest, seat) => withSitter(rest, seat, { style: "" }), seating);
}
