/** What the designer has asked of the bots, as he typed it, and as the server takes it. */
import type { Signal } from "@preact/signals";
import { keptDraft } from "../drafts.ts";
import { settingsIn, textsIn } from "../loose.ts";
import type { About, Dial, NewRun, Question, ScenarioInfo, Setting, Term } from "../protocol.ts";
import { declared } from "../ui/settings.ts";

export const KINDS = [
  ["playtest", "Playtest"],
  ["compare", "Compare"],
  ["sweep", "Sweep"],
  ["audit", "Audit"],
  ["balance", "Balance"],
  ["price", "Price"],
] as const;

export type Plan = {
  kind: Question["kind"];
  acrossBots: boolean;
  /** Whether an audit is of what the changes do, and not of the game with them. */
  ofChanges: boolean;
  /** The settings to vary, each with its values. A sweep takes the first two. */
  over: Setting[];
  /** Each measure's key, and the value that is wanted of it. A sweep takes the first. */
  targets: Setting[];
  /** The key of the metric or outcome that the report leads with, or empty for the usual one. */
  measure: string;
  bots: Setting[];
  bans: Setting[];
  games: string;
  /** Empty, to have one drawn. */
  seed: string;
  /** The seconds to move a figure and to make a throw, or empty. */
  pace: string;
};

const usualGames = (kind: Plan["kind"]) => (kind === "price" ? "2000" : "200");

/** How many settings and targets a question may have. */
export const mostOf = ({ kind }: Plan) =>
  kind === "balance" ? { over: 8, targets: 8 } : { over: 2, targets: 1 };

/** Another question, with its own usual number of games unless one has been typed. */
export const asking = (plan: Plan, kind: Plan["kind"]): Partial<Plan> => ({
  kind,
  games: plan.games === usualGames(plan.kind) ? usualGames(kind) : plan.games,
});

export function keptPlan(scenario: string): Signal<Plan> {
  return keptDraft(`playtest.plan.${scenario}`, (stored) => ({
    kind: KINDS.find(([kind]) => kind === stored.kind)?.[0] ?? "playtest",
    acrossBots: stored.acrossBots === true,
    ofChanges: stored.ofChanges === true,
    over: settingsIn(stored.over),
    targets: settingsIn(stored.targets),
    bans: settingsIn(stored.bans),
    bots: settingsIn(stored.bots),
    games: usualGames("playtest"),
    seed: "",
    measure: "",
    pace: "",
    ...textsIn(stored, ["games", "seed", "measure", "pace"]),
  }));
}

/** Each seat's share of wins. */
export const winsOf = ({ seats }: About): Term[] =>
  seats.map(({ key, name }) => ({ key: `wins.${key}`, text: `games won by ${name}` }));

export const measureOf = (about: About, key: string) =>
  [...about.metrics, ...about.outcomes, ...winsOf(about)].find((term) => term.key === key);

/** Whether there is a measure to choose. A sweep's target is its measure. */
export const takesMeasure = ({ kind, targets }: Plan) =>
  kind === "compare" || kind === "audit" || (kind === "sweep" && targets.length === 0);

/** Whether it sets the changes against the scenario without them. */
export const isComparison = ({ kind, ofChanges }: Plan) =>
  kind === "compare" || (kind === "audit" && ofChanges);

/** The plan without whatever the scenario no longer has. */
export function fitted(plan: Plan, { about, rules }: ScenarioInfo): Plan {
  const isOffered = ({ name, value }: Setting) =>
    about.sides.some(({ key, styles }) => key === name && styles.some(({ key }) => key === value));
  const isBannable = ({ name, value }: Setting) =>
    about.sides.some(({ key }) => key === name) && about.actions.some(({ key }) => key === value);
  const isMeasured = (key: string) => measureOf(about, key) !== undefined;
  return {
    ...plan,
    over: declared(plan.over, rules.settings),
    measure: isMeasured(plan.measure) ? plan.measure : "",
    targets: plan.targets.filter(({ name }) => isMeasured(name)),
    bots: plan.bots.filter(isOffered),
    bans: plan.bans.filter(isBannable),
  };
}

/** Every choice, or up to five numbers round the present one. */
export function likelyValues({ value, values }: Dial): string {
  if (values.kind === "truth") return "false, true";
  if (values.kind === "enum") return values.choices.join(", ");
  if (values.kind === "items") return values.example;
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
  [...about.outcomes, ...winsOf(about)].some((term) => term.key === key);

/** A whole number, which may have commas or spaces between its thousands. */
function wholeNumber(typed: string, what: string): number {
  const digits = typed.trim().replace(/[,\s](?=\d{3}\b)/g, "");
  if (!/^\d+$/.test(digits)) throw new Error(`Give ${what} as a whole number.`);
  if (!Number.isSafeInteger(Number(digits))) throw new Error(`That is too large for ${what}.`);
  return Number(digits);
}

function targetOf({ name, value }: Setting, info: ScenarioInfo): Setting {
  const number = value.replace("%", "").trim();
  if (!number) throw new Error("Give the number to aim at, or choose no target.");
  return { name, value: isShare(info, name) ? `${number}%` : number };
}

function questionOf(plan: Plan, info: ScenarioInfo): Question {
  const [{ kind }, most] = [plan, mostOf(plan)];
  if (kind === "playtest" || kind === "price") return { kind };
  if (kind === "compare") return { kind, across_bots: plan.acrossBots };
  if (kind === "audit") return { kind, of_changes: plan.ofChanges };
  const over = plan.over.slice(0, most.over);
  if (over.length === 0) throw new Error(`Choose a setting to ${kind}.`);
  if (over.some(({ value }) => !value.trim())) throw new Error("Give the values to try.");
  const targets = plan.targets.slice(0, most.targets).map((it) => targetOf(it, info));
  if (kind === "sweep") return { kind, over, target: targets[0] ?? null };
  if (targets.length === 0) throw new Error("Choose a target.");
  return { kind, over, targets };
}

/** Throws if the plan is not ready. */
export function runOf(plan: Plan, info: ScenarioInfo): Omit<NewRun, "settings" | "edits"> {
  return {
    scenario: info.name,
    question: questionOf(plan, info),
    measure: (takesMeasure(plan) && plan.measure) || undefined,
    bots: plan.bots,
    bans: plan.bans,
    pace: (plan.kind === "playtest" && plan.pace.trim()) || undefined,
    games: wholeNumber(plan.games, "the number of games"),
    seed: plan.seed.trim() ? wholeNumber(plan.seed, "the seed") : undefined,
  };
}
