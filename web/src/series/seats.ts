/** Which of a series' two players has which seat. */
import type { About, Holder, NewSeries, Player, SeriesGame } from "../protocol.ts";
import { listed } from "../ui/words.ts";

export const PLAYERS = ["first", "second"] as const;

type Lineup = (Player | null)[];

const nameOf = (holder: Holder | undefined) => (holder?.kind === "person" ? holder.name : null);

/**
 * How a game is made the first of a series. Two people are its players, whatever their sides.
 * Otherwise the two sides are, each without the bots that sit beside a person.
 */
export function firstGame(about: About, holders: Holder[]): NewSeries | null {
  const people = [...new Set(holders.flatMap((holder) => nameOf(holder) ?? []))];
  const [one, other] = people;
  if (one && other && people.length === 2) {
    const seats = holders.map((holder) => PLAYERS[people.indexOf(nameOf(holder) ?? "")] ?? null);
    return { players: [one, other], seats };
  }
  if (about.sides.length !== 2) return null;
  const namesOn = (side: number) =>
    about.seats.flatMap((seat, at) => (seat.side === side ? (nameOf(holders[at]) ?? []) : []));
  const seats = about.seats.map(({ side }, at) => {
    const helps = nameOf(holders[at]) === null && namesOn(side).length > 0;
    return helps ? null : (PLAYERS[side] ?? null);
  });
  const [first = "", second = ""] = [0, 1].map((side) => namesOn(side)[0] ?? "The bot");
  const players: [string, string] = [first || "Player 1", second || "Player 2"];
  return { players: players[0] === players[1] ? ["Player 1", "Player 2"] : players, seats };
}

/** The last game's seats again or, in a scenario with others, a side each. */
export function nextLineup(last: SeriesGame, about: About | undefined, swapped: boolean): Lineup {
  const old = last.seats.map(({ player }) => player);
  const names = (seats: { name: string }[]) => seats.map(({ name }) => name).join();
  const leader = old.find((player) => player !== null) ?? "first";
  const bySide = about?.seats.map(({ side }) => [leader, opponent(leader)][side] ?? null);
  const lineup = bySide && names(last.seats) !== names(about?.seats ?? []) ? bySide : old;
  return swapped ? lineup.map((player) => player && opponent(player)) : lineup;
}

function opponent(player: Player): Player {
  return player === "first" ? "second" : "first";
}

/** Such as "Cos and Duque". */
export function seatsOf(player: Player, lineup: Lineup, seats: { name: string }[]): string {
  return listed(seats.filter((_, at) => lineup[at] === player).map(({ name }) => name));
}
