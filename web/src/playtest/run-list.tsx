import type { Question, RunEntry } from "../protocol.ts";
import { Prose } from "../ui/prose.tsx";
import { capital, counted, listed, spaced, when } from "../ui/words.ts";
import { changeSummary, changesIn } from "./changes.ts";
import { runPath } from "./paths.ts";

/** Such as "Sweep of garrison". */
export function questionName(question: Question): string {
  if (question.kind === "playtest") return "Playtest";
  if (question.kind === "compare") return `Comparison${question.across_bots ? " across bots" : ""}`;
  if (question.kind === "audit") return `Audit${question.of_changes ? " of a comparison" : ""}`;
  if (question.kind === "price") return "Prices";
  return `${capital(question.kind)} of ${listed(question.over.map(({ name }) => spaced(name)))}`;
}

export function changesOf({ settings, edited }: RunEntry): string {
  return changeSummary(changesIn(settings, edited));
}

export function playedOf({ played, planned }: RunEntry): string {
  const all = counted(planned, "game");
  return played === planned ? all : `${played.toLocaleString("en")} of ${all}`;
}

function Finding({ run }: { run: RunEntry }) {
  const { state } = run;
  switch (state.kind) {
    case "running":
      return <progress max={run.planned} value={run.played} aria-label="Games played" />;
    case "cancelled":
      return <p>Cancelled before there was anything to report.</p>;
    case "failed":
      return (
        <p class="danger">
          <Prose text={capital(state.problem.message)} />
        </p>
      );
    case "done":
      return (
        <p class="playtest-summary">
          {state.partial && <strong class="playtest-partial">partial</strong>}{" "}
          <Prose text={state.headline} />
        </p>
      );
  }
}

/** With `titled`, each run names its scenario. */
export function RunList({ runs, titled = false }: { runs: RunEntry[]; titled?: boolean }) {
  if (runs.length === 0) return null;
  return (
    <section class="playtest-runs" aria-label="Recent runs">
      <h2>Recent runs</h2>
      <ul class="card">
        {runs.map((run) => (
          <li key={run.id}>
            <h3>
              <a href={runPath(run.id)}>
                {titled && `${run.title}: `}
                {questionName(run.question)}
              </a>
            </h3>
            <p class="small-print">
              {when(run.started)} · {playedOf(run)} · {changesOf(run)}
            </p>
            <Finding run={run} />
          </li>
        ))}
      </ul>
    </section>
  );
}
