/** The moves and targets of a draft, a line each. */

import type { Act, Target } from "../../protocol.ts";
import { placeName } from "../ground.ts";
import { assigned, type Errand, goalOf, isErrand, offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { uncapital, whoThey } from "../words.ts";
import { IconButton } from "./icon.tsx";

type Props = { table: Table; draft: Draft };

export function targetName({ command, game }: Table, target: Target): string {
  if ("feature" in target) {
    const { features } = game.now.value.scene;
    return features.find(({ id }) => id === target.feature)?.name ?? "Something gone";
  }
  const piece = command.pieces.value.get(target.piece);
  return piece ? `${piece.name} (${game.seatName(piece.seat)})` : "Somebody gone";
}

function purpose(table: Table, errand: Errand): string {
  if (errand.act === "target") return `at ${uncapital(targetName(table, errand.target))}`;
  const { info, now } = table.game;
  const place = uncapital(placeName(info.backdrop, now.value.scene.features, goalOf(errand)));
  return `→ ${place}${errand.facing === undefined ? "" : `, facing ${errand.facing}°`}`;
}

/** The special ways that there are of acting on a target. */
function Options({ draft, act }: { draft: Draft; act: Extract<Act, { act: "target" }> }) {
  const offers = offersOf(draft.ask.value.prompt, "target");
  const options = offers.flatMap(({ pieces, options }) =>
    act.pieces.some((id) => pieces.includes(id)) ? options : [],
  );
  const take = (option?: string) => draft.set(assigned(draft.acts.peek(), { ...act, option }));
  return (
    <>
      {options.map(({ key, text }) => (
        <label key={key} class="tick">
          <input
            type="checkbox"
            checked={act.option === key}
            onChange={() => take(act.option === key ? undefined : key)}
          />
          {text}
        </label>
      ))}
    </>
  );
}

export function Errands({ table, draft }: Props) {
  const { command } = table;
  const errands = draft.acts.value.filter(isErrand);
  if (errands.length === 0) return null;
  return (
    <ul class="errands" aria-label="This order">
      {errands.map((errand) => {
        const pieces = command.find(errand.pieces);
        return (
          <li key={errand.pieces[0]}>
            <button type="button" class="quiet errand" onClick={() => command.select(pieces)}>
              <span>
                <b>{whoThey(pieces)}</b> {purpose(table, errand)}
              </span>
            </button>
            <IconButton
              icon="close"
              label={`Cancel for ${whoThey(pieces)}`}
              class="quiet"
              onClick={() => command.hold(errand.pieces)}
            />
            {errand.act === "target" && <Options draft={draft} act={errand} />}
          </li>
        );
      })}
    </ul>
  );
}
