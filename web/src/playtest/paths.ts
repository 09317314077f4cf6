/** The addresses of the playtest lab's pages, and of the pages that it leads to. */
import type { Setting } from "../protocol.ts";

export const workbenchPath = (scenario: string) => `/playtest/${encodeURIComponent(scenario)}`;

export const runPath = (id: string) => `/playtest/run/${encodeURIComponent(id)}`;

/** The server writes these into reports, too. */
export const gamePath = (id: string, batch: number, game: number) =>
  `${runPath(id)}/${batch}/${game}`;

/** The set-up page, with the lab's changes. */
export const editedTablePath = (scenario: string) =>
  `/scenario/${encodeURIComponent(scenario)}?edited`;

type Odds = { roll?: string; settings: Setting[]; edited: boolean };

/** A scenario's rules in the odds lab, as they are in its file or as they have been edited. */
export function oddsPath(scenario: string, { roll, settings, edited }: Odds): string {
  const query = new URLSearchParams({ library: scenario });
  if (roll) query.set("roll", roll);
  for (const { name, value } of settings) query.append("set", `${name}=${value}`);
  return `/lab?${query}${edited ? "&edited" : ""}`;
}
