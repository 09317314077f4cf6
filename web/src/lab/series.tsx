/** A solved trial, ready to be drawn. */
import type { Odds, Values } from "../protocol.ts";
import { spaced } from "../ui/words.ts";
import { type Curve, curveOf, type Value } from "./odds.ts";
import type { Spec, View } from "./spec.ts";
import type { Trial } from "./trial.ts";

export type Series = {
  trial: Trial;
  title: string;
  /** The arguments and settings that it was solved with. */
  changes: string;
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
  const { spec, roll, solution } = trial.solved.value;
  const field = roll.fields.find(({ name }) => name === trial.spec.value.field) ?? roll.fields[0];
  const odds = roll.record ? field && solution.fields[field.name] : solution.odds;
  if (!field || !odds) return null;
  const curve = curveOf(odds, view, orderOf(field.values));
  const title = titleOf(spec, solution.reading ? undefined : roll.name);
  return {
    trial,
    title,
    changes: changesIn(spec),
    field: roll.record ? field.name : "",
    odds,
    curve,
  };
}

export function valueWords(value: Value): string {
  if (typeof value === "number") return String(value).replace("-", "−");
  if (value === "true" || value === "false") return value === "true" ? "yes" : "no";
  return spaced(value);
}

/** Such as "3 or more". */
export function outcomeWords(value: Value, view: View): string {
  const [up, down] = typeof value === "number" ? ["more", "less"] : ["higher", "lower"];
  return valueWords(value) + { exactly: "", at_least: ` or ${up}`, at_most: ` or ${down}` }[view];
}

/** What a roll is called: its name, or the text itself if it is an expression and so has none. */
export function titleOf({ text, source }: Spec, name: string | undefined): string {
  if (name === undefined) return text.trim().slice(0, 60) || "empty";
  return spaced(source ? `${source}: ${name}` : name);
}

/** Such as "dice: 12, cover: yes". */
export function changesIn(spec: Spec): string {
  const changes = [...spec.arguments, ...spec.settings];
  return changes.map(({ name, value }) => `${spaced(name)}: ${valueWords(value)}`).join(", ");
}
