/** What the designer has asked of the bots, as he typed it, and as the server takes it. */
import type { Signal } from "@preact/signals";
import { keptDraft } from "../drafts.ts";
import { settingsIn, textsIn } from "../loose.ts";
import type { About, Dial, NewRun, Question, ScenarioInfo, Setting } from "../protocol.ts";
import { declared } from "../ui/settings.ts";

export const KINDS = [
  ["playtest", "Playtest"],
  ["compare", "Compare"],
  ["sweep", "Sweep"],
] as const;

export type Plan = {
  kind: Question["kind"];
  acrossBots: boolean;
  /** The swept settings, each with its values. */
  over: Setting[];
  /** The key of a metric or an outcome, or empty, and the value that is wanted of it. */
  target: Setting;
  /** The key of the metric or outcome that the report leads with, or empty for the usual one. */
  measure: string;
  bots: Setting[];
  games: string;
  /** Empty, to have one drawn. */
  seed: string;
};

const USUAL_GAMES = "200";

export function keptPlan(scenario: string): Signal<Plan> {
  return keptDraft(`playtest.plan.${scenario}`, (stored) => ({
    kind: KINDS.find(([kind]) => kind === stored.kind)?.[0] ?? "playtest",
    acrossBots: stored.acrossBots === true,
    over: settingsIn(stored.over).slice(0, 2),
    target: settingsIn([stored.target])[0] ?? { name: "", value: "" },
    bots: settingsIn(stored.bots),
    games: USUAL_GAMES,
    seed: "",
    measure: "",
    ...textsIn(stored, ["games", "seed", "measure"]),
  }));
}

export const measureOf = ({ metrics, outcomes }: About, key: string) =>
  [...metrics, ...outcomes].find((term) => term.key === key);

/** Whether there is a measure to choose. A sweep's target is its measure. */
export const takesMeasure = ({ kind, target }: Plan) =>
  kind === "compare" || (kind === "sweep" && !target.name);

/** The plan without whatever the scenario no longer has. */
export function fitted(plan: Plan, { about, rules }: ScenarioInfo): Plan {
  const isOffered = ({ name, value }: Setting) =>
    about.sides.some(({ key, styles }) => key === name && styles.some(({ key }) => key === value));
  const isMeasured = (key: string) => measureOf(about, key) !== undefined;
  return {
    ...plan,
    over: declared(plan.over, rules.settings),
    measure: isMeasured(plan.measure) ? plan.measure : "",
    target: isMeasured(plan.target.name) ? plan.target : { name: "", value: "" },
    bots: plan.bots.filter(isOffered),
  };
}

/** Every choice, or up to five numbers round the present one. */
export function likelyValues({ value, values }: Dial): string {
  if (values.kind === "truth") return "false, true";
  if (values.kind === "enum") return values.choices.join(", ");
  const [low, high] = values.bounds ?? [Math.min(0, 2 * Number(value)), Infinity];
  const size = Math.max(Math.abs(Number(value)) / 8, 1);
  const power = 10 ** Math.floor(Math.log10(size));
  const step = Math.round(size / power) * power;
  const near = [0, 1, -1, 2, -2, 3, -3, 4, -4].map((steps) =>
    Number((Number(value) + steps * step).toFixed(3)),
  );
  const allowed = near.filter((number) => low <= number && number <= high).slice(0, 5);
  return allowed.sort((a, b) => a - b).join(", ");
}

export const isShare = ({ about }: ScenarioInfo, key: string) =>
  about.outcomes.some((outcome) => outcome.key === key);

/** A whole number, which may have commas or spaces between its thousands. */
function wholeNumber(typed: string, what: string): number {
  const digits = typed.trim().replace(/[,\s](?=\d{3}\b)/g, "");
  if (!/^\d+$/.test(digits)) throw new Error(`Give ${what} as a whole number.`);
  if (!Number.isSafeInteger(Number(digits))) throw new Error(`That is too large for ${what}.`);
  return Number(digits);
}

function questionOf({ kind, acrossBots, over, target }: Plan, info: ScenarioInfo): Question {
  if (kind === "playtest") return { kind };
  if (kind === "compare") return { kind, across_bots: acrossBots };
  if (over.length === 0) throw new Error("Choose a setting to sweep.");
  if (over.some(({ value }) => !value.trim())) throw new Error("Give the values to try.");
  if (!target.name) return { kind, over, target: null };
  const number = target.value.replace("%", "").trim();
  if (!number) throw new Error("Give the number to aim at, or choose no target.");
  const value = isShare(info, target.name) ? `${number}%` : number;
  return { kind, over, target: { name: target.name, value } };
}

/** Throws if the plan is not ready. */
export function runOf(plan: Plan, info: ScenarioInfo): Omit<NewRun, "settings" | "edits"> {
  return {
    scenario: info.name,
    question: questionOf(plan, info),
    measure: (takesMeasure(plan) && plan.measure) || undefined,
    bots: plan.bots,
    games: wholeNumber(plan.games, "the number of games"),
    seed: plan.seed.trim() ? wholeNumber(plan.seed, "the seed") : undefined,
  };
}
