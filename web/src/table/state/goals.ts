/** What a player means by the place that he drags or sends units to. */

import type { Piece, Place, Point, Prompt } from "../../protocol.ts";
import { ahead, between, distance, INCH, offsetFrom } from "../geometry.ts";
import { isHandled, isUnit } from "../groups.ts";
import { offersOf } from "./acts.ts";

/** A goal may be this far to one side, or this share of its distance, and still mean straight on. */
const DRIFT = INCH / 2;
const DRIFT_SHARE = 0.12;

function rounded({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) };
}

/** No hand drags quite straight, and a unit pays for every swerve. */
export function straightened(piece: Piece, goal: Point): Point {
  if (!isUnit(piece) || piece.facing === null) return goal;
  const { right, forward } = offsetFrom(piece.at.point, piece.facing, goal);
  const straight = Math.abs(right) <= Math.max(DRIFT, Math.abs(forward) * DRIFT_SHARE);
  return straight ? rounded(ahead(piece.at.point, piece.facing, forward)) : goal;
}

/** The goal of pieces that go together, which is no further off than the slowest of them can go. */
export function keptTogether(prompt: Prompt, pieces: readonly Piece[], goal: Place): Place {
  const [first, second] = pieces;
  if (!first || !second || !pieces.every(isHandled)) return goal;
  const offers = offersOf(prompt, "move").filter((it) =>
    pieces.some(({ id }) => it.pieces.includes(id)),
  );
  const share =
    Math.min(...offers.map(({ reach }) => reach)) / distance(first.at.point, goal.point);
  return share < 1 ? { ...goal, point: rounded(between(first.at.point, goal.point, share)) } : goal;
}
