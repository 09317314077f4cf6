/** The addresses of the playtest lab's pages, and of the pages that it leads to. */
import type { RunEntry, Setting } from "../protocol.ts";

type Run = Pick<RunEntry, "scenario" | "id">;

export const workbenchPath = (scenario: string) => `/playtest/${encodeURIComponent(scenario)}`;

export const runPath = ({ scenario, id }: Run) =>
  `${workbenchPath(scenario)}/${encodeURIComponent(id)}`;

export const gamePath = (run: Run, batch: number, game: number) =>
  `${runPath(run)}/${batch}/${game}`;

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
