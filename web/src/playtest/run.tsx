import { useState } from "preact/hooks";
import { api, UNREACHABLE } from "../api.ts";
import type { Problem, RunEntry } from "../protocol.ts";
import { Page } from "../ui/page.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { useTask } from "../ui/task.ts";
import { counted } from "../ui/words.ts";
import { FILE_NAMES } from "./changes.ts";
import { useRun } from "./following.ts";
import { editedTablePath, workbenchPath } from "./paths.ts";
import { Report } from "./report.tsx";
import { changesOf, playedOf, questionName } from "./run-list.tsx";
import { useTakeUp } from "./take-up.tsx";

/** A run's pace cannot be judged sooner than this, in milliseconds. */
const SETTLING = 1500;

function timeLeft({ played, planned, spent_ms }: RunEntry): string {
  if (played === planned) return "Writing the report…";
  if (played === 0 || spent_ms < SETTLING) return "";
  const seconds = Math.ceil(((planned - played) * spent_ms) / played / 1000);
  if (seconds < 90) return `About ${counted(seconds, "second")} left`;
  if (seconds < 90 * 60) return `About ${counted(Math.round(seconds / 60), "minute")} left`;
  return `About ${counted(Math.round(seconds / 3600), "hour")} left`;
}

function Progress({ run }: { run: RunEntry }) {
  const [cancelling, [cancelled, setCancelled]] = [useTask(), useState(false)];
  const cancel = async () => {
    await api.cancelRun(run.id);
    setCancelled(true);
  };
  return (
    <section class="card playtest-card stack playtest-progress" aria-label="Progress">
      <h2>The bots are playing</h2>
      <progress max={run.planned} value={run.played} aria-label="Games played" />
      <p class="wrap">
        <strong>{playedOf(run)}</strong> <span class="muted">{timeLeft(run)}</span>
      </p>
      <div class="playtest-buttons row wrap">
        <button type="button" disabled={cancelled} onClick={() => cancelling.run(cancel)}>
          {cancelled ? "Stopping…" : "Cancel"}
        </button>
        <p class="muted">If you cancel, you get a report of the games played so far.</p>
      </div>
      <ProblemNote problem={cancelling.problem} />
    </section>
  );
}

function Fault({ run, problem }: { run: RunEntry; problem: Problem }) {
  return (
    <section class="card playtest-card stack" aria-label="Fault">
      <h2>A game went wrong</h2>
      <pre class="problem-note" role="alert">
        {problem.report}
      </pre>
      {problem.file && (
        <a href={`${workbenchPath(run.scenario)}?file=${problem.file}`}>
          Open {FILE_NAMES[problem.file]}
        </a>
      )}
    </section>
  );
}

/** Makes the run's rules the lab's, and then goes on. */
function TakeUp({ run, to, children }: { run: RunEntry; to: string; children: string }) {
  const fetching = useTask();
  const { takeUp, question } = useTakeUp(run.scenario, to, "Go back to this run's rules?");
  const begin = async () => takeUp({ settings: run.settings, edits: await api.runEdits(run.id) });
  return (
    <>
      <button type="button" onClick={() => fetching.run(begin)}>
        {children}
      </button>
      <ProblemNote problem={fetching.problem} />
      {question}
    </>
  );
}

function Run({ run }: { run: RunEntry }) {
  const { state, scenario } = run;
  return (
    <>
      <header class="playtest-run-head row wrap">
        <div>
          <a class="eyebrow" href={workbenchPath(scenario)}>
            ← {run.title}
          </a>
          <h1>{questionName(run.question)}</h1>
          <p class="muted">
            {changesOf(run)} Seed {run.seed}.
          </p>
        </div>
        <div class="playtest-buttons row wrap">
          <TakeUp run={run} to={workbenchPath(scenario)}>
            Edit these rules
          </TakeUp>
          {state.kind === "done" && (
            <TakeUp run={run} to={editedTablePath(scenario)}>
              Start a table
            </TakeUp>
          )}
        </div>
      </header>
      {state.kind === "running" && <Progress run={run} />}
      {state.kind === "failed" && <Fault run={run} problem={state.problem} />}
      {state.kind === "cancelled" && (
        <p class="note" role="status">
          This run was cancelled before there was anything to report.
        </p>
      )}
      {state.kind === "done" && state.partial && (
        <p class="note" role="status">
          <strong class="playtest-partial">partial</strong> This run was cancelled after{" "}
          {playedOf(run)}. The report is of those.
        </p>
      )}
      {state.kind === "done" && <Report run={run} batches={state.batches} />}
    </>
  );
}

/** A run's progress, and then its report. */
export function RunPage({ id }: { id: string }) {
  const { value: run, problem } = useRun(id);
  // A report that is on show can still be read after the server has stopped or forgotten it.
  const isLost = problem && problem !== UNREACHABLE && run?.state.kind !== "done";
  const title = run ? `${questionName(run.question)} · ${run.title}` : "Playtest lab";
  return (
    <Page title={title} class="playtest stack">
      <ProblemNote problem={problem}>
        <a href="/playtest">Go to the playtest lab</a>
      </ProblemNote>
      {run && !isLost && <Run run={run} />}
    </Page>
  );
}
