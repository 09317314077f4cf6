/** The host's list of series. */
import { useState } from "preact/hooks";
import { api } from "../api.ts";
import type { GameEntry, Series } from "../protocol.ts";
import { heldTokens } from "../tokens.ts";
import { useAnswer } from "../ui/answer.ts";
import { Confirm } from "../ui/confirm.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { useTask } from "../ui/task.ts";
import { counted } from "../ui/words.ts";
import { GoOn } from "./next.tsx";
import { Games, SeriesScore } from "./score.tsx";

type Props = { games: GameEntry[]; onChange: () => void };

function Row({ listed, games, onChange }: Props & { listed: Series }) {
  const [doomed, setDoomed] = useState(false);
  const ending = useTask();
  const own = games.filter(({ id }) => listed.games.some((game) => game.id === id));
  const tokens = own.flatMap(({ id, master }) => [...heldTokens(id), master]);
  // The list is the same for every host. Asked with tokens, the server says where they lead.
  const id = own[0]?.id;
  const asked = useAnswer(id ? listed : null, (signal) => api.series(id ?? "", tokens, signal));
  const series = withMasters(asked.value ?? listed, own);
  const end = async () => {
    await api.endSeries(series.id);
    onChange();
  };
  return (
    <li class="game-row row wrap series-row" aria-label={series.players.join(" and ")}>
      <details>
        <summary>
          <SeriesScore series={series} />{" "}
          <span class="muted">{counted(series.games.length, "game")}</span>
        </summary>
        <Games series={series} />
      </details>
      <div class="game-actions wrap">
        {!asked.busy && <GoOn series={series} tokens={tokens} />}
        <button type="button" class="quiet danger" onClick={() => setDoomed(true)}>
          End the series
        </button>
      </div>
      <ProblemNote problem={ending.problem} />
      {doomed && (
        <Confirm
          title="End this series?"
          action="End it"
          onConfirm={() => ending.run(end)}
          onClose={() => setDoomed(false)}
        >
          Its points will be forgotten. Its games stay.
        </Confirm>
      )}
    </li>
  );
}

/** The host is the game master of every game. */
function withMasters(series: Series, entries: GameEntry[]): Series {
  const games = series.games.map((game) => {
    const masters = entries.filter(({ id }) => id === game.id).map(({ master }) => master);
    return { ...game, tokens: [...game.tokens, ...masters] };
  });
  return { ...series, games };
}

export function SeriesList({ all, ...props }: Props & { all: Series[] }) {
  if (all.length === 0) return null;
  return (
    <section class="game-list" aria-label="Series">
      <h2>Series</h2>
      <ul class="card">
        {all.map((series) => (
          <Row key={series.id} listed={series} {...props} />
        ))}
      </ul>
    </section>
  );
}
