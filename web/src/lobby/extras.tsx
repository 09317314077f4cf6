/** What a new game can have besides its seats and its timing. */
import type { NewGame, ScenarioInfo } from "../protocol.ts";
import { firstGame } from "../series/seats.ts";
import { holdersOf, peopleOf, type Seating } from "./seating.ts";

export type Extras = { series?: boolean };

function seriesOf({ about }: ScenarioInfo, seating: Seating) {
  if (peopleOf(seating, about).length === 0) return undefined;
  return firstGame(about, holdersOf(seating, about)) ?? undefined;
}

export function extrasOf(
  extras: Extras | undefined,
  info: ScenarioInfo,
  seating: Seating,
): Pick<NewGame, "series"> {
  return { series: extras?.series ? seriesOf(info, seating) : undefined };
}

type Props = {
  extras: Extras | undefined;
  info: ScenarioInfo;
  seating: Seating;
  onChange: (extras: Extras) => void;
};

export function ExtrasForm({ extras, info, seating, onChange }: Props) {
  const series = seriesOf(info, seating);
  if (!series) return null;
  return (
    <section class="side" aria-label="Series">
      <h3 class="eyebrow">Series</h3>
      <div class="seat">
        <label for="series">Keep the score across games</label>
        <input
          id="series"
          type="checkbox"
          class="switch"
          checked={extras?.series ?? false}
          onChange={(event) => onChange({ ...extras, series: event.currentTarget.checked })}
        />
      </div>
      {extras?.series && (
        <p class="muted">This is the first game between {series.players.join(" and ")}.</p>
      )}
    </section>
  );
}
