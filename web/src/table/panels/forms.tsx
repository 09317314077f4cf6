/** Offers that ask a few things at once. A form rises from the foot of the screen, and its last tap sends it. */

import { useState } from "preact/hooks";
import type { Act, Choice, FormQuestion } from "../../protocol.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { ProblemNote } from "../../ui/problem-note.tsx";
import { useTask } from "../../ui/task.ts";
import { grouped } from "../groups.ts";
import { type OfferOf, offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { splitLabel, Worded } from "./buttons.tsx";

type Form = OfferOf<"form">;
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
    <fieldset class={held === undefined ? "form-row sends" : "form-row"} disabled={disabled}>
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

function Sheet({ table, draft, form, onClose }: Props & { form: Form; onClose: () => void }) {
  const [answers, setAnswers] = useState(new Map<string, string>());
  const sending = useTask();
  const answerTo = ({ key, usual }: FormQuestion) => answers.get(key) ?? usual;
  const answer = (key: string, option: string) => {
    setAnswers(new Map(answers).set(key, option));
    sending.forget();
  };
  const send = (option: string) => {
    const pairs: [string, string][] = [[form.key, option], ...answers];
    const acts = pairs.map(([key, option]): Act => ({ act: "choose", key, option }));
    void sending.run(() => draft.insist(acts));
  };
  return (
    <div style={{ "--seat": table.livery(form.seat).colour }}>
      <Dialog
        title={`${form.heading}: ${splitLabel(form.text).label}`}
        class="unfolded form"
        onClose={onClose}
      >
        <div class="form-rows fresh">
          <ProblemNote problem={sending.problem} />
          {form.questions.map((question) => (
            <Row
              key={question.key}
              table={table}
              text={question.text}
              options={question.options}
              held={answerTo(question)}
              onPress={(option) => answer(question.key, option)}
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

/** A form that is open goes with its prompt, and so does whatever was put in it. */
export function Forms({ table, draft }: Props) {
  const [opened, setOpened] = useState<{ draft: Draft; key: string } | null>(null);
  const forms = offersOf(draft.ask.value.prompt, "form");
  const open = forms.find(({ key }) => opened?.draft === draft && key === opened.key);
  const press = ({ key, questions, options: [first, second] }: Form) => {
    if (first && !second && questions.length === 0) void draft.press(key, first.key);
    else setOpened({ draft, key });
  };
  if (forms.length === 0) return null;
  return (
    <div class="forms">
      {[...grouped(forms, ({ heading }) => heading)].map(([heading, alike]) => (
        <fieldset key={heading} disabled={draft.busy.value}>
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
      {open && <Sheet table={table} draft={draft} form={open} onClose={() => setOpened(null)} />}
    </div>
  );
}
