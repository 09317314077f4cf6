/** Selecting pieces from the panel. */

import type { Piece } from "../../protocol.ts";
import { grouped, isHandled, isLeader, roster } from "../groups.ts";
import { isAssignment, offersOf } from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { isAllInHand } from "./layout.ts";

type Props = { table: Table; draft: Draft };
type Entry = { name: string; pieces: Piece[] };

const BY_NAME = new Intl.Collator("en", { numeric: true });

/** The pieces on the table that can be commanded. */
function ableOnTable({ command }: Table, draft: Draft): Piece[] {
  return command.find(draft.able.value).filter((piece) => !command.inTray(piece));
}

/** The figures that have no assignment when others do, as reinforcements have not. */
export function unordered(table: Table, draft: Draft): Piece[] {
  const busy = new Set(draft.acts.value.filter(isAssignment).flatMap(({ pieces }) => pieces));
  const figures = ableOnTable(table, draft).filter((piece) => !isHandled(piece));
  return busy.size > 0 ? figures.filter(({ id }) => !busy.has(id)) : [];
}

/** An entry for each piece, troops before leaders. Namesakes are numbered. */
export function singly(pieces: Piece[]): Entry[] {
  const inOrder = [...pieces].sort(
    (a, b) => Number(isLeader(a)) - Number(isLeader(b)) || BY_NAME.compare(a.name, b.name),
  );
  return [...grouped(inOrder, ({ name }) => name)].flatMap(([name, alike]) =>
    alike.map((one, nth) => ({
      name: alike.length > 1 ? `${name} ${nth + 1}` : name,
      pieces: [one],
    })),
  );
}

function entries({ table, draft }: Props): Entry[] {
  const able = ableOnTable(table, draft);
  if (draft.actions.value) return able.length > 1 ? singly(able) : [];
  const figures = able.filter((piece) => !isHandled(piece));
  const limited = offersOf(draft.ask.value.prompt, "move", "place").some(({ most }) => most);
  return [
    { name: "All", pieces: limited || figures.length === 0 ? [] : able },
    { name: "No orders", pieces: unordered(table, draft) },
    ...roster(figures, table.livery(draft.seat).letter),
    ...singly(able.filter(isHandled)),
  ].filter(({ pieces }) => pieces.length > 0);
}

/** The words that all the names have before a closing number, such as "Marker ". */
function sharedStem(all: Entry[]): string {
  const stems = new Set(all.map(({ name }) => name.match(/^(.+ )\d+$/)?.[1] ?? ""));
  return all.length > 1 && stems.size === 1 ? [...stems].join("") : "";
}

/** A button for each unit, and for figures one for them all and one for those with no order. */
export function Roster({ table, draft }: Props) {
  const { command } = table;
  const [all, selected] = [entries({ table, draft }), new Set(command.selected.value)];
  const chosen = (pieces: Piece[]) =>
    pieces.length === selected.size && pieces.every((piece) => selected.has(piece));
  const press = (pieces: Piece[], adds: boolean) => {
    command.select(chosen(pieces) ? [] : [...new Set([...(adds ? selected : []), ...pieces])]);
    if (!pieces.some(({ at }) => table.camera.sees(at.point)))
      table.lookAt(ableOnTable(table, draft));
    else if (draft.actions.peek()) table.attendToSelection();
  };
  if (all.length === 0 || isAllInHand(table, draft)) return null;
  const stem = sharedStem(all);
  return (
    <fieldset class="chips roster" aria-label="Select">
      {stem && <span aria-hidden="true">{stem}</span>}
      {all.map(({ name, pieces }) => (
        <button
          key={name}
          type="button"
          data-piece={pieces[0]?.id}
          aria-label={stem ? name : undefined}
          aria-pressed={chosen(pieces)}
          onClick={(event) => press(pieces, event.shiftKey)}
        >
          {name.slice(stem.length)} {pieces.length > 1 && <small>×{pieces.length}</small>}
        </button>
      ))}
    </fieldset>
  );
}
