/** The handle that wheels a selected unit. */

import type { Angle, Point } from "../../protocol.ts";
import { ahead, radians } from "../geometry.ts";
import { isHandled } from "../groups.ts";
import { assignmentOf } from "../state/acts.ts";
import type { Table } from "../state/table.ts";
import {
  CHALK,
  disc,
  fill,
  INK,
  inked,
  type Pen,
  placed,
  segment,
  stroke,
  type View,
} from "./pen.ts";

export const KNOB_PIXELS = 12;
export const STALK_PIXELS = 40;

export interface Handle {
  /** The middle of the unit, and of its front edge. */
  pivot: Point;
  front: Point;
  knob: Point;
  facing: Angle;
}

/** It stands ahead of where the unit is bound, if one unit is selected that may turn and has no target. */
export function handleOf({ command, draft, tool }: Table, { scale }: View): Handle | undefined {
  const [piece, other] = command.selected.value;
  if (!draft.value || tool.value.kind !== "hand" || !piece || other) return undefined;
  const unplaced = command.inTray(piece) && !command.ghosts.value.has(piece.id);
  const aims = assignmentOf(draft.value.acts.value, piece.id)?.act === "target";
  if (unplaced || aims || !isHandled(piece) || !command.turns(piece)) return undefined;
  const { at, depth, facing } = command.planned(piece);
  const front = ahead(at.point, facing ?? 0, depth / 2);
  const knob = ahead(front, facing ?? 0, STALK_PIXELS / scale);
  return { pivot: at.point, front, knob, facing: facing ?? 0 };
}

export function paintHandle(pen: Pen, { scale }: View, { front, knob, facing }: Handle): void {
  pen.lineCap = "round";
  stroke(pen, segment(front, knob), CHALK, 4 / scale);
  stroke(pen, segment(front, knob), INK, 1.5 / scale);
  placed(pen, knob, radians(facing), () => {
    pen.scale(1 / scale, 1 / scale);
    inked(pen, disc({ x: 0, y: 0 }, KNOB_PIXELS - 1), "#ffe36e", 3);
    stroke(pen, "M-5.5 1Q0-5 5.5 1", INK, 1.8);
    fill(pen, "M-8.5 4.5l1-6.5l5 4.5ZM8.5 4.5l-1-6.5l-5 4.5Z", INK);
  });
}
