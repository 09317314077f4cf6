import { useState } from "preact/hooks";
import { api } from "../api.ts";
import { navigate } from "../router.ts";
import { SeriesList } from "../series/list.tsx";
import { holdLaterSeats } from "../series/tokens.ts";
import { useAnswer, useReturns } from "../ui/answer.ts";
import { FileButton } from "../ui/file-button.tsx";
import { Page } from "../ui/page.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { useTask } from "../ui/task.ts";
import { MyScenarios, useMyScenarios } from "../workshop/list.tsx";
import { GameList, isOver } from "./games.tsx";
import { KeyForm, useServer } from "./host.tsx";
import { ScenarioCards } from "./scenario-card.tsx";
import { invitationPath } from "./start.ts";
import "./lobby.css";

async function readGames(signal: AbortSignal) {
  const [games, series] = await Promise.all([api.games(signal), api.allSeries(signal)]);
  await Promise.all(series.map((one) => holdLaterSeats(one, signal)));
  return { games, series };
}

/** The host's games and series, read afresh when asked, and whenever the user comes back to the window. */
function useGames(host: boolean) {
  const [reading, setReading] = useState(0);
  const refresh = () => setReading((count) => count + 1);
  const returns = useReturns();
  return { ...useAnswer(host ? [reading, returns] : null, readGames), refresh };
}

function Import({ onImport }: { onImport: () => void }) {
  const importing = useTask();
  const [imported, setImported] = useState("");
  const read = async (file: File) => {
    setImported("");
    const { id, links, playable } = await api.importGame(file);
    setImported(file.name);
    onImport();
    // A game that can be played on has new links, which its players need.
    if (!playable || links.seats.every((link) => link === null)) return;
    navigate(invitationPath(id, links.master.token));
  };
  return (
    <section class="import row wrap" aria-label="Import">
      <FileButton onFile={(file) => importing.run(() => read(file))}>Import a game…</FileButton>
      <p class="muted" role="status">
        {importing.busy && "Importing…"}
        {!importing.busy && imported && `${imported} is now among the games above.`}
        {!importing.busy && !imported && "Any game can be exported to one file, and opened here."}
      </p>
      <ProblemNote problem={importing.problem} />
    </section>
  );
}

/** The front page: games to go back to, and scenarios to begin. */
export function HomePage() {
  const server = useServer();
  const host = server.value?.host ?? false;
  const scenarios = useAnswer("scenarios", api.scenarios);
  const { value, problem, refresh } = useGames(host);
  const games = value?.games;
  const mine = useMyScenarios(host);
  const trouble = server.problem ?? scenarios.problem ?? problem;
  // Nothing is shown until all is known, so that no button moves from under the pointer.
  const ready =
    server.value &&
    scenarios.value &&
    (!host || ((games || problem) && (mine.value || mine.problem)));
  const playing = games?.filter((game) => !isOver(game)) ?? [];
  return (
    <Page title="" class="lobby stack">
      <h1 class="unseen">Games</h1>
      <ProblemNote problem={trouble} />
      <ProblemNote problem={server.value?.rescue ?? null} />
      {ready && (
        <>
          {!host && <KeyForm checking={server.busy} />}
          <GameList title="Games in progress" games={playing} onChange={refresh} />
          {value && <SeriesList all={value.series} games={value.games} onChange={refresh} />}
          {mine.value && (
            <MyScenarios
              mine={mine.value}
              entries={scenarios.value ?? []}
              onChange={mine.refresh}
            />
          )}
          {host && <h2 class="lobby-heading">Begin a new game</h2>}
          <ScenarioCards entries={scenarios.value?.filter((it) => !it.mine) ?? []} host={host} />
          <GameList title="Finished games" games={games?.filter(isOver) ?? []} onChange={refresh} />
          {host && <Import onImport={refresh} />}
          <footer class="small-print">
            Sandtable {server.value?.version} ·{" "}
            <a href="/licences.txt" target="_blank" rel="noopener">
              Licences
            </a>
          </footer>
        </>
      )}
    </Page>
  );
}
