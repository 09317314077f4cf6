/** A piece's place in inches, to be read off and typed in by those who have a real table. */

import { useSignal } from "@preact/signals";
import type { Piece } from "../../protocol.ts";
import { onTable } from "../geometry.ts";
import { assignmentOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { RULER } from "../words.ts";

type Props = { table: Table; draft: Draft; piece: Piece };
type Fields = { x: string; y: string };

const AXES = [
  { axis: "x", word: "east", from: "west" },
  { axis: "y", word: "south", from: "north" },
] as const;

function plannedFields({ table: { command }, draft, piece }: Props): Fields {
  if (command.inTray(piece) && !assignmentOf(draft.acts.value, piece.id)) return { x: "", y: "" };
  const { x, y } = command.planned(piece).at.point;
  const text = (length: number) => String(Number((length / RULER.unit).toFixed(1)));
  return { x: text(x), y: text(y) };
}

export function Position(props: Props) {
  const { table, draft, piece } = props;
  const { size } = table.game.info.backdrop;
  // The rules may move a half-typed place, so the typing stands until something else changes the assignment.
  const typed = useSignal<{ fields: Fields; assignment: string } | null>(null);
  const assignment = () => JSON.stringify(assignmentOf(draft.acts.value, piece.id) ?? null);
  const fields = () =>
    typed.value?.assignment === assignment() ? typed.value.fields : plannedFields(props);
  const keep = (fields: Fields) => {
    typed.value = { fields, assignment: assignment() };
  };
  const send = () => {
    const { x, y } = fields();
    if (x === "" || y === "") return;
    const point = onTable({ x: Number(x) * RULER.unit, y: Number(y) * RULER.unit }, size);
    table.command.send({ ...piece.at, point });
    keep({ x, y });
  };
  const leave = ({ relatedTarget }: FocusEvent) => {
    const stays = relatedTarget instanceof Element && relatedTarget.closest(".position");
    if (!stays && fields().x !== "" && fields().y !== "") typed.value = null;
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
            max={size[axis] / RULER.unit}
            aria-label={`${RULER.sign === "″" ? "Inches" : "Centimetres"} ${word}, from the ${from} edge`}
            value={fields()[axis]}
            onInput={(event) => keep({ ...fields(), [axis]: event.currentTarget.value })}
            onChange={send}
            onBlur={leave}
          />
          {RULER.sign} {word}
        </label>
      ))}
    </span>
  );
}
