/** Reading back the acts of an order from the browser's store, which may hold anything. */

import { fieldsOf, type Loose } from "../../loose.ts";
import type { Act } from "../../protocol.ts";

const isWhole = Number.isSafeInteger;
const isText = (value: unknown) => typeof value === "string";
const arePieces = (value: unknown) => Array.isArray(value) && value.every(isWhole);

function isPoint(value: unknown): boolean {
  const { x, y } = fieldsOf(value);
  return isWhole(x) && isWhole(y);
}

function isPlace(value: unknown): boolean {
  const { point, level } = fieldsOf(value);
  return isPoint(point) && isText(level);
}

function isFilling(value: unknown): boolean {
  const { piece, pieces, point, facing, choice, number } = fieldsOf(value);
  if (Object.keys(fieldsOf(value)).length !== 1) return false;
  const isNumber = isWhole(piece ?? facing ?? number) || facing === null;
  return isNumber || arePieces(pieces) || isPoint(point) || isText(choice);
}

function isTarget(value: unknown): boolean {
  const { piece, feature } = fieldsOf(value);
  return isWhole(piece ?? feature);
}

/** Strokes are sent as soon as they are drawn, so none is ever kept. */
const SHAPES: Record<Exclude<Act["act"], "draw">, (fields: Loose) => boolean> = {
  do: ({ action, with: all }) => isText(action) && Array.isArray(all) && all.every(isFilling),
  choose: ({ key, option }) => isText(key) && isText(option),
  number: ({ key, value }) => isText(key) && isWhole(value),
  text: ({ key, text }) => isText(key) && isText(text),
  pick: ({ key, pieces }) => isText(key) && arePieces(pieces),
  move: ({ pieces, to, facing }) => arePieces(pieces) && isPlace(to) && isWhole(facing ?? 0),
  place: ({ pieces, at, facing }) => arePieces(pieces) && isPlace(at) && isWhole(facing ?? 0),
  target: ({ pieces, target, option }) =>
    arePieces(pieces) && isTarget(target) && isText(option ?? ""),
};

/** The act, or none if it is not one. */
export function readAct(value: unknown): Act[] {
  const fields = fieldsOf(value);
  const [, fits] = Object.entries(SHAPES).find(([kind]) => kind === fields.act) ?? [];
  return fits?.(fields) ? [value as Act] : [];
}
