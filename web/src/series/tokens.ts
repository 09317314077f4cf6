/** The seats that this browser's links to a series lead to. */
import { api } from "../api.ts";
import type { Series } from "../protocol.ts";
import { heldTokens, holdTokens } from "../tokens.ts";

/** Takes up this browser's seats in a series' later games, whoever began them. */
export async function holdLaterSeats({ games }: Series, signal: AbortSignal): Promise<void> {
  const ids = games.flatMap(({ id }) => id ?? []);
  const [last, held] = [ids.at(-1), ids.flatMap(heldTokens)];
  if (last === undefined || held.length === 0 || heldTokens(last).length > 0) return;
  for (const { id, tokens } of (await api.series(last, held, signal))?.games ?? []) {
    if (id !== null && tokens.length > 0) holdTokens(id, [...heldTokens(id), ...tokens]);
  }
}
