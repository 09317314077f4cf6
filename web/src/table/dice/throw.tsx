/** A player's own throw: an expression, or any roll of this game or of the library. */

import { useState } from "preact/hooks";
import { api } from "../../api.ts";
import { keptDraft } from "../../drafts.ts";
import { type Loose, settingsIn, textsIn } from "../../loose.ts";
import type { Book, Handful, LibraryText, RollInfo, Seat, Setting } from "../../protocol.ts";
import { useAnswer } from "../../ui/answer.ts";
import { DialField } from "../../ui/dial.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ProblemNote } from "../../ui/problem-note.tsx";
import { Prose } from "../../ui/prose.tsx";
import { Select } from "../../ui/select.tsx";
import { restingValue, settingOf, settingProblem, withSetting } from "../../ui/settings.ts";
import { useTask } from "../../ui/task.ts";
import { capital, spaced } from "../../ui/words.ts";
import { Dice } from "../panels/dice.tsx";
import { KEPT_FOR } from "../state/kept-order.ts";
import type { Table } from "../state/table.ts";
import "./dice.css";

const USUAL = ["d6", "2d6", "3d6", "4d6", "count(10 of d6, 5+)"];
const LONGEST_EXPRESSION = 200;
const LONGEST_PURPOSE = 80;

/** `from` is "", "game", or a key from `keyOf`. */
type Form = { from: string; text: string; roll: string; given: Setting[]; purpose: string };

/** The form is kept after a throw too, since the same roll is often wanted again. */
function readForm(stored: Loose): Form {
  const texts = textsIn(stored, ["from", "text", "roll", "purpose"]);
  return {
    from: "",
    text: "2d6",
    roll: "",
    purpose: "",
    ...texts,
    given: settingsIn(stored.given),
  };
}

const keyOf = ({ name, scenario }: LibraryText) => `${scenario ? "scenario" : "system"}/${name}`;

/** The rolls that the form can choose among, and the book that they are in. */
function useBook(table: Table, from: string, library: LibraryText[]) {
  const found = library.find((text) => keyOf(text) === from);
  const checked = useAnswer(found ? from : null, (signal) =>
    api.check({ text: found?.text ?? "", settings: [] }, signal),
  );
  if (!found) {
    const book: Book = { kind: "game" };
    return { book, rolls: from === "game" ? table.game.info.rules.rolls : [], problem: null };
  }
  const book: Book = { kind: found.scenario ? "scenario" : "system", name: found.name };
  const rolls = checked.busy || checked.problem ? [] : (checked.value?.rules.rolls ?? []);
  return { book, rolls, problem: checked.busy ? null : checked.problem };
}

type Part = { form: Form; change: (changes: Partial<Form>) => void };

function Source({ form, change, library }: Part & { library: LibraryText[] }) {
  const group = (label: string, scenario: boolean) => {
    const texts = library.filter((text) => text.scenario === scenario);
    return { label, options: texts.map((it) => [keyOf(it), capital(spaced(it.name))] as const) };
  };
  return (
    <label class="field">
      From
      <Select
        options={[
          ["", "Any dice"],
          ["game", "This game's rules"],
          group("Shooting systems", false),
          group("Scenarios", true),
        ]}
        value={form.from}
        onChange={(from) => change({ from, roll: "", given: [] })}
      />
    </label>
  );
}

function Expression({ form, change }: Part) {
  return (
    <>
      <label class="field">
        Dice
        <input
          value={form.text}
          maxLength={LONGEST_EXPRESSION}
          autocapitalize="none"
          spellcheck={false}
          onInput={(event) => change({ text: event.currentTarget.value })}
        />
      </label>
      <div class="chips">
        {USUAL.map((text) => (
          <button key={text} type="button" onClick={() => change({ text })}>
            {text}
          </button>
        ))}
      </div>
    </>
  );
}

function Roll({ form, change, rolls, roll }: Part & { rolls: RollInfo[]; roll: RollInfo }) {
  return (
    <>
      <label class="field">
        Roll
        <Select
          options={rolls.map(({ name }) => [name, capital(spaced(name))])}
          value={roll.name}
          onChange={(roll) => change({ roll, given: [] })}
        />
      </label>
      <p class="muted">
        <Prose text={roll.doc} />
      </p>
      <div class="throw-dials">
        {roll.parameters.map((dial) => (
          <DialField
            key={dial.name}
            dial={dial}
            value={settingOf(form.given, dial.name)}
            onChange={(value) => change({ given: withSetting(form.given, dial.name, value) })}
          />
        ))}
      </div>
    </>
  );
}

/** The thrower, where one browser holds several seats. */
function Thrower(props: { table: Table; seat: Seat; onChange: (seat: Seat) => void }) {
  const { game } = props.table;
  const seats = game.you.value.seats.map(({ seat }) => [seat, game.seatName(seat)] as const);
  if (seats.length < 2) return null;
  return (
    <label class="field">
      By
      <Select options={seats} value={props.seat} onChange={props.onChange} />
    </label>
  );
}

function handfulOf(form: Form, book: Book, roll: RollInfo | undefined): Handful | null {
  if (form.from === "") return { kind: "expression", text: form.text };
  if (!roll) return null;
  const values = roll.parameters.map((dial) => {
    return { name: dial.name, value: settingOf(form.given, dial.name) ?? restingValue(dial) };
  });
  return { kind: "roll", book, roll: roll.name, arguments: values };
}

/** The seat's last throw since the form was opened. */
function Fallen({ table, seat }: { table: Table; seat: Seat }) {
  const { log } = table.game.now.value;
  const [before] = useState(log.length);
  const own = log.slice(before).filter(({ dice }) => dice?.aside && dice.seat === seat);
  const last = own.at(-1);
  return (
    <p class="throw-fallen" role="status">
      {last?.text} {last?.dice && <Dice thrown={last.dice} table={table} />}
    </p>
  );
}

function ThrowForm({ table, first, onClose }: { table: Table; first: Seat; onClose: () => void }) {
  const kept = keptDraft(`throw.${table.id}`, readForm, KEPT_FOR);
  const form = kept.value;
  const [seat, setSeat] = useState(first);
  const throwing = useTask();
  const change = (changes: Partial<Form>) => {
    kept.value = { ...form, ...changes };
    throwing.forget();
  };
  const library = useAnswer("library", api.library).value ?? [];
  const { book, rolls, problem } = useBook(table, form.from, library);
  const roll = rolls.find(({ name }) => name === (form.roll || "shoot")) ?? rolls[0];
  const fault = roll ? settingProblem(form.given, roll.parameters) : problem;
  const handful = handfulOf(form, book, roll);
  const submit = (event: Event) => {
    event.preventDefault();
    if (!handful) return;
    const { purpose } = form;
    void throwing.run(() => table.game.insist({ type: "throw", seat, handful, purpose }));
  };
  return (
    <Dialog title="Throw dice" class="throw" onClose={onClose}>
      <form onSubmit={submit}>
        <div class="throw-body stack">
          <Thrower table={table} seat={seat} onChange={setSeat} />
          <Source {...{ form, change, library }} />
          {form.from === "" && <Expression {...{ form, change }} />}
          {roll && <Roll {...{ form, change, rolls, roll }} />}
          <label class="field">
            For
            <input
              value={form.purpose}
              maxLength={LONGEST_PURPOSE}
              placeholder="what the log should say, if anything"
              onInput={(event) => change({ purpose: event.currentTarget.value })}
            />
          </label>
        </div>
        <ProblemNote problem={fault ?? throwing.problem} />
        <Fallen table={table} seat={seat} />
        <button type="submit" class="primary" disabled={!handful || fault !== null}>
          Throw
        </button>
      </form>
    </Dialog>
  );
}

export function ThrowButton({ table }: { table: Table }) {
  const [open, setOpen] = useState(false);
  const { game } = table;
  const seat = table.command.draft.value?.seat ?? game.you.value.seats[0]?.seat;
  if (seat === undefined || game.status.value.outcome || table.playback.value) return null;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Throw dice
      </button>
      {open && <ThrowForm table={table} first={seat} onClose={() => setOpen(false)} />}
    </>
  );
}
