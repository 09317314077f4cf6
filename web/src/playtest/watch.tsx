/** One game of a run, at the table that people play on. */
import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { api } from "../api.ts";
import type { Frame, Replay, RunBatch, Welcome } from "../protocol.ts";
import { Room } from "../table/panels/room.tsx";
import { Game } from "../table/state/game.ts";
import { Playback } from "../table/state/playback.ts";
import { EMPTY_SCENE, sceneAfter } from "../table/state/scene.ts";
import { Table } from "../table/state/table.ts";
import { useAnswer } from "../ui/answer.ts";
import { Page } from "../ui/page.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { gamePath, runPath } from "./paths.ts";

const UNFINISHED = "This game was stopped at the turn limit, and is counted as unfinished.";

/** The table as a spectator would find it after the last frame. */
function endOf({ info, holders, frames, outcome }: Replay): Welcome {
  return {
    info,
    scene: sceneAfter(EMPTY_SCENE, frames),
    log: frames.flatMap(({ events }) => events),
    bookmarks: [],
    status: {
      stage: frames.at(-1)?.stage ?? { turn: 0, step: "" },
      seats: holders.map((holder) => ({ holder, present: false, waiting: false, clock_ms: null })),
      paused: false,
      timing: { pace_ms: 0, clock_seconds: null },
      spectators: 0,
      outcome,
      trouble: outcome ? null : UNFINISHED,
    },
    you: { seats: [], master: null },
    dead_tokens: [],
  };
}

/** A table with no id and no line to the server, whose frames are all here. */
class Recording extends Table {
  readonly #frames: Frame[];

  constructor(replay: Replay) {
    const ask = async () => ({ type: "refused", id: "", reason: "This is a recording." }) as const;
    super("", [], new Game({ ask, up: signal(true) }, endOf(replay)));
    this.#frames = replay.frames;
    void this.watchAgain();
  }

  override async watchAgain(): Promise<void> {
    this.stopWatching();
    this.playback.value = new Playback(this.#frames);
  }
}

type Props = { id: string; batch: number; game: number };
type Loaded = { replay: Replay; metrics: number[]; batches: RunBatch[] };

function Watch({ id, batch, game, replay, metrics, batches }: Props & Loaded) {
  const table = useMemo(() => new Recording(replay), []);
  useEffect(() => () => table.close(), []);
  const { label = "", seed, games = 0 } = batches[batch] ?? {};
  const headline = replay.info.about.metrics[0];
  return (
    <div class="playtest-watch">
      <nav class="row" aria-label="Games of the run">
        <a href={runPath(id)}>← Report</a>
        <p>
          <strong>Game {game}</strong> of seed {seed}
          {label && ` · ${label}`}
          {headline && ` · ${headline.key} ${metrics[0]}`}
        </p>
        {game > 0 && <a href={gamePath(id, batch, game - 1)}>Previous</a>}
        {game + 1 < games && <a href={gamePath(id, batch, game + 1)}>Next</a>}
      </nav>
      <Room table={table} />
    </div>
  );
}

export function WatchPage(props: Props) {
  const { id, batch, game } = props;
  const { value, problem } = useAnswer(id, async (signal): Promise<Loaded> => {
    const both = [api.run(id, signal), api.runGame(id, batch, game, signal)] as const;
    const [{ state }, played] = await Promise.all(both);
    return { ...played, batches: state.kind === "done" ? state.batches : [] };
  });
  if (value) return <Watch {...props} {...value} />;
  if (!problem) {
    return (
      <p class="table-dialling" role="status">
        The bots are playing game {game} again…
      </p>
    );
  }
  return (
    <Page title="Playtest lab">
      <ProblemNote problem={problem}>
        <a href={runPath(id)}>Go to the report</a>
      </ProblemNote>
    </Page>
  );
}
