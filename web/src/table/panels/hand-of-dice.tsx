/** Dice that are spent on pieces. One is dragged onto a piece, or tapped before the piece is. */

import { useSignal } from "@preact/signals";
import type { Piece, Point, Seat } from "../../protocol.ts";
import { distance } from "../geometry.ts";
import { pieceUnder, touchAt } from "../input/touch.ts";
import { isOpen, subjectOf } from "../state/actions.ts";
import type { Table } from "../state/table.ts";
import { Dice } from "./dice.tsx";

/** In pixels: how far a press strays before it is a drag, and how near to a piece a die must be dropped. */
const STRAY = 6;
const SLOP = 18;

type Props = { table: Table; faces: number[]; seat: Seat };

/** Whether the seat that is in command has any action that would spend one of its dice. */
export function spendsDice({ command }: Table, seat: Seat | null): seat is Seat {
  const actions = command.acting.offer.value?.actions ?? [];
  return command.draft.value?.seat === seat && actions.some((it) => it.spends);
}

/** The piece at a point of the window: on the table, or named by a button. */
function pieceAt(table: Table, at: Point, face: number): Piece | undefined {
  const { command } = table;
  const under = document.elementFromPoint(at.x, at.y);
  const named = under?.closest<HTMLElement>("[data-piece]")?.dataset.piece;
  if (named !== undefined) return command.find([Number(named)])[0];
  if (!(under instanceof HTMLCanvasElement)) return undefined;
  const { left, top } = under.getBoundingClientRect();
  const touch = touchAt(table, { x: at.x - left, y: at.y - top }, SLOP);
  const own = table.moment
    .peek()
    .scene.pieces.filter((it) => it.seat === command.draft.peek()?.seat);
  const able = own.filter(({ id }) => command.acting.takesDie(id, face));
  return pieceUnder(table, able, touch) ?? pieceUnder(table, own, touch);
}

function drop(table: Table, at: Point, face: number) {
  const { command, game } = table;
  const piece = pieceAt(table, at, face);
  if (piece && command.acting.takesDie(piece.id, face)) {
    command.select([piece]);
    table.attendToSelection();
    return;
  }
  command.acting.takeDie(undefined);
  const own =
    command.acting.offer.peek()?.actions.filter((it) => subjectOf(it) === piece?.id) ?? [];
  const why = own.some(isOpen) ? undefined : own[0]?.barred;
  if (piece) game.tell(why ?? `A ${face} does not activate ${piece.name}.`);
}

export function HandOfDice({ table, faces, seat }: Props) {
  const { acting } = table.command;
  const press = useSignal<{ nth: number; from: Point; at: Point; strayed: boolean } | null>(null);
  const pointOf = (event: PointerEvent) => ({ x: event.clientX, y: event.clientY });
  const move = (event: PointerEvent) => {
    const [was, at] = [press.peek(), pointOf(event)];
    if (!was) return;
    press.value = { ...was, at, strayed: was.strayed || distance(was.from, at) > STRAY };
    if (press.peek()?.strayed && !was.strayed) acting.takeDie(faces[was.nth]);
  };
  // A click follows every release, and is all that a keyboard gives.
  const release = (event: PointerEvent, face: number) => {
    if (!press.peek()?.strayed) press.value = null;
    else drop(table, pointOf(event), face);
  };
  const click = (face: number) => {
    if (!press.peek()) acting.takeDie(acting.die.peek() === face ? undefined : face);
    press.value = null;
  };
  const dragged = press.value?.strayed ? press.value : undefined;
  return (
    <span class="hand-of-dice">
      {faces.map((face, nth) => (
        <button
          key={nth}
          type="button"
          aria-label={`Spend the ${face}`}
          aria-pressed={acting.die.value === face && faces.indexOf(face) === nth}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            press.value = { nth, from: pointOf(event), at: pointOf(event), strayed: false };
          }}
          onPointerMove={move}
          onPointerUp={(event) => {
            release(event, face);
            setTimeout(() => (press.value = null));
          }}
          onPointerCancel={() => (press.value = null)}
          onClick={() => click(face)}
        >
          <Dice thrown={{ faces: [face], seat }} table={table} />
        </button>
      ))}
      {dragged && (
        <span class="dragged-die" style={{ left: `${dragged.at.x}px`, top: `${dragged.at.y}px` }}>
          <Dice thrown={{ faces: faces.slice(dragged.nth, dragged.nth + 1), seat }} table={table} />
        </span>
      )}
    </span>
  );
}
