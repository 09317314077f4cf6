/** The moves and targets of a draft, a line each. */

import type { Target } from "../../protocol.ts";
import { useAnswer } from "../../ui/answer.ts";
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

/** The special ways of acting on a target, each offered only for the errands that may take it. */
export function SpecialWays({ table, draft }: Props) {
  const acts = draft.acts.value;
  const ways = offersOf(draft.ask.value.prompt, "target").flatMap(({ pieces, options }) =>
    acts
      .filter((act) => act.act === "target")
      .filter((act) => act.pieces.some((id) => pieces.includes(id)))
      .flatMap((act) =>
        options.map((option) => ({ act, option, name: `${act.pieces} ${option.key}` })),
      ),
  );
  const probe = async () => {
    const tries = ways.map(async ({ act, option, name }) =>
      (await draft.allows(assigned(acts, { ...act, option: option.key }))) ? name : null,
    );
    return Promise.all(tries);
  };
  const allowed = useAnswer([draft.seat, draft.ask.value.id, ways], probe).value ?? [];
  return (
    <>
      {ways
        .filter(({ name }) => allowed.includes(name))
        .map(({ act, option, name }) => {
          const taken = act.option === option.key;
          const flip = () =>
            draft.set(assigned(acts, { ...act, option: taken ? undefined : option.key }));
          return (
            <label key={name} class="tick special">
              <input type="checkbox" checked={taken} onChange={flip} />
              {whoThey(table.command.find(act.pieces))}: {uncapital(option.text)}
            </label>
          );
        })}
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
          </li>
        );
      })}
    </ul>
  );
}
