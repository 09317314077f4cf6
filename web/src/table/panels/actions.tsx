/** The actions that a game offers by name: a button for each, and the orders that have been made of them. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Act, Action, Blank, Filling } from "../../protocol.ts";
import { capital, spaced } from "../../ui/words.ts";
import { placeName } from "../ground.ts";
import { doersOf, type Step } from "../state/acting.ts";
import { actorsOf, isOpen, piecesIn, subjectOf } from "../state/actions.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { lengthWords, uncapital, whoThey } from "../words.ts";
import { Answers, isAnswer, isPlainQuestion } from "./answers.tsx";
import { OrderLine } from "./assignments.tsx";
import { BlankField } from "./blanks.tsx";
import { Notes } from "./notes.tsx";
import { Facing, SelectionRow, Spending, WholeLine } from "./selection.tsx";

type Props = { table: Table; draft: Draft };

/** What cannot be tapped on the table comes first, where a phone shows it. */
const BLANKS: Blank["blank"][] = ["choice", "number", "facing", "pieces", "piece", "point"];

function Buttons({ table, steps, label }: { table: Table; steps: Step[]; label: string }) {
  const { acting } = table.command;
  const press = (step: Step) => {
    table.game.notice.value = null;
    if (step.action.barred === null) acting.press(step);
    else table.game.tell(step.action.barred);
  };
  // The only thing to do needs no button, if its blanks are on show.
  const [only, other] = steps;
  const isShown = acting.shown.value?.action.key === only?.action.key;
  const hasBlanks = only?.action.blanks.some(({ blank }) => blank !== "facing");
  if (
    !only ||
    (!other && isShown && hasBlanks && isOpen(only.action) && !only.fillings.every(Boolean))
  )
    return null;
  return (
    <fieldset class="options actions" aria-label={label}>
      {steps.map((step, nth) => (
        <button
          key={`${nth} ${step.action.text}`}
          type="button"
          title={step.action.barred ?? step.action.help}
          aria-disabled={!isOpen(step.action)}
          aria-pressed={acting.isHeld(step)}
          onClick={() => press(step)}
        >
          {step.action.text}
        </button>
      ))}
    </fieldset>
  );
}

/** Why each action that is barred cannot be done. */
function Bars({ actions }: { actions: Action[] }) {
  const barred = actions.filter((action) => !isOpen(action));
  if (barred.length === 0) return null;
  return (
    <ul class="action-help" aria-label="Not now">
      {barred.map(({ text, barred }, nth) => (
        <li key={nth}>
          <b>{text}:</b> {barred}
        </li>
      ))}
    </ul>
  );
}

function isInPanel({ blank }: Blank): boolean {
  return blank === "choice" || blank === "number";
}

/** What a tap on the table would do next. */
function coaching({ command }: Table): string {
  const { ways, going, targets, gathering, held, offer } = command.acting;
  if (held.value && held.value.length > 0) {
    const waits = [...(command.draft.value?.able.value ?? [])].some((id) => !command.hasOrder(id));
    if (!offer.value?.many || !waits) return "";
    return command.draft.value?.unfinished.value
      ? "Now tap the next lit piece."
      : "Tap another lit piece, or confirm.";
  }
  const lacking = held.value?.action.blanks.filter((_, nth) => !held.value?.fillings[nth]) ?? [];
  if (lacking.length > 0 && lacking.every(isInPanel)) {
    return `Now choose: ${lacking.map(({ name }) => name).join(", ")}.`;
  }
  const aiming = ways.value.find(({ action }) =>
    action.blanks.some((it) => it.blank === "piece" && targets.value.includes(it.pieces[0] ?? -1)),
  );
  const taps = [
    gathering.value && "others to add them",
    aiming && `a lit piece to ${aiming.action.text.toLowerCase()}`,
    going.value && `a place to ${going.value.action.text.toLowerCase()}`,
  ].filter(Boolean);
  return taps.length > 0 ? `Tap ${taps.join(", or ")}.` : "";
}

/** The blanks and the rule of the action in hand or, until there is one, why others are barred. */
function InHand({ table, steps }: { table: Table; steps: Step[] }) {
  const { held, shown, turning } = table.command.acting;
  const [turner] = table.command.find(turning.value ? doersOf(turning.value) : []);
  const [step, hint] = [shown.value, coaching(table)];
  const blanks = [...(step?.action.blanks.entries() ?? [])].sort(
    ([, a], [, b]) => BLANKS.indexOf(a.blank) - BLANKS.indexOf(b.blank),
  );
  return (
    <>
      {hint && <p class="coaching">{hint}</p>}
      {turning.value && turner?.facing !== null && (
        <div class="button-row commands">
          <Facing table={table} />
        </div>
      )}
      {step &&
        blanks.map(([nth, blank]) => (
          <BlankField key={`${step.action.key} ${nth}`} {...{ table, step, blank, nth }} />
        ))}
      {step?.action.help && <p class="action-help">{step.action.help}</p>}
      {!held.value && <Bars actions={steps.map(({ action }) => action)} />}
    </>
  );
}

export function Actions({ table, draft }: Props) {
  const { command } = table;
  const [selected, choices] = [command.selected.value, command.acting.choices.value];
  const [first] = selected;
  const isOwn = (step: Step) => subjectOf(step.action) !== undefined || doersOf(step).length > 0;
  const answers = isPlainQuestion(draft) ? choices.filter(isAnswer) : [];
  const rest = choices.filter((step) => !answers.includes(step));
  const [own, general] = [rest.filter(isOwn), rest.filter((step) => !isOwn(step))];
  const shown = command.acting.shown.value;
  const isGeneral = !first || (shown !== undefined && !isOwn(shown));
  const waits = draft.actions.value?.actions.some((it) => isOpen(it) && actorsOf(it).length > 0);
  const heading = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    heading.current?.scrollIntoView({ block: "nearest" });
    // From a piece's name, the keyboard goes on to its actions.
    const action =
      heading.current?.parentElement?.querySelector<HTMLElement>("[aria-disabled=false]");
    if (document.activeElement?.closest(".roster")) action?.focus();
  }, [first?.id]);
  return (
    <>
      <Answers table={table} draft={draft} steps={answers} />
      {first && (
        <div class="selection acting stack">
          <SelectionRow table={table} row={heading}>
            <span>{selected.length === 1 && first.marks?.join(" · ")}</span>
            <WholeLine table={table} />
          </SelectionRow>
          <Buttons table={table} steps={own} label="Actions" />
          <Spending table={table} draft={draft} />
          {!isGeneral && <InHand table={table} steps={own} />}
          {selected.length === 1 && <Notes piece={first} />}
        </div>
      )}
      {!first && !shown && waits && (
        <p class="muted coaching">Tap one of the lit pieces, to see what it may do.</p>
      )}
      <Buttons table={table} steps={general} label={first ? "Other actions" : "Actions"} />
      {isGeneral && <InHand table={table} steps={draft.acts.value.length > 0 ? [] : general} />}
    </>
  );
}

function fillingWords(
  { command, game }: Table,
  filling: Filling,
  blank: Blank | undefined,
): string {
  if ("point" in filling) {
    const place = { point: filling.point, level: "ground" } as const;
    return `→ ${uncapital(placeName(game.info.backdrop, [], place))}`;
  }
  if ("facing" in filling) return filling.facing === null ? "" : `facing ${filling.facing}°`;
  if ("number" in filling) return `${blank?.name ?? ""} ${filling.number}`;
  if (!("choice" in filling)) return `→ ${whoThey(command.find(piecesIn([filling])))}`;
  const options = blank?.blank === "choice" ? blank.options : [];
  return options.find(({ key }) => key === filling.choice)?.text ?? spaced(filling.choice);
}

/** Who does an act, and the rest of it in words. */
function describe({ table, draft }: Props, act: Act, step: Step | undefined) {
  const fillings = act.act === "do" ? act.with : [];
  const ids = step ? doersOf(step) : piecesIn(fillings.slice(0, 1));
  const spent = draft.verdict.value?.ends.find(({ piece }) => piece === ids[0])?.spent;
  const isAlone = table.command.acting.steps.value.every(
    (other) => other === step || doersOf(other)[0] !== ids[0],
  );
  // An action that is offered once for each of several things has the thing in its name.
  const isNamed = step !== undefined && step.action.text !== capital(spaced(step.action.key));
  const rest = fillings.flatMap((filling, nth) => {
    if (nth === 0 && ids.length > 0 && `${piecesIn([filling])}` === `${ids}`) return [];
    if ("point" in filling && spent && isAlone) return lengthWords(spent.distance);
    if (isNamed && "choice" in filling && nth < step.action.given.length) return [];
    const blank = step?.action.blanks[nth - step.action.given.length];
    return fillingWords(table, filling, blank) || [];
  });
  const name = step?.action.text ?? capital(spaced(act.act === "do" ? act.action : act.act));
  return { pieces: table.command.find(ids), words: `${name} ${rest.join(", ")}` };
}

/** The orders of a list, in the order that they will be carried out. */
export function OrderList({ table, draft }: Props) {
  const { command } = table;
  const { offer, steps } = command.acting;
  const acts = draft.acts.value;
  if (acts.length === 0 || (!offer.value?.many && steps.value.length > 0)) return null;
  return (
    <ol class="assignments" aria-label="This order">
      {acts.map((act, at) => {
        const step = steps.value.find((it) => it.at === at);
        const { pieces, words } = describe({ table, draft }, act, step);
        const take = () => {
          command.select(pieces);
          if (step) command.acting.resume(step);
        };
        const cancel = () => command.acting.cancel({ at, length: 1 });
        return <OrderLine key={at} pieces={pieces} words={words} onTake={take} onCancel={cancel} />;
      })}
    </ol>
  );
}
