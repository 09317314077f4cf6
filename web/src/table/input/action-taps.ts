/** What a tap on the table means when the prompt offers named actions. */

import type { Piece } from "../../protocol.ts";
import { onTable } from "../geometry.ts";
import { actorsOf } from "../state/actions.ts";
import type { Draft } from "../state/draft.ts";
import { straightened } from "../state/goals.ts";
import type { Table } from "../state/table.ts";
import { baseUnder, commandableUnder, pieceUnder, type Touch, targetUnder } from "./touch.ts";

/** A first tap takes a piece alone, and a second the line that it stands in. */
function select(table: Table, touch: Touch): boolean {
  const { command } = table;
  const found = commandableUnder(table, touch);
  if (!found) return false;
  const selected = command.selected.peek();
  const others = selected.filter((it) => it !== found.piece);
  const had = others.length < selected.length;
  // A tap on where the selected piece is bound corrects its goal, and its name hides no ground.
  const isBeside = command.acting.going.peek() && !baseUnder(table, [found.piece], touch);
  if (had && (found.ghost || isBeside) && !touch.adds) return false;
  const whole = had && others.length === 0 ? command.lineOf(found.piece) : [found.piece];
  const pieces = !touch.adds ? whole : had ? others : [...selected, found.piece];
  if (!had || touch.adds || others.length > 0 || whole.length > 1)
    command.select(pieces, found.owner.draft);
  table.attendToSelection();
  return true;
}

function gather(table: Table, touch: Touch): boolean {
  const { command } = table;
  const group = command.acting.gathering.peek();
  const piece = group && pieceUnder(table, command.find(group.pieces), touch);
  if (group && piece) command.acting.toggle(group.step, group.nth, piece.id);
  return piece !== undefined;
}

function aim(table: Table, touch: Touch): boolean {
  const piece = targetUnder(table, touch);
  return piece !== undefined && table.command.acting.give({ piece: piece.id });
}

function send({ command, game }: Table, { point }: Touch): boolean {
  const [[lead], goal] = [command.selected.peek(), onTable(point, game.info.backdrop.size)];
  const isPlaced = lead && !command.inTray(lead);
  const sent = command.acting.give({ point: isPlaced ? straightened(lead, goal) : goal });
  if (sent) void command.takeNextFromTray();
  return sent;
}

/** Has the rules say why a piece that is not lit cannot act, or cannot be acted on. */
function explain({ command, game }: Table, draft: Draft, piece: Piece) {
  const own = draft.actions.peek()?.actions.filter((it) => actorsOf(it).includes(piece.id)) ?? [];
  const [barred] = own.flatMap(({ barred }) => barred ?? []);
  const trial = command.acting.trial({ piece: piece.id });
  if (barred) game.tell(barred);
  else if (trial) void draft.explain(trial);
}

/** Fills a blank with what is touched, even where a tap would have selected it. */
export function fillUnder(table: Table, touch: Touch): boolean {
  return aim(table, touch) || send(table, touch);
}

export function actUnder(table: Table, draft: Draft, touch: Touch): boolean {
  const { acting } = table.command;
  const square = { ...touch, slop: 0 };
  const wantsPlace = acting.held.peek()?.pressed && acting.held.peek()?.length === 0;
  // Ground beside a piece is a place to go, but with nowhere to go a near miss counts.
  const near = acting.going.peek() ? square : touch;
  if (gather(table, near) || aim(table, square)) return true;
  if (!(wantsPlace && acting.going.peek()) && select(table, near)) return true;
  if (aim(table, near) || send(table, touch)) return true;
  const piece = pieceUnder(table, table.moment.peek().scene.pieces, touch);
  if (piece) explain(table, draft, piece);
  return false;
}
