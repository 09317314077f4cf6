/** What a player seldom wants: standing orders, routine questions, and other bots' suggestions. */

import { answerTo, mainPick, offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Game } from "../state/game.ts";
import type { Table } from "../state/table.ts";
import { OfferField } from "./offers.tsx";
import { isDrill } from "./selection.tsx";

type Props = { table: Table; draft: Draft };

export function Routine({ game }: { game: Game }) {
  const { seats } = game.you.value;
  const takeOver = (routine: boolean) => {
    for (const { seat } of seats) void game.request({ type: "take_over", seat, routine });
  };
  return (
    <label class="tick row">
      <input
        type="checkbox"
        checked={seats.every(({ routine }) => routine)}
        onChange={(event) => takeOver(event.currentTarget.checked)}
      />
      Ask me routine questions too
    </label>
  );
}

/** The offers that an order need not answer, and other things that are seldom wanted. */
export function More({ table, draft }: Props) {
  const { game } = table;
  const { prompt } = draft.ask.value;
  const spare = offersOf(prompt, "choose", "number", "pick")
    .filter((offer) => !answerTo(prompt.default, offer.key) && offer !== mainPick(prompt))
    .filter((offer) => offer.offer !== "pick" || !isDrill(table, offer));
  const styles = game.info.about.sides[table.livery(draft.seat).side]?.styles ?? [];
  return (
    <details class="more">
      <summary>{spare.length > 0 ? "Standing orders and more" : "More"}</summary>
      {spare.map((offer) => (
        <OfferField key={offer.key} table={table} draft={draft} offer={offer} optional />
      ))}
      <Routine game={game} />
      <label class="field">
        Suggest as a bot that
        <select value="" onChange={(event) => draft.suggest(event.currentTarget.value)}>
          <option value="" hidden>
            Choose…
          </option>
          {styles.map(({ key, text }) => (
            <option key={key} value={key}>
              {text}
            </option>
          ))}
        </select>
      </label>
    </details>
  );
}
