/** The foot of the orders panel: what sends the order. */

import { isFigure } from "../groups.ts";
import { answerTo, chosenFor, offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { onwardButton, Worded } from "./buttons.tsx";
import { askedAlike, isComposed, wantsThought } from "./layout.ts";

type Props = { table: Table; draft: Draft };

/** The style that thinks longer, and says why. */
const EXPERT = "expert";

/** Whether nothing has been made up beyond a button, such as the default one. */
function isBlank({ acts, ask }: Draft): boolean {
  const buttons = offersOf(ask.value.prompt, "buttons");
  return acts.value.length === buttons.filter(({ key }) => answerTo(acts.value, key)).length;
}

/** Whether the draft leaves idle some troops that it might have given orders. */
function isIdle({ table, draft }: Props): boolean {
  const assignments = offersOf(draft.ask.value.prompt, "move", "target").length > 0;
  const troops = assignments || table.command.find(draft.able.value).some(isFigure);
  return troops && draft.acts.value.length === 0;
}

/** The default button. Players who share a screen agree to a thing with one tap between them. */
function Onward({ table, draft }: Props) {
  const onward = onwardButton(draft);
  if (!onward) return null;
  const press = () => {
    for (const one of askedAlike(table, draft)) void one.press(onward.key, onward.option.key);
  };
  return (
    <button
      type="button"
      class={`onward fresh ${wantsThought(draft.ask.value.prompt) ? "" : "primary"}`}
      disabled={draft.busy.value}
      onClick={press}
    >
      <Worded text={onward.option.text} />
    </button>
  );
}

function Confirm({ table, draft }: Props) {
  const drafts = table.command.asked.value;
  const ready = (one: Draft) => one.barred.value === null && !one.unfinished.value;
  const together =
    drafts.length > 1 &&
    drafts.every(({ ask }) => offersOf(ask.value.prompt, "buttons").length === 0);
  const offer = draft.actions.value;
  // An action that is half filled in is not in the draft, and must not be lost by a hasty pass.
  const isHalfDone = table.command.acting.held.value?.length === 0;
  const passes = offer?.may_pass && draft.acts.value.length === 0 && !isHalfDone;
  const plain = isIdle({ table, draft }) && !together && !offer ? "Confirm no orders" : "Confirm";
  const confirmAll = () => {
    for (const one of drafts) void one.confirm();
  };
  return (
    <>
      <button
        type="button"
        class={passes ? "onward fresh" : "primary fresh"}
        disabled={!ready(draft) || isHalfDone}
        aria-busy={draft.busy.value}
        onClick={() => draft.confirm()}
      >
        {passes ? "Pass" : plain}
      </button>
      {together && (
        <button
          type="button"
          class="primary fresh"
          disabled={!drafts.every(ready)}
          onClick={confirmAll}
        >
          Confirm all {drafts.length}
        </button>
      )}
    </>
  );
}

/** A suggestion that moves nothing has nothing to show on the table, so it is put in words. */
export function Advice({ table, draft }: Props) {
  const [acts, { prompt }] = [draft.acts.value, draft.ask.value];
  const options = offersOf(prompt, "buttons").flatMap(({ key, options }) =>
    options.filter((option) => option.key === chosenFor(acts, key)),
  );
  const advice = options[0]?.text ?? (draft.actions.value ? "Pass" : "No orders");
  const lacks = draft.unfinished.value && acts.length > 0;
  const styles = table.game.info.about.sides[table.livery(draft.seat).side]?.styles ?? [];
  const why =
    draft.why.value ||
    (styles.some(({ key }) => key === EXPERT) && (
      <button
        type="button"
        class="link"
        disabled={draft.busy.value}
        onClick={() => draft.suggest(EXPERT)}
      >
        Ask the expert
      </button>
    ));
  return (
    <p class="advice" aria-live="polite">
      {draft.suggested.value && isBlank(draft) && `Suggested: ${advice}. `}
      {draft.suggested.value && why}
      {lacks && "There are more orders to give."}
    </p>
  );
}

export function Foot({ table, draft }: Props) {
  const { prompt, id } = draft.ask.value;
  const [composed, blank] = [isComposed(prompt), isBlank(draft)];
  const onward = blank && !draft.suggested.value && onwardButton(draft) !== undefined;
  if (!onward && (!composed || (draft.optional && blank))) return null;
  return (
    <div class="order-buttons">
      {composed && (
        <button type="button" disabled={!draft.changed} onClick={() => draft.undo()}>
          Undo
        </button>
      )}
      {wantsThought(prompt) && (
        <button type="button" onClick={() => draft.suggest()}>
          Suggest
        </button>
      )}
      {onward ? (
        <Onward key={`${draft.seat} ${id}`} table={table} draft={draft} />
      ) : (
        <Confirm key={`${draft.seat} ${id}`} table={table} draft={draft} />
      )}
    </div>
  );
}
