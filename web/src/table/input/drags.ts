/** What a press does once it has begun to move. */

import { batch } from "@preact/signals";
import type { Point, Target } from "../../protocol.ts";
import type { Handle } from "../draw/handle.ts";
import { bearing, distance, onTable, shifted, swing } from "../geometry.ts";
import { placeAt } from "../ground.ts";
import { straightened } from "../state/goals.ts";
import { freehand } from "../state/sketch.ts";
import { HAND, type Table } from "../state/table.ts";
import { lasso } from "./taps.ts";
import {
  goalUnder,
  graspUnder,
  handleUnder,
  isOnSelection,
  pieceUnder,
  type Touch,
  targetUnder,
  touchAt,
} from "./touch.ts";

/** A wheel of no more degrees than this is taken for none, so that a line is easily kept straight. */
const NO_WHEEL = 2;

/** Points are on the screen. */
export interface Drag {
  move(to: Point, from: Point): void;
  end?(completed: boolean): void;
}

function panning({ camera }: Table): Drag {
  return { move: (to, from) => camera.pan(to.x - from.x, to.y - from.y) };
}

function measuring(table: Table, { point }: Touch): Drag {
  return {
    move(to) {
      table.tape.value = { from: point, to: touchAt(table, to, 0).point };
    },
  };
}

function lassoing(table: Table, { point, adds }: Touch): Drag {
  table.lasso.value = [point];
  return {
    move(to) {
      table.lasso.value = [...table.lasso.peek(), touchAt(table, to, 0).point];
    },
    end(completed) {
      if (completed) lasso(table, table.lasso.peek(), adds === true);
      if (completed) table.tool.value = HAND;
      table.lasso.value = [];
    },
  };
}

/** Draws freehand, on from any corners that have been tapped. */
function sketching(table: Table, kind: "area" | "line", { point, slop }: Touch): Drag {
  const [tapped, path] = [table.sketch.peek(), [point]];
  return {
    move(to) {
      path.push(touchAt(table, to, 0).point);
      table.sketch.value = freehand([...tapped, ...path], kind, slop);
    },
    end(completed) {
      if (completed) void table.finishSketch();
      else table.sketch.value = tapped;
    },
  };
}

/**
 * A drag that makes one change to the draft, over and over. `change` is told whether it has made
 * the change before, and says whether it has now.
 */
function drafting(
  table: Table,
  change: (point: Point, again: boolean) => boolean,
  done?: () => void,
): Drag {
  const draft = table.draft.peek();
  let begun = false;
  table.game.notice.value = null;
  table.inspected.value = null;
  table.dragging.value = true;
  return {
    move(to) {
      if (draft === table.draft.peek()) begun = change(touchAt(table, to, 0).point, begun);
    },
    end(completed) {
      table.dragging.value = false;
      if (!begun || draft !== table.draft.peek()) return;
      if (completed) done?.();
      else draft?.undo();
    },
  };
}

/** Figures make for whatever is under the finger. */
function leading(table: Table, { slop }: Touch): Drag {
  return drafting(table, (point, again) =>
    table.command.send(goalUnder(table, { point, slop }), again),
  );
}

/** A unit or a marker keeps its place under the finger, and is aimed at any target that it meets. */
function carrying(
  table: Table,
  touch: Touch,
  grasp: NonNullable<ReturnType<typeof graspUnder>>,
): Drag {
  const [{ command, game }, { piece, owner, ghost }] = [table, grasp];
  const selected = command.selected.peek().includes(piece) ? command.selected.peek() : [];
  command.select([piece, ...selected.filter((other) => other !== piece)], owner.draft);
  const before = owner.draft.acts.peek();
  let target: Target | undefined;
  const change = (point: Point, again: boolean) => {
    const mark = targetUnder(table, { point, slop: touch.slop / 2 });
    target = mark && mark !== piece ? { piece: mark.id } : undefined;
    // Each step starts afresh, so that passing over a target costs a unit nothing of its assignment.
    owner.draft.set(before, again);
    const goal = shifted((ghost ?? piece).at.point, touch.point, point);
    if (target) command.point(target, true);
    else command.send(placeAt(game.info.backdrop, goal, table.roofs.peek()), true);
    return true;
  };
  const done = () => {
    const unsure = command.option.peek() === null && command.options.peek().length > 0;
    const afresh = target && (unsure || command.selected.peek().length > 1);
    if (owner.draft.acts.peek() === before || afresh) owner.draft.undo();
    if (target && afresh) command.aim(target);
    else if (target) void owner.draft.keepIfAllowed();
  };
  return drafting(table, change, done);
}

/** A piece with named actions does the one that has a place or, over a target, the one that has that. */
function steering(
  table: Table,
  touch: Touch,
  { piece, owner, ghost }: NonNullable<ReturnType<typeof graspUnder>>,
): Drag {
  const { command, game } = table;
  const { acting } = command;
  if (!command.selected.peek().includes(piece)) command.select([piece], owner.draft);
  const [before, ways] = [owner.draft.acts.peek(), acting.ways.peek()];
  // A friend that a tap would select is a target too, as when a leader is carried to a unit.
  const blanks = ways.flatMap(({ action }) => action.blanks);
  const ids = blanks.flatMap((it) => (it.blank === "piece" ? it.pieces : []));
  const targets = command.find(ids).flatMap((it) => [command.planned(it), it]);
  if (!acting.going.peek() && targets.length === 0) return panning(table);
  // A group's goal is its first piece's.
  const [lead = piece] = command.selected.peek();
  const from = (lead === piece ? (ghost ?? piece) : ghost ? command.planned(lead) : lead).at.point;
  return drafting(table, (point, again) => {
    const mark = pieceUnder(table, targets, { point, slop: 0 });
    const goal = straightened(
      lead,
      onTable(shifted(from, touch.point, point), game.info.backdrop.size),
    );
    // Each step starts afresh, so that passing over a target adds no order to a list.
    batch(() => {
      owner.draft.set(before, again);
      if (!mark || !acting.give({ piece: mark.id }, ways, true))
        acting.give({ point: goal }, ways, true);
    });
    return true;
  });
}

function wheeling(table: Table, { pivot }: Handle): Drag {
  const [{ command }, [piece]] = [table, table.command.selected.peek()];
  const facing = piece?.facing ?? 0;
  return drafting(table, (point, again) => {
    if (distance(pivot, point) === 0) return again;
    const wanted = bearing(pivot, point);
    command.face(() => (Math.abs(swing(facing, wanted)) <= NO_WHEEL ? facing : wanted), again);
    return true;
  });
}

/** `held` says whether the press lingered before it moved. */
export function dragFor(table: Table, touch: Touch, button: number, held: boolean): Drag {
  const [tool, draft] = [table.tool.peek(), table.draft.peek()];
  if (button !== 0) return panning(table);
  if (tool.kind === "tape") return measuring(table, touch);
  if (!draft || tool.kind === "pointer") return panning(table);
  if (tool.kind === "pen") {
    const kind = tool.pen.stroke.stroke;
    return kind === "spot" || draft.busy.peek() ? panning(table) : sketching(table, kind, touch);
  }
  if (tool.kind === "lasso" || touch.adds) return lassoing(table, touch);
  const handle = handleUnder(table, touch);
  if (handle) return wheeling(table, handle);
  const grasp = graspUnder(table, touch);
  if (grasp?.owner.draft.actions.peek()) return steering(table, touch, grasp);
  if (grasp) return carrying(table, touch, grasp);
  if (isOnSelection(table, touch)) return leading(table, touch);
  return held ? lassoing(table, touch) : panning(table);
}
