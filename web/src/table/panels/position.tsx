/** A piece's place in inches, to be read off and typed in by those who have a real table. */

import type { Piece } from "../../protocol.ts";
import { INCH, onTable } from "../geometry.ts";
import { errandOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";

const AXES = [
  { axis: "x", word: "east", from: "west" },
  { axis: "y", word: "south", from: "north" },
] as const;

export function Position({ table, draft, piece }: { table: Table; draft: Draft; piece: Piece }) {
  const { command, game } = table;
  const { size } = game.info.backdrop;
  const { at } = command.planned(piece);
  const nowhere = command.inTray(piece) && !errandOf(draft.acts.value, piece.id);
  const send = (axis: "x" | "y", inches: number) => {
    if (!Number.isFinite(inches)) return;
    command.send({ ...at, point: onTable({ ...at.point, [axis]: inches * INCH }, size) });
  };
  return (
    <span class="position">
      {AXES.map(({ axis, word, from }) => (
        <label key={axis}>
          <input
            type="number"
            inputMode="decimal"
            step="any"
            min={0}
            max={size[axis] / INCH}
            aria-label={`Inches ${word}, from the ${from} edge`}
            value={nowhere ? "" : Number((at.point[axis] / INCH).toFixed(1))}
            onChange={(event) => send(axis, event.currentTarget.valueAsNumber)}
          />
          ″ {word}
        </label>
      ))}
    </span>
  );
}
