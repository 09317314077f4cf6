/** Offers that ask a few things at once. A form rises from the foot of the screen, and its last tap sends it. */

import type { Choice, FormQuestion } from "../../protocol.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { ProblemNote } from "../../ui/problem-note.tsx";
import { useTask } from "../../ui/task.ts";
import { grouped } from "../groups.ts";
import { offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import { type Form, KeptForm } from "../state/kept-form.ts";
import type { Table } from "../state/table.ts";
import { splitLabel, Worded } from "./buttons.tsx";

type Props = { table: Table; draft: Draft };

const isNumber = ({ text }: Choice) => /^[+-]?\d+$/.test(text);

/** Numbers are keys of a pad, and a seat's name is in its colour. */
function dress({ game, livery }: Table, option: Choice) {
  const seat = game.info.about.seats.findIndex(({ name }) => name === option.text);
  if (seat < 0) return { class: isNumber(option) ? "key" : undefined };
  return { class: "liveried", style: { "--seat": livery(seat).colour } };
}

type RowProps = {
  table: Table;
  text: string;
  options: Choice[];
  /** Of a question, its answer so far. */
  held?: string | null;
  disabled?: boolean;
  onPress: (option: string) => void;
};

function Row({ table, text, options, held, disabled, onPress }: RowProps) {
  return (
    <fieldset
      class={held === undefined ? "form-row wrap sends" : "form-row wrap"}
      disabled={disabled}
    >
      <legend>{text}</legend>
      {options.map((option) => (
        <button
          key={option.key}
          type="button"
          {...dress(table, option)}
          aria-pressed={held === undefined ? undefined : held === option.key}
          onClick={() => onPress(option.key)}
        >
          <Worded text={option.text} />
        </button>
      ))}
    </fieldset>
  );
}

function Sheet({ table, kept, form }: { table: Table; kept: KeptForm; form: Form }) {
  const sending = useTask();
  const answerTo = (question: FormQuestion) => kept.chosen(question) ?? question.usual;
  const answer = (question: FormQuestion, option: string) => {
    kept.choose(question, option);
    sending.forget();
  };
  const send = (option: string) => void sending.run(() => kept.send(form, option));
  return (
    <div style={{ "--seat": table.livery(form.seat).colour }}>
      <Dialog
        title={`${form.heading}: ${splitLabel(form.text).label}`}
        class="unfolded form"
        onClose={() => kept.close()}
      >
        <div class="form-rows stack fresh">
          <ProblemNote problem={sending.problem} />
          {form.questions.map((question) => (
            <Row
              key={question.key}
              table={table}
              text={question.text}
              options={question.options}
              held={answerTo(question)}
              onPress={(option) => answer(question, option)}
            />
          ))}
          <Row
            table={table}
            text={form.last}
            options={form.options}
            disabled={sending.busy || form.questions.some((it) => answerTo(it) === null)}
            onPress={send}
          />
        </div>
      </Dialog>
    </div>
  );
}

export function Forms({ table, draft }: Props) {
  const kept = new KeptForm(table, draft);
  const forms = offersOf(draft.ask.value.prompt, "form");
  const open = kept.form;
  const press = (form: Form) => {
    const {
      key,
      questions,
      options: [first, second],
    } = form;
    if (first && !second && questions.length === 0) void draft.press(key, first.key);
    else kept.open(form);
  };
  if (forms.length === 0) return null;
  return (
    <div class="forms stack">
      {[...grouped(forms, ({ heading }) => heading)].map(([heading, alike]) => (
        <fieldset key={heading} class="wrap" disabled={draft.busy.value}>
          <legend>{heading}</legend>
          {alike.map((form) => (
            <button
              key={form.key}
              type="button"
              class={form.seat === null ? undefined : "seated"}
              style={{ "--seat": table.livery(form.seat).colour }}
              onClick={() => press(form)}
            >
              <Worded text={form.text} />
            </button>
          ))}
        </fieldset>
      ))}
      {open && <Sheet table={table} kept={kept} form={open} />}
    </div>
  );
}
