/** What the game has to say of one piece: its skill, its hits, the spells on it. */

import type { Piece } from "../../protocol.ts";
import type { Table } from "../state/table.ts";
import { Badge } from "./badge.tsx";

export function Notes({ piece: { notes } }: { piece: Piece }) {
  if (!notes?.length) return null;
  return (
    <ul class="notes wrap" aria-label="Notes">
      {notes.map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  );
}

/** The piece that is pointed at, unless the orders panel is showing it. */
export function Inspected({ table }: { table: Table }) {
  const thing = table.hovered.value ?? table.inspected.value;
  const id = thing && "piece" in thing ? thing.piece : null;
  const piece = table.moment.value.scene.pieces.find((piece) => piece.id === id);
  const [selected, another] = table.command.selected.value;
  if (!piece?.notes?.length || (selected?.id === id && !another)) return null;
  return (
    <section class="banner inspected" aria-label={piece.name}>
      <b>
        {!piece.is_neutral && <Badge livery={table.livery(piece.seat)} />} {piece.name}
      </b>
      <Notes piece={piece} />
    </section>
  );
}
