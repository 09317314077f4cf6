/** What a new game can have besides its seats and its timing. */

import { fieldsOf } from "../loose.ts";
import type { NewGame, ScenarioInfo } from "../protocol.ts";
import { firstGame } from "../series/seats.ts";
import { Switch } from "../ui/switch.tsx";
import { holdersOf, peopleOf, personIn, type Seating } from "./seating.ts";

/** What has been switched on or off. */
export type Extras = { series?: boolean; realDice?: boolean };

export function readExtras(value: unknown): Extras {
  const { series, realDice } = fieldsOf(value);
  const switched = (on: unknown) => (typeof on === "boolean" ? on : undefined);
  return { series: switched(series), realDice: switched(realDice) };
}

export function extrasOf(
  { about, real_dice }: ScenarioInfo,
  seating: Seating,
  { series, realDice = real_dice }: Extras = {},
): Pick<NewGame, "series" | "real_dice"> {
  const people = about.seats.flatMap((seat, at) => (personIn(seating, seat) === null ? [] : at));
  const first = series && people.length > 0 && firstGame(about, holdersOf(seating, about));
  return { series: first || undefined, real_dice: realDice ? people : [] };
}

function Extra(props: { id: string; label: string; on: boolean; set: (on: boolean) => void }) {
  return (
    <li class="seat row">
      <label for={props.id}>{props.label}</label>
      <Switch id={props.id} checked={props.on} onChange={props.set} />
    </li>
  );
}

type Props = {
  extras: Extras | undefined;
  info: ScenarioInfo;
  seating: Seating;
  onChange: (extras: Extras) => void;
};

export function ExtrasForm({ extras, info, seating, onChange }: Props) {
  if (peopleOf(seating, info.about).length === 0) return null;
  const { series, real_dice = [] } = extrasOf(info, seating, extras);
  return (
    <section class="side" aria-label="Dice and score">
      <h3 class="eyebrow">Dice and score</h3>
      <ul>
        <Extra
          id="real-dice"
          label="The players throw real dice"
          on={real_dice.length > 0}
          set={(realDice) => onChange({ ...extras, realDice })}
        />
        {extrasOf(info, seating, { series: true }).series && (
          <Extra
            id="series"
            label="Keep the score across games"
            on={series !== undefined}
            set={(series) => onChange({ ...extras, series })}
          />
        )}
      </ul>
      {series && (
        <p class="muted">This is the first game between {series.players.join(" and ")}.</p>
      )}
    </section>
  );
}
