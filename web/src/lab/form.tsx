import type { Dial, RollInfo } from "../protocol.ts";
import { DialField } from "../ui/dial.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Prose } from "../ui/prose.tsx";
import { Select } from "../ui/select.tsx";
import { declared, faultyDial, settingOf, withSetting } from "../ui/settings.ts";
import { SourceMark } from "../ui/source-mark.tsx";
import { capital, spaced } from "../ui/words.ts";
import { percent } from "./odds.ts";
import type { Trial } from "./trial.ts";

function Dials(props: { trial: Trial; dials: Dial[]; list: "arguments" | "settings" }) {
  const { trial, dials, list } = props;
  const changed = trial.spec.value[list];
  return dials.map((dial) => (
    <DialField
      key={dial.name}
      dial={dial}
      value={settingOf(changed, dial.name)}
      onChange={(value) => trial.change({ [list]: withSetting(changed, dial.name, value) })}
    />
  ));
}

type ChooserProps = {
  label: string;
  among: Array<{ name: string }>;
  chosen: string;
  onChange: (name: string) => void;
};

function Chooser({ label, among, chosen, onChange }: ChooserProps) {
  if (among.length < 2) return null;
  const options = among.map(({ name }) => [name, spaced(name)] as const);
  return (
    <label class="row">
      {label}
      <Select aria-label={label} options={options} value={chosen} onChange={onChange} />
    </label>
  );
}

function exampleCondition({ record, fields: [field] }: RollInfo): string {
  const name = record && field ? field.name : "value";
  if (field?.values.kind === "enum") return `${name} == ${field.values.choices[0]}`;
  return field?.values.kind === "truth" ? name : `${name} >= 3`;
}

function Condition({ trial, roll }: { trial: Trial; roll: RollInfo }) {
  const chance = trial.state.value === "solved" ? trial.solved.value?.solution.chance : null;
  return (
    <div class="lab-condition">
      <label class="row">
        Chance that
        <input
          value={trial.spec.value.condition}
          placeholder={exampleCondition(roll)}
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => trial.change({ condition: event.currentTarget.value })}
        />
      </label>
      <output>{typeof chance === "number" && percent(chance)}</output>
      <ProblemNote problem={trial.conditionProblem.value} />
    </div>
  );
}

function Settings({ trial, dials }: { trial: Trial; dials: Dial[] }) {
  if (dials.length === 0) return null;
  const changed = declared(trial.spec.value.settings, dials);
  const faulty = faultyDial(changed, dials);
  return (
    <details class="lab-settings">
      <summary>
        Settings{" "}
        <span class="muted">
          {changed.length > 0 && `${changed.length} changed of `}
          {dials.length}
        </span>
        {faulty && <span class="danger"> · check {spaced(faulty.name)}</span>}
      </summary>
      <Dials trial={trial} dials={dials} list="settings" />
    </details>
  );
}

/** The form that is made from a trial's roll and consts. */
export function Form({ trial }: { trial: Trial }) {
  const checked = trial.checked.value;
  const roll = trial.roll.value;
  if (!checked || !roll) return null;
  const { reading, rules } = checked;
  const field = roll.fields.find(({ name }) => name === trial.spec.value.field) ?? roll.fields[0];
  return (
    <section class="lab-form card" aria-label="The roll">
      <header class="row wrap">
        {!reading && rules.rolls.length === 1 && <h2>{capital(spaced(roll.name))}</h2>}
        <Chooser
          label="Roll"
          among={rules.rolls}
          chosen={roll.name}
          onChange={(name) => trial.change({ roll: name, arguments: [], condition: "" })}
        />
        <SourceMark mark={roll.mark} />
        <Chooser
          label="Chart"
          among={roll.fields}
          chosen={field?.name ?? ""}
          onChange={(field) => trial.change({ field })}
        />
        {[roll.doc, reading?.sentence, reading?.hint].map(
          (words) =>
            words && (
              <p key={words}>
                <Prose text={capital(words)} />
              </p>
            ),
        )}
      </header>
      <Dials trial={trial} dials={roll.parameters} list="arguments" />
      <Condition trial={trial} roll={roll} />
      <Settings trial={trial} dials={rules.settings} />
    </section>
  );
}
