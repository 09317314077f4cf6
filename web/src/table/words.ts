/** Small things put into words. */

import type { Length, Measure, Pen, Piece, ScenarioInfo, Stage } from "../protocol.ts";
import { counted } from "../ui/words.ts";
import { INCH } from "./geometry.ts";
import { isUnit } from "./groups.ts";

/** How many of a scenario's unit stand for an inch of its rules. */
export function perInch({ unit, scale }: Measure): number {
  return scale * (unit === "cm" ? 2.54 : 1);
}

/** How the table that is open shows a length: what one of its unit is, and what follows a number. */
export const RULER = { unit: INCH, sign: "″" };

export function measureIn(measure: Measure = { unit: "inches", scale: 1 }): void {
  Object.assign(RULER, {
    unit: INCH / perInch(measure),
    sign: measure.unit === "cm" ? " cm" : "″",
  });
}

let labels = new Map<string, string | undefined>();

/** Takes up the names of the table that is open. */
export function nameBy(own: ScenarioInfo["labels"]): void {
  labels = new Map(Object.entries(own ?? {}));
}

/** The name of a roll or of something in the key, as the scenario has it. */
export function ownName(usual: string): string {
  return labels.get(usual) ?? usual;
}

export function lengthWords(length: Length): string {
  return `${Number((length / RULER.unit).toFixed(1))}${RULER.sign}`;
}

export function turnName(turn: number): string {
  return turn === 0 ? "Setting up" : `Turn ${turn}`;
}

export function stageName({ turn, step }: Stage): string {
  return `${turnName(turn)}: ${step}`;
}

/** A name as it reads within a sentence. */
export function uncapital(name: string): string {
  return name.replace(/^(The|An?) /, (article) => article.toLowerCase());
}

/** Who some pieces are: "Officer", "15 × Regular", "unit 3" or "40 figures". */
export function whoThey(pieces: readonly Piece[]): string {
  const [first] = pieces;
  if (!first) return "Nobody";
  if (pieces.length === 1) return first.name;
  if (first.unit !== null && pieces.every(({ unit }) => unit === first.unit)) {
    return `${pieces.length} of unit ${first.unit}`;
  }
  const alike = pieces.every(({ name }) => name === first.name);
  return alike
    ? `${pieces.length} × ${first.name}`
    : counted(pieces.length, pieces.every(isUnit) ? "unit" : "piece");
}

const PEN_HINTS = {
  area: "drag round it or from corner to corner, or tap its corners.",
  line: "drag along it, or tap its bends and the last one twice.",
  spot: "tap the place.",
};

/** How to use a pen. */
export function toolHint({ pen }: { pen: Pen }): string {
  return `${pen.text}: ${PEN_HINTS[pen.stroke.stroke]}`;
}
