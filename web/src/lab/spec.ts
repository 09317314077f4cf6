/** All that the user has put into the lab, which is what a link holds. */
import { fieldsOf, listOf, settingsIn, textOf } from "../loose.ts";
import type { Setting } from "../protocol.ts";

/** One of the rolls being compared. Each has its own text, so that two wordings can be compared. */
export type Spec = {
  /** The library text or file that it began as, if any. */
  source: string;
  text: string;
  /** The chosen roll; empty for the likeliest. */
  roll: string;
  /** The charted field of a record; empty for the first. */
  field: string;
  settings: Setting[];
  arguments: Setting[];
  /** A condition whose chance is wanted, or empty. */
  condition: string;
};

export const VIEWS = [
  ["exactly", "Exactly"],
  ["at_least", "At least"],
  ["at_most", "At most"],
] as const;
export type View = (typeof VIEWS)[number][0];

export type Sheet = { rolls: Spec[]; open: number; view: View; fractions: boolean };

/** As many as there are colours that can be told apart. */
export const MOST_ROLLS = 6;

export function specOf(text: string, source = ""): Spec {
  // The editor counts a line end as one character, and the server's spans must agree with it.
  const plain = text.replace(/\r\n?/g, "\n");
  return { source, text: plain, roll: "", field: "", settings: [], arguments: [], condition: "" };
}

export function sheetOf(spec: Spec): Sheet {
  return { rolls: [spec], open: 0, view: "exactly", fractions: false };
}

export function isSame<T extends Sheet | Spec | Spec[]>(one: T, other: T): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function readSpec(value: unknown): Spec {
  const loose = fieldsOf(value);
  return {
    ...specOf(textOf(loose.text), textOf(loose.source)),
    roll: textOf(loose.roll),
    field: textOf(loose.field),
    settings: settingsIn(loose.settings),
    arguments: settingsIn(loose.arguments),
    condition: textOf(loose.condition),
  };
}

/** Gives `null` if it has no roll. */
export function readSheet(value: unknown): Sheet | null {
  const loose = fieldsOf(value);
  const rolls = listOf(loose.rolls).slice(0, MOST_ROLLS).map(readSpec);
  if (rolls.length === 0) return null;
  return {
    rolls,
    open: [...rolls.keys()].find((index) => index === loose.open) ?? 0,
    view: VIEWS.find(([view]) => view === loose.view)?.[0] ?? "exactly",
    fractions: loose.fractions === true,
  };
}
