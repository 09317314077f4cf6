/** Creating a game, and going to it. */
import { api } from "../api.ts";
import type { NewGame, ScenarioInfo } from "../protocol.ts";
import { navigate } from "../router.ts";
import { keep, recall } from "../storage.ts";
import { holdTokens, tablePath } from "../tokens.ts";
import { holdersOf, nameOf, peopleOf, personIn, type Seating, YOU } from "./seating.ts";

/** The name that you last played under. */
export const yourName = () => recall("name");

export function invitationPath(game: string, master: string): string {
  return `/invite/${encodeURIComponent(game)}#${master}`;
}

/** With guests, the game waits while their links are handed out. Otherwise it begins at once. */
export async function startGame(
  { name, about }: ScenarioInfo,
  seating: Seating,
  more: Omit<NewGame, "scenario" | "seats"> = { settings: [] },
): Promise<void> {
  const paused = peopleOf(seating, about).some((person) => person !== YOU);
  const seats = holdersOf(seating, about);
  const { id, links } = await api.createGame({ scenario: name, seats, paused, ...more });
  const yours = about.seats.flatMap((seat, at) =>
    personIn(seating, seat) === YOU ? (links.seats[at]?.token ?? []) : [],
  );
  const tokens = [...yours, links.master.token];
  holdTokens(id, tokens);
  keep("name", nameOf(seating, YOU));
  navigate(paused ? invitationPath(id, links.master.token) : tablePath(id, tokens));
}
