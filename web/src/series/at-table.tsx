/** A game's series, as its table shows it. */
import { useState } from "preact/hooks";
import { api } from "../api.ts";
import { LONGEST_NAME } from "../lobby/seating.ts";
import type { NewSeries } from "../protocol.ts";
import type { Table } from "../table/state/table.ts";
import { useAnswer } from "../ui/answer.ts";
import { Dialog } from "../ui/dialog.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { useTask } from "../ui/task.ts";
import { GoOn } from "./next.tsx";
import { Games, SeriesScore } from "./score.tsx";
import { firstGame, PLAYERS, seatsOf } from "./seats.ts";

type BeginProps = { table: Table; first: NewSeries; onClose: () => void };

function Begin({ table, first, onClose }: BeginProps) {
  const [players, setPlayers] = useState(first.players);
  const beginning = useTask();
  const begin = async () => {
    await api.beginSeries(table.id, { ...first, players }, table.tokens);
    onClose();
  };
  const rename = (at: number, name: string) =>
    setPlayers(at === 0 ? [name, players[1]] : [players[0], name]);
  return (
    <Dialog title="Begin a series" class="series-form" onClose={onClose}>
      <p>The points of this game and of each that follows it are added up.</p>
      {PLAYERS.map((player, at) => (
        <label key={player} class="stack">
          Who played {seatsOf(player, first.seats, table.game.info.about.seats)}
          <input
            maxLength={LONGEST_NAME}
            value={players[at]}
            onInput={(event) => rename(at, event.currentTarget.value)}
          />
        </label>
      ))}
      <ProblemNote problem={beginning.problem} />
      <button type="button" class="primary" onClick={() => beginning.run(begin)}>
        Keep the score
      </button>
    </Dialog>
  );
}

/** Offered to the players of a finished game. */
function Offer({ table }: { table: Table }) {
  const [asking, setAsking] = useState(false);
  const { outcome, seats } = table.game.status.value;
  const holders = seats.map(({ holder }) => holder);
  const first = firstGame(table.game.info.about, holders);
  if (!outcome || !first || table.tokens.length === 0) return null;
  return (
    <div class="series row wrap">
      <button type="button" onClick={() => setAsking(true)}>
        Make it a series
      </button>
      {asking && <Begin table={table} first={first} onClose={() => setAsking(false)} />}
    </div>
  );
}

/** A `brief` one is only the score and the way on. */
export function SeriesAtTable({ table, brief }: { table: Table; brief?: boolean }) {
  const { id, tokens, game } = table;
  const question = id ? game.seriesNews.value : null;
  const { value: series, busy } = useAnswer(question, (signal) => api.series(id, tokens, signal));
  if (!series) return id && !busy ? <Offer table={table} /> : null;
  return (
    <section class="series row wrap" aria-label="Series">
      {!brief && <h3>Game {series.games.findIndex((one) => one.id === id) + 1} of a series</h3>}
      <SeriesScore series={series} />
      <GoOn series={series} tokens={tokens} here={id} />
      {!brief && <Games series={series} here={id} />}
    </section>
  );
}
