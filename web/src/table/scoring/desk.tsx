/** The scorekeeper's panel: the call above, and everything that is tapped within reach of a thumb. */

import { onwardButton, Worded } from "../panels/buttons.tsx";
import { Forms } from "../panels/forms.tsx";
import { Spectators } from "../panels/game.tsx";
import { offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { Notices, Steps } from "./scoreboard.tsx";

/** The prompt's buttons. The default has a row of its own, which is always in the same place. */
function Foot({ draft }: { draft: Draft }) {
  const { prompt } = draft.ask.value;
  const onward = onwardButton(draft)?.option ?? offersOf(prompt, "buttons")[0]?.options[0];
  const buttons = offersOf(prompt, "buttons").flatMap(({ key, options }) =>
    options.map((option) => (
      <button
        key={`${key} ${option.key}`}
        type="button"
        class={option === onward ? "primary" : undefined}
        onClick={() => draft.press(key, option.key)}
      >
        <Worded text={option.text} />
      </button>
    )),
  );
  return (
    <fieldset class="desk-foot wrap fresh" disabled={draft.busy.value}>
      {buttons}
    </fieldset>
  );
}

export function Desk({ table }: { table: Table }) {
  const { game, livery } = table;
  const [draft, { scene, stage }] = [table.command.draft.value, game.now.value];
  const { outcome, seats } = game.status.value;
  const lull = seats.some(({ call }) => call) ? "The game waits for dice." : "Nothing to do yet.";
  const ask = draft?.ask.value;
  const id = ask && `${draft?.seat} ${ask.era} ${ask.id}`;
  const keeps = draft?.seat === game.info.about.scorekeeper?.seat;
  return (
    <section
      class={outcome ? "desk column over" : "desk column"}
      aria-label="Orders"
      data-prompt={id}
    >
      <div class="desk-call stack" key={id}>
        {stage.turn > 0 && !outcome && (
          <Steps steps={game.info.about.scorekeeper?.steps ?? []} stage={stage} />
        )}
        <h2>{ask?.prompt.text ?? (outcome ? "The game is over." : lull)}</h2>
        <Notices notices={scene.notices} livery={livery} />
        {stage.turn === 0 && keeps && (
          <div class="desk-screen">
            <Spectators table={table} />
            <p class="muted">Open this link on a big screen, and it shows the score.</p>
          </div>
        )}
      </div>
      {draft && <Forms table={table} draft={draft} />}
      {draft && <Foot key={`foot ${id}`} draft={draft} />}
    </section>
  );
}
