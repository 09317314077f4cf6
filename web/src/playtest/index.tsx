/** The playtest lab: change a scenario's rules, and have bots play them many times over. */
import { KeyForm, useServer } from "../lobby/host.tsx";
import { NotFound } from "../ui/not-found.tsx";
import { Page } from "../ui/page.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { FrontPage } from "./front.tsx";
import { RunPage } from "./run.tsx";
import { WatchPage } from "./watch.tsx";
import { WorkbenchPage } from "./workbench.tsx";
import "./playtest.css";

/** `parts` are those of the address after `/playtest`. */
export function PlaytestPage({ parts }: { parts: string[] }) {
  const server = useServer();
  if (!server.value?.host) {
    return (
      <Page title="Playtest lab" class="playtest stack">
        <ProblemNote problem={server.problem} />
        {server.value && (
          <>
            <h1>Playtest lab</h1>
            <p>Playtests keep the host's machine busy, so only the host can run them.</p>
            <KeyForm checking={server.busy} />
          </>
        )}
      </Page>
    );
  }
  const [first, id, ...numbers] = parts;
  const key = parts.join("/");
  if (first === undefined) return <FrontPage />;
  if (id === undefined) return <WorkbenchPage key={key} name={first} />;
  if (first !== "run") return <NotFound />;
  if (numbers.length === 0) return <RunPage key={key} id={id} />;
  if (!/^\d{1,9}\/\d{1,9}$/.test(numbers.join("/"))) return <NotFound />;
  const [batch = 0, game = 0] = numbers.map(Number);
  return <WatchPage key={key} id={id} batch={batch} game={game} />;
}
