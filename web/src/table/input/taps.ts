/** What a tap or a lasso on the table means. */

import type { Piece, Place, Polygon, Target } from "../../protocol.ts";
import { contains, distance, least } from "../geometry.ts";
import { gapToPiece, placeAt } from "../ground.ts";
import { groupOf, isHandled, isLeader } from "../groups.ts";
import { answered, assignmentOf, mainPick, offersOf, sameTarget, toggled } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import { HAND, type Table } from "../state/table.ts";
import { whoThey } from "../words.ts";
import { actUnder, fillUnder } from "./action-taps.ts";
import {
  baseUnder,
  commandable,
  commandableUnder,
  enemies,
  featureUnder,
  goalUnder,
  pieceUnder,
  type Touch,
  tagUnder,
  targetUnder,
  thingUnder,
} from "./touch.ts";

/** A first tap takes a figure's group, a second the figure alone, and a third lets it go. */
function selectUnder(table: Table, touch: Touch): boolean {
  const { command } = table;
  const found = commandableUnder(table, touch);
  if (!found) return false;
  const { piece, owner, ghost } = found;
  const selected = owner.draft === command.draft.peek() ? command.selected.peek() : [];
  const [group, had] = [groupOf(piece, owner.pieces), selected.includes(piece)];
  // A tap on where a selected piece is bound corrects its goal.
  if (ghost && had && !touch.adds) return false;

  let pieces = !had ? group : selected.length > 1 ? [piece] : [];
  if (touch.adds) {
    pieces = had
      ? selected.filter((other) => other !== piece)
      : [...new Set([...selected, ...group])];
  }
  command.select(pieces, owner.draft);
  if (!touch.adds) table.attendToSelection();
  return true;
}

/** Aims at what is touched. A target that is not listed is tried too, so that the rules say why. */
function aimUnder(table: Table, draft: Draft, touch: Touch): boolean {
  const { command } = table;
  const offers = offersOf(draft.widened.peek(), "target");
  const anyone = command.selected.peek().length > 0 || command.actTogether.peek();
  if (offers.length === 0 || !anyone) return false;
  const piece = targetUnder(table, touch) ?? pieceUnder(table, enemies(table), touch);
  const feature = featureUnder(table, touch);
  const targets: Target[] = [];
  if (feature) targets.push({ feature: feature.id });
  if (piece) targets.push({ piece: piece.id });
  const moves = offersOf(draft.ask.peek().prompt, "move", "place").length > 0;
  const tried = !moves && command.selected.peek().length > 0 ? targets.at(-1) : undefined;
  // A unit that is not offered a target can still be sent toward it.
  const open = (target: Target) =>
    moves && command.selected.peek().some(isHandled)
      ? command.targets.peek().some((other) => sameTarget(other, target))
      : command.offers(target);
  const target = targets.find(open) ?? tried;
  if (target) command.aim(target);
  return target !== undefined;
}

/** Gives the selection an order, even where a tap would have selected something else. */
export function order(table: Table, touch: Touch): boolean {
  const draft = table.draft.peek();
  if (!draft) return false;
  if (draft.actions.peek()) return fillUnder(table, touch);
  if (aimUnder(table, draft, touch)) return true;
  return sendTo(table, goalUnder(table, touch));
}

function sendTo({ command }: Table, goal: Place): boolean {
  const sent = command.send(goal);
  if (sent) void command.takeNextFromTray();
  return sent;
}

/** Adds a corner to the pen's stroke. A tap on its last corner, or on an area's first, ends it. */
function dot(table: Table, kind: string, { point, slop }: Touch) {
  const sketch = table.sketch.peek();
  const ends = [sketch.at(-1), kind === "area" ? sketch[0] : undefined];
  const again = ends.some((end) => end && distance(end, point) <= slop);
  if (!again) table.sketch.value = [...sketch, point];
  if ((again || kind === "spot") && table.canFinishSketch.peek()) void table.finishSketch();
}

/** Whether a tap that is on a friend is meant for a lit target: that friend, or one that he crowds. */
function seeksTarget(table: Table, draft: Draft, friend: Piece, touch: Touch): boolean {
  const { command } = table;
  const selected = command.selected.peek();
  const mark = targetUnder(table, touch);
  if (!mark || !isHandled(mark)) return false;
  if (mark === friend) {
    const idle = selected.every(({ id }) => !assignmentOf(draft.acts.peek(), id));
    return idle || command.option.peek() !== null;
  }
  // A leader is drawn larger than life, and on a phone may hide the whole of a unit.
  if (selected.includes(friend) && isLeader(friend)) return true;
  const gap = (piece: Piece) => gapToPiece(piece, touch.point);
  return gap(mark) < gap(friend);
}

/** Whether the selection could be sent to stand by a friend who is touched, and not only his tag. */
function mayGather(table: Table, draft: Draft, friend: Piece, touch: Touch): boolean {
  const { command } = table;
  const selected = command.selected.peek();
  // A unit or a marker that has a place is dragged there instead.
  const waits = (piece: Piece) =>
    command.inTray(piece) && !assignmentOf(draft.acts.peek(), piece.id);
  const crowds = selected.every((piece) => !isHandled(piece) || waits(piece));
  if (touch.adds || !crowds || !command.canSend() || tagUnder(table, touch)) return false;
  const fellows = groupOf(friend, command.find(draft.able.peek()));
  const narrows = selected.includes(friend) && selected.every((it) => fellows.includes(it));
  return !narrows;
}

/**
 * A tap on friends sends to them the men who have just been chosen. Once those have an order, it
 * chooses the friends. Either way, the panel offers the other meaning.
 */
function gatherOrSelect(table: Table, draft: Draft, touch: Touch): boolean {
  const { command } = table;
  const [selected, sends] = [command.selected.peek(), command.awaitsOrder.peek()];
  const [square, goal] = [{ ...touch, slop: 0 }, goalUnder(table, touch)];
  const found = commandableUnder(table, square);
  if (!found) return false;
  const choose = () => command.select(groupOf(found.piece, found.owner.pieces), found.owner.draft);
  if (sends) sendTo(table, goal);
  else choose();
  const take = () => {
    if (sends) draft.undo();
    if (sends) return choose();
    command.select(selected, draft);
    sendTo(table, goal);
  };
  const [acts, held] = [draft.acts.peek(), whoThey(command.selected.peek())];
  table.otherMeaning.value = {
    text: sends ? "Select those instead" : `Send ${whoThey(selected)} here instead`,
    stands: () =>
      command.drafts.value.includes(draft) &&
      acts === draft.acts.value &&
      held === whoThey(command.selected.value),
    take,
  };
  return true;
}

function command(table: Table, draft: Draft, touch: Touch): boolean {
  if (draft.actions.peek()) return actUnder(table, draft, touch);
  const pick = mainPick(draft.ask.peek().prompt);
  if (pick) {
    const piece = baseUnder(table, table.command.find(pick.pieces), touch);
    if (piece) draft.set(toggled(draft.acts.peek(), pick, piece.id));
    return piece !== undefined;
  }
  if (table.command.selected.peek().length === 0) {
    const squarely = selectUnder(table, { ...touch, slop: 0 });
    return squarely || aimUnder(table, draft, touch) || selectUnder(table, touch);
  }
  // With pieces in hand, only a tap squarely on a friend changes the selection.
  const square = { ...touch, slop: 0 };
  const thing = thingUnder(table, square);
  const onFeature = thing !== null && "feature" in thing;
  const friend = onFeature ? undefined : commandableUnder(table, square)?.piece;
  if (friend && !seeksTarget(table, draft, friend, square)) {
    if (mayGather(table, draft, friend, touch)) return gatherOrSelect(table, draft, touch);
    if (selectUnder(table, square)) return true;
  }
  return order(table, touch) || selectUnder(table, touch);
}

export function tap(table: Table, touch: Touch): void {
  const [tool, draft] = [table.tool.peek(), table.draft.peek()];
  table.game.notice.value = null;
  table.otherMeaning.value = null;
  if (tool.kind === "pointer") {
    table.tool.value = HAND;
    tool.take(placeAt(table.game.info.backdrop, touch.point, table.roofs.peek()));
  } else if (tool.kind === "pen") {
    if (!draft?.busy.peek()) dot(table, tool.pen.stroke.stroke, touch);
  } else if (tool.kind === "tape") {
    const tape = table.tape.peek();
    const from = tape && tape.from === tape.to ? tape.from : touch.point;
    table.tape.value = { from, to: touch.point };
  } else {
    const used = draft && !draft.busy.peek() && command(table, draft, touch);
    table.inspected.value = used ? null : thingUnder(table, touch);
  }
}

/** Selects what a loop holds. If that is several seats' pieces, the seat with most is taken. */
export function lasso(table: Table, loop: Polygon, adds: boolean): void {
  const [draft, { command }] = [table.draft.peek(), table];
  if (!draft) return;
  const held = (pieces: Piece[]) =>
    pieces.filter((piece) => !command.inTray(piece) && contains(loop, piece.at.point));
  const pick = mainPick(draft.ask.peek().prompt);
  if (pick) {
    const pieces = held(command.find(pick.pieces))
      .slice(0, pick.max)
      .map(({ id }) => id);
    draft.set(answered(draft.acts.peek(), { act: "pick", key: pick.key, pieces }));
    return;
  }
  const group = command.acting.gathering.peek();
  const gathered = held(command.find(group?.pieces ?? [])).map(({ id }) => id);
  if (group && gathered.length > 0) {
    command.acting.fill(group.step, group.nth, { pieces: gathered });
    return;
  }
  const hauls = commandable(table).map((owner) => ({ ...owner, pieces: held(owner.pieces) }));
  const best = least(hauls, ({ pieces }) => -pieces.length);
  if (!best?.pieces.length) {
    table.game.tell("The lasso holds none of the pieces that you can command now.");
    return;
  }
  const kept = adds && best.draft === draft ? command.selected.peek() : [];
  command.select([...new Set([...kept, ...best.pieces])], best.draft);
}
