import { useId } from "preact/hooks";
import { api } from "../api.ts";
import type { About, RunEntry, ScenarioInfo, Setting, SideInfo } from "../protocol.ts";
import { navigate } from "../router.ts";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Segments } from "../ui/segments.tsx";
import { type Option, Select } from "../ui/select.tsx";
import { settingOf, withSetting } from "../ui/settings.ts";
import { Switch } from "../ui/switch.tsx";
import { useTask } from "../ui/task.ts";
import { capital, spaced } from "../ui/words.ts";
import type { Draft } from "./draft.ts";
import { MeasureField } from "./measure-field.tsx";
import { runPath } from "./paths.ts";
import {
  asking,
  fitted,
  isComparison,
  KINDS,
  keptPlan,
  type Plan,
  runOf,
  takesMeasure,
} from "./plan.ts";
import { SweepFields } from "./sweep-fields.tsx";

const EACH = "For each version of the rules. More games show finer effects.";

/** Each question's button, what it is for, and what its number of games means. */
const WORDS = {
  playtest: [
    "Run the playtest",
    "How does the game go, with your changes?",
    "More games show finer effects.",
  ],
  compare: [
    "Run the comparison",
    "What do your changes do? Each game is played with and without.",
    EACH,
  ],
  sweep: ["Run the sweep", "How does the game go at several values of a setting?", EACH],
  audit: [
    "Run the audit",
    "Is the finding firm? Each action is banned, and other bots and house numbers are tried.",
    "Each of its many trials plays about as many.",
  ],
  balance: [
    "Find the balance",
    "Which values of some settings meet all your targets together?",
    "To confirm what it finds. The search plays six times as many.",
  ],
  price: [
    "Find the prices",
    "What is each troop type worth? Armies are drawn at random, in a game that is written as text.",
    "To fit the costs. As many again try them.",
  ],
} as const;

type FieldProps = { plan: Plan; change: (changes: Partial<Plan>) => void };

function BotField({ side, plan, change }: FieldProps & { side: SideInfo }) {
  const id = useId();
  const isAcross = plan.kind === "compare" && plan.acrossBots;
  // A side that is given no bot has its first, or across bots has each in turn.
  const unchosen = isAcross ? "" : side.styles[0]?.key;
  const key = settingOf(plan.bots, side.key) ?? unchosen;
  const choose = (style: string) =>
    change({ bots: withSetting(plan.bots, side.key, style === unchosen ? null : style) });
  const text = side.styles.find((style) => style.key === key)?.text;
  const bots: Option<string>[] = side.styles.map(({ key }) => [key, `${capital(spaced(key))} bot`]);
  if (isAcross) bots.unshift(["", "Each bot in turn"]);
  return (
    <div class="playtest-field">
      <label for={id}>{side.name}</label>
      <Select id={id} options={bots} value={key ?? ""} onChange={choose} />
      {text && <p>{capital(text)}.</p>}
    </div>
  );
}

type NumberProps = FieldProps & {
  field: "games" | "seed" | "pace";
  hint?: string;
  children: string;
};

function NumberField({ field, hint, children, plan, change }: NumberProps) {
  const id = useId();
  return (
    <div class="playtest-field">
      <label for={id}>{capital(field)}</label>
      <input
        id={id}
        inputMode={field === "pace" ? "text" : "numeric"}
        autocomplete="off"
        placeholder={hint}
        value={plan[field]}
        onInput={(event) => change({ [field]: event.currentTarget.value })}
      />
      <p>{children}</p>
    </div>
  );
}

type SwitchProps = FieldProps & {
  field: "acrossBots" | "ofChanges";
  label: string;
  children: string;
};

function SwitchField({ field, label, children, plan, change }: SwitchProps) {
  const id = useId();
  return (
    <div class="playtest-field">
      <label for={id}>{label}</label>
      <Switch id={id} checked={plan[field]} onChange={(isOn) => change({ [field]: isOn })} />
      <p>{children}</p>
    </div>
  );
}

function BanField({ about, plan, change }: FieldProps & { about: About }) {
  const id = useId();
  const bans = about.sides.flatMap(({ key }) =>
    about.actions.map((action) => ({ name: key, value: action.key })),
  );
  const keyOf = (ban?: Setting) => (ban ? `${ban.name}=${ban.value}` : "");
  const groups = about.sides.map(({ key, name }) => ({
    label: name,
    options: about.actions.map(
      (it): Option<string> => [keyOf({ name: key, value: it.key }), `${name}: ${it.text}`],
    ),
  }));
  return (
    <div class="playtest-field">
      <label for={id}>Ban</label>
      <Select
        id={id}
        options={[["", "Nothing"], ...groups]}
        value={keyOf(plan.bans[0])}
        onChange={(key) => change({ bans: bans.filter((ban) => keyOf(ban) === key) })}
      />
      <p>One side's bots never take this action.</p>
    </div>
  );
}

type Props = { draft: Draft; info: ScenarioInfo; isChanged: boolean; busy: RunEntry | undefined };

/** What to ask of the bots. It cannot be sent while another run is `busy`. */
export function RunForm({ draft, info, isChanged, busy }: Props) {
  const [kept, starting] = [keptPlan(info.name), useTask()];
  const plan = fitted(kept.value, info);
  const change = (changes: Partial<Plan>) => {
    kept.value = { ...plan, ...changes };
    starting.forget();
  };
  const fields = { plan, change };
  const [action, purpose, games] = WORDS[plan.kind];
  const lacksChange = isComparison(plan) && !isChanged;
  const submit = (event: Event) => {
    event.preventDefault();
    const { settings, edits } = draft;
    void starting.run(async () => {
      navigate(runPath((await api.startRun({ ...runOf(plan, info), settings, edits })).id));
    });
  };
  return (
    <form class="card playtest-card stack" aria-label="Run" onSubmit={submit}>
      <h2>Ask the bots</h2>
      <Segments
        label="Question"
        options={KINDS}
        value={plan.kind}
        onChange={(kind) => change(asking(plan, kind))}
      />
      <p>{purpose}</p>
      {info.about.playtest_scope && <p class="note">{info.about.playtest_scope}</p>}
      {plan.kind === "compare" && (
        <SwitchField field="acrossBots" label="Across bots" {...fields}>
          Repeats it for each pairing of bots, in case the effect hangs on how they play.
        </SwitchField>
      )}
      {plan.kind === "audit" && (
        <SwitchField field="ofChanges" label="Of the comparison" {...fields}>
          Audits what your changes do, and not how the game goes with them.
        </SwitchField>
      )}
      {(plan.kind === "sweep" || plan.kind === "balance") && (
        <SweepFields info={info} {...fields} />
      )}
      {takesMeasure(plan) && (
        <MeasureField
          about={info.about}
          value={plan.measure}
          onChange={(measure) => change({ measure })}
        />
      )}
      {info.about.sides.map((side) => (
        <BotField key={side.key} side={side} {...fields} />
      ))}
      {info.about.actions.length > 0 && <BanField about={info.about} {...fields} />}
      <NumberField field="games" {...fields}>
        {games}
      </NumberField>
      <NumberField field="seed" hint="Any" {...fields}>
        The same seed gives the same games again.
      </NumberField>
      {fields.plan.kind === "playtest" && (
        <NumberField field="pace" hint="4, 15" {...fields}>
          The seconds to move a figure and to make a throw, to learn how long a game takes.
        </NumberField>
      )}
      <ProblemNote problem={starting.problem} />
      {lacksChange && <p class="note">Change something first, to have a rule to compare.</p>}
      {busy && (
        <p class="note">
          The bots are busy with <a href={runPath(busy.id)}>another run</a>.
        </p>
      )}
      <button
        type="submit"
        class="primary"
        disabled={draft.problem !== null || lacksChange || busy !== undefined || starting.busy}
      >
        {starting.busy ? "Setting out the tables…" : action}
      </button>
    </form>
  );
}
