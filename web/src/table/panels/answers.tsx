/** A question that needs nothing from the table: each answer shows its odds, and is given at one tap. */

import type { Action } from "../../protocol.ts";
import { useAnswer } from "../../ui/answer.ts";
import type { Step } from "../state/acting.ts";
import { filled, isOpen, piecesIn } from "../state/actions.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";

export function isPlainQuestion(draft: Draft): boolean {
  const offer = draft.actions.value;
  const isPlain = ({ lead, given, blanks }: Action) =>
    lead.length + piecesIn(given).length === 0 &&
    blanks.every(({ blank }) => blank === "choice" || blank === "number");
  return offer !== undefined && !offer.many && !draft.optional && offer.actions.every(isPlain);
}

/** Whether a step is a whole answer as it stands. */
export function isAnswer({ action }: Step): boolean {
  return isOpen(action) && action.blanks.length === 0;
}

function Answer({ table, draft, step }: { table: Table; draft: Draft; step: Step }) {
  const acts = filled(step.action, []) ?? [];
  const { id, era } = draft.ask.value;
  const verdict = useAnswer([draft.seat, id, era, acts], () => draft.judge(acts)).value;
  const odds = verdict?.remarks ?? [];
  return (
    <button
      type="button"
      title={step.action.help}
      aria-label={step.action.text}
      aria-description={odds.join(" ")}
      aria-pressed={table.command.acting.isHeld(step)}
      disabled={draft.busy.value}
      onClick={() => draft.give(acts)}
    >
      <span class="worded">
        {step.action.text}
        {odds.map((line) => (
          <small key={line}>{line}</small>
        ))}
      </span>
    </button>
  );
}

export function Answers({ steps, ...props }: { table: Table; draft: Draft; steps: Step[] }) {
  if (steps.length === 0) return null;
  return (
    <fieldset key={props.draft.ask.value.id} class="options answers fresh" aria-label="Answers">
      {steps.map((step, nth) => (
        <Answer key={nth} step={step} {...props} />
      ))}
    </fieldset>
  );
}
