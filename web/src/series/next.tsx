/** Going on with a series: to the game under way, or to a new one. */

import { useState } from "preact/hooks";
import { api } from "../api.ts";
import type { Series, SeriesGame } from "../protocol.ts";
import { navigate } from "../router.ts";
import { heldTokens } from "../tokens.ts";
import { useAnswer } from "../ui/answer.ts";
import { Dialog } from "../ui/dialog.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Segments } from "../ui/segments.tsx";
import { Select } from "../ui/select.tsx";
import { useTask } from "../ui/task.ts";
import { gamePath } from "./score.tsx";
import { nextLineup, PLAYERS, seatsOf } from "./seats.ts";

const SIDES = [
  ["swap", "Swap sides"],
  ["keep", "Keep sides"],
] as const;

type Props = {
  series: Series;
  /** The asker's, for any of its games. */
  tokens: string[];
  /** The id of the game that the asker is at, if any. */
  here?: string;
};

type NextProps = Props & { last: SeriesGame; onClose: () => void };

function NextGame({ series, tokens, last, onClose }: NextProps) {
  const [scenario, setScenario] = useState(last.scenario);
  const [sides, setSides] = useState<"swap" | "keep">("swap");
  const others = useAnswer("scenarios", api.scenarios).value ?? [];
  const isAnother = scenario !== last.scenario;
  const chosen = useAnswer(isAnother ? scenario : null, (signal) =>
    api.scenario(scenario, { settings: [] }, signal),
  );
  const about = isAnother ? chosen.value?.info.about : undefined;
  const ready = !isAnother || (!chosen.busy && !chosen.problem);
  const seats = nextLineup(last, about, sides === "swap");
  const beginning = useTask();
  const begin = async () => {
    const game = (await api.nextGame(series.id, { scenario, seats }, tokens)).games.at(-1);
    navigate((game && gamePath(game)) ?? "/");
  };
  const offered = others.filter(({ name, trouble }) => !trouble && name !== last.scenario);
  const titles = offered.map(({ name, title }) => [name, title] as const);
  const again = [last.scenario, "The same again"] as const;
  return (
    <Dialog title={`Game ${series.games.length + 1}`} class="series-form" onClose={onClose}>
      <label class="stack">
        Scenario
        <Select options={[again, ...titles]} value={scenario} onChange={setScenario} />
      </label>
      <Segments label="Sides" options={SIDES} value={sides} onChange={setSides} />
      {PLAYERS.map((player, at) => (
        <p key={player}>
          <b>{series.players[at]}</b> plays {seatsOf(player, seats, about?.seats ?? last.seats)}.
        </p>
      ))}
      <ProblemNote problem={beginning.problem ?? (isAnother ? chosen.problem : null)} />
      <button type="button" class="primary" disabled={!ready} onClick={() => beginning.run(begin)}>
        Begin the game
      </button>
    </Dialog>
  );
}

/** If the other player begins the next game first, the form gives way to a link to it. */
export function GoOn({ series, tokens, here }: Props) {
  const [asking, setAsking] = useState(false);
  const last = series.games.at(-1);
  if (!last) return null;
  if (last.result === null) {
    if (last.id === here || last.id === null) return null;
    const seatless = last.tokens.length + heldTokens(last.id).length === 0;
    return (
      <>
        <a class="button primary" href={gamePath(last)}>
          {seatless ? "Watch" : "Go to"} game {series.games.length}
        </a>
        {seatless && tokens.length > 0 && (
          <p class="muted">
            Your link has no seat in that game. The game master can give you a new one.
          </p>
        )}
      </>
    );
  }
  if (tokens.length === 0) return null;
  return (
    <>
      <button type="button" class="primary" onClick={() => setAsking(true)}>
        Next game
      </button>
      {asking && <NextGame {...{ series, tokens, last }} onClose={() => setAsking(false)} />}
    </>
  );
}
