/** A solved trial, ready to be drawn. */
import type { Odds, Values } from "../protocol.ts";
import { spaced } from "../ui/words.ts";
import { type Curve, curveOf, type Value } from "./odds.ts";
import type { View } from "./spec.ts";
import type { Trial } from "./trial.ts";

export type Series = {
  trial: Trial;
  /** The field's name, if the roll gives a record. */
  field: string;
  odds: Odds;
  curve: Curve;
};

const COLOURS = ["#a8761c", "#27557f", "#9b2f21", "#3b6336", "#74458f", "#2a2118"];

export const colourOf = (trial: Trial) => COLOURS[trial.slot];
export const letterOf = (trial: Trial) => "ABCDEF".charAt(trial.slot);

/** A trial's letter, on its colour. */
export function Badge({ trial }: { trial: Trial }) {
  return (
    <span class="lab-badge" style={{ background: colourOf(trial) }}>
      {letterOf(trial)}
    </span>
  );
}

function orderOf(values: Values): string[] {
  if (values.kind === "truth") return ["false", "true"];
  return values.kind === "enum" ? values.choices : [];
}

export function seriesOf(trial: Trial, view: View): Series | null {
  if (!trial.solved.value) return null;
  const { roll, solution } = trial.solved.value;
  const field = roll.fields.find(({ name }) => name === trial.spec.value.field) ?? roll.fields[0];
  const odds = roll.record ? field && solution.fields[field.name] : solution.odds;
  if (!field || !odds) return null;
  const curve = curveOf(odds, view, orderOf(field.values));
  return { trial, field: roll.record ? field.name : "", odds, curve };
}

export function valueWords(value: Value): string {
  if (typeof value === "number") return String(value).replace("-", "−");
  if (value === "true" || value === "false") return value === "true" ? "yes" : "no";
  return spaced(value);
}

/** Such as "3 or more". */
export function outcomeWords(value: Value, view: View): string {
  return valueWords(value) + { exactly: "", at_least: " or more", at_most: " or less" }[view];
}

/** What a trial is called: its roll's name, or the expression itself. */
export function titleOf(trial: Trial): string {
  const { text, source } = trial.spec.value;
  const roll = trial.roll.value;
  if (!roll || trial.checked.value?.reading) return text.trim().slice(0, 60) || "empty";
  return spaced(source ? `${source}: ${roll.name}` : roll.name);
}

/** What was changed to get a trial's last solution, such as "dice 12, cover yes". */
export function changesOf(trial: Trial): string {
  const spec = trial.solved.value?.spec;
  const changes = [...(spec?.arguments ?? []), ...(spec?.settings ?? [])];
  return changes.map(({ name, value }) => `${spaced(name)} ${valueWords(value)}`).join(", ");
}
