/** The game master's changes by hand, to pieces and to counters. */

import { useSignal } from "@preact/signals";
import { api } from "../../api.ts";
import type { Counter, Edit, Piece, Place } from "../../protocol.ts";
import { useAnswer } from "../../ui/answer.ts";
import { ProblemNote } from "../../ui/problem-note.tsx";
import { grouped } from "../groups.ts";
import type { Game } from "../state/game.ts";
import { lostPieces } from "../state/scene.ts";
import type { Table } from "../state/table.ts";

function describe(game: Game, { name, seat }: Piece): string {
  return `${name} (${game.seatName(seat)})`;
}

/** Waits for a tap on the table, and makes an edit of it. */
function askWhere(table: Table, piece: Piece, edit: (place: Place) => Edit) {
  table.tool.value = {
    kind: "pointer",
    hint: `Tap the place for ${describe(table.game, piece)}.`,
    take: (place) => void table.game.request({ type: "edit", edit: edit(place) }),
  };
}

/** The fallen are read from the game's record, so they are known after a reload too. */
function Fallen({ table }: { table: Table }) {
  const { game } = table;
  const ask = async (signal: AbortSignal) =>
    lostPieces((await api.replay(table.id, table.tokens, signal)).frames);
  const { value, problem } = useAnswer(game.now.value.scene.pieces.length, ask, 500);
  if (!value) return problem ? <ProblemNote problem={problem} /> : <p class="muted">Looking…</p>;
  const lost = value.filter(({ id }) => !table.command.pieces.value.has(id));
  if (lost.length === 0) return <p class="muted">No piece has been lost.</p>;
  const restore = (piece: Piece) =>
    askWhere(table, piece, (at) => ({ edit: "restore", piece: piece.id, at }));
  return (
    <fieldset class="chips" aria-label="Pieces lost, latest first">
      {[...grouped(lost, (piece) => describe(game, piece))].map(([name, alike]) => (
        <button key={name} type="button" onClick={() => alike[0] && restore(alike[0])}>
          {name} {alike.length > 1 && <small>{alike.length}</small>}
        </button>
      ))}
    </fieldset>
  );
}

export function PieceEdits({ table }: { table: Table }) {
  const { game } = table;
  const restoring = useSignal(false);
  const thing = table.inspected.value;
  const piece = thing && "piece" in thing ? table.command.pieces.value.get(thing.piece) : undefined;
  const move = () =>
    piece && askWhere(table, piece, (to) => ({ edit: "move", piece: piece.id, to }));
  const remove = () =>
    piece && game.request({ type: "edit", edit: { edit: "remove", piece: piece.id } });
  const list = () => {
    restoring.value = !restoring.value;
  };
  return (
    <>
      <p class={piece ? undefined : "muted"}>
        {piece ? describe(game, piece) : "Tap a piece on the table to move or remove it."}
      </p>
      <div class="button-row">
        <button type="button" disabled={!piece} onClick={move}>
          Move
        </button>
        <button type="button" disabled={!piece} onClick={remove}>
          Remove
        </button>
        <button type="button" aria-expanded={restoring.value} onClick={list}>
          Restore…
        </button>
      </div>
      {piece?.counters && <CounterEdits key={piece.id} game={game} counters={piece.counters} />}
      {restoring.value && <Fallen table={table} />}
    </>
  );
}

export function CounterEdits({ game, counters }: { game: Game; counters: Counter[] }) {
  const chosen = useSignal<string | null>(null);
  const counter =
    counters.find(({ key }) => key === chosen.value) ??
    counters.find(({ seat }) => seat !== null) ??
    counters[0];
  if (!counter) return <p class="muted">This game has none.</p>;
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (!(event.target instanceof HTMLFormElement)) return;
    const value = Number(new FormData(event.target).get("value"));
    void game.request({ type: "edit", edit: { edit: "set_counter", key: counter.key, value } });
  };
  return (
    <form class="button-row" onSubmit={submit}>
      <select
        aria-label="Counter"
        value={counter.key}
        onChange={(event) => {
          chosen.value = event.currentTarget.value;
        }}
      >
        {counters.map(({ key, label, seat }) => (
          <option key={key} value={key}>
            {seat === null ? label : `${game.seatName(seat)}: ${label}`}
          </option>
        ))}
      </select>
      <input
        key={`${counter.key} ${counter.value}`}
        name="value"
        type="number"
        required
        min={Number.MIN_SAFE_INTEGER}
        max={Number.MAX_SAFE_INTEGER}
        aria-label="New value"
        defaultValue={String(counter.value)}
      />
      <button type="submit">Set</button>
    </form>
  );
}
