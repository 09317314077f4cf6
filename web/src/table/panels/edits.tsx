/** The game master's changes by hand, to pieces and to counters: only those that the game offers. */

import { useState } from "preact/hooks";
import type { Counter, Edit, EditOffers, LostPiece, Place } from "../../protocol.ts";
import { useAnswer } from "../../ui/answer.ts";
import { Select } from "../../ui/select.tsx";
import { grouped } from "../groups.ts";
import type { Game } from "../state/game.ts";
import type { Table } from "../state/table.ts";

const NONE: EditOffers = { movable: [], removable: [], restorable: [], counters: [], wait: null };

/** What can be edited, asked afresh whenever the game changes. Null until the first answer. */
export function useEditOffers(game: Game): EditOffers | null {
  const ask = async () => {
    const answer = await game.line.ask({ type: "edit_offers" });
    if (answer.type === "edit_offers") return answer.offers;
    return { ...NONE, wait: answer.type === "refused" ? answer.reason : null };
  };
  return useAnswer(game.you.value.master && game.status.value.heard, ask).value;
}

function describe(game: Game, { name, seat }: LostPiece): string {
  return `${name} (${game.seatName(seat)})`;
}

/** Waits for a tap on the table, and makes an edit of it. */
function askWhere(table: Table, piece: LostPiece, edit: (place: Place) => Edit) {
  table.tool.value = {
    kind: "pointer",
    hint: `Tap the place for ${describe(table.game, piece)}.`,
    take: (place) => void table.game.request({ type: "edit", edit: edit(place) }),
  };
}

function Fallen({ table, lost }: { table: Table; lost: LostPiece[] }) {
  if (lost.length === 0) return <p class="muted">No piece can be put back.</p>;
  const restore = (piece: LostPiece) =>
    askWhere(table, piece, (at) => ({ edit: "restore", piece: piece.id, at }));
  return (
    <fieldset class="chips" aria-label="Pieces lost">
      {[...grouped(lost, (piece) => describe(table.game, piece))].map(([name, alike]) => (
        <button key={name} type="button" onClick={() => alike[0] && restore(alike[0])}>
          {name} {alike.length > 1 && <small>{alike.length}</small>}
        </button>
      ))}
    </fieldset>
  );
}

export function PieceEdits({ table, offers }: { table: Table; offers: EditOffers | null }) {
  const { game } = table;
  const { movable, removable, restorable, wait } = offers ?? NONE;
  const [restoring, setRestoring] = useState(false);
  const thing = table.inspected.value;
  const piece = thing && "piece" in thing ? table.command.pieces.value.get(thing.piece) : undefined;
  const move = () =>
    piece && askWhere(table, piece, (to) => ({ edit: "move", piece: piece.id, to }));
  const remove = () =>
    piece && game.request({ type: "edit", edit: { edit: "remove", piece: piece.id } });

  return (
    <>
      <p class={piece && !wait ? undefined : "muted"}>
        {wait ?? (piece ? describe(game, piece) : "Tap a piece on the table to move or remove it.")}
      </p>
      <div class="button-row">
        <button type="button" disabled={!piece || !movable.includes(piece.id)} onClick={move}>
          Move
        </button>
        <button type="button" disabled={!piece || !removable.includes(piece.id)} onClick={remove}>
          Remove
        </button>
        <button type="button" aria-expanded={restoring} onClick={() => setRestoring(!restoring)}>
          Restore…
        </button>
      </div>
      {piece?.counters && !wait && (
        <CounterEdits key={piece.id} game={game} offers={offers} counters={piece.counters} />
      )}
      {restoring && offers && <Fallen table={table} lost={restorable} />}
    </>
  );
}

type CounterProps = { game: Game; offers: EditOffers | null; counters: Counter[] };

export function CounterEdits({ game, offers, counters }: CounterProps) {
  const [chosen, choose] = useState("");
  if (!offers) return <p class="muted">Looking…</p>;
  const settable = counters.flatMap((counter) => {
    const range = offers.counters.find(({ key }) => key === counter.key);
    return range ? [{ ...counter, ...range }] : [];
  });
  const counter =
    settable.find(({ key }) => key === chosen) ??
    settable.find(({ seat }) => seat !== null) ??
    settable[0];
  if (!counter) return <p class="muted">None can be set now.</p>;
  const options = settable.map(
    ({ key, label, seat }) =>
      [key, seat === null ? label : `${game.seatName(seat)}: ${label}`] as const,
  );
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (!(event.target instanceof HTMLFormElement)) return;
    const value = Number(new FormData(event.target).get("value"));
    void game.request({ type: "edit", edit: { edit: "set_counter", key: counter.key, value } });
  };
  return (
    <form class="button-row" onSubmit={submit}>
      <Select aria-label="Counter" options={options} value={counter.key} onChange={choose} />
      <input
        key={`${counter.key} ${counter.value}`}
        name="value"
        type="number"
        required
        min={counter.min}
        max={counter.max}
        aria-label="New value"
        defaultValue={String(counter.value)}
      />
      <button type="submit">Set</button>
    </form>
  );
}
