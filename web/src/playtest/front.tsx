import { Fragment } from "preact";
import { api } from "../api.ts";
import type { ScenarioEntry } from "../protocol.ts";
import { grouped } from "../table/groups.ts";
import { useAnswer } from "../ui/answer.ts";
import { Page } from "../ui/page.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { changeSummary, changesIn, editedFiles, keptWork } from "./changes.ts";
import { useRuns } from "./following.ts";
import { workbenchPath } from "./paths.ts";
import { RunList } from "./run-list.tsx";

function Choice({ entry: { name, title, summary, built_in, trouble } }: { entry: ScenarioEntry }) {
  const { settings, edits } = keptWork(name).value;
  const changes = changesIn(settings, editedFiles(edits));
  return (
    <li class="card stack">
      {!built_in && <p class="eyebrow">From the folder {name}</p>}
      <h3>
        <a href={workbenchPath(name)}>{title}</a>
      </h3>
      <p class="muted playtest-summary">{summary}</p>
      {trouble && <p class="danger">Its files have a fault, which the lab will show you.</p>}
      {changes.length > 0 && <p class="note playtest-changed">{changeSummary(changes)}</p>}
    </li>
  );
}

/** The scenarios to choose from, and what has been run lately. */
export function FrontPage() {
  const [scenarios, runs] = [useAnswer("scenarios", api.scenarios), useRuns()];
  const playable = scenarios.value?.filter((entry) => !entry.scorekeeping) ?? [];
  return (
    <Page title="Playtest lab" class="playtest stack">
      <header>
        <h1>Playtest lab</h1>
        <p class="muted">
          Change a rule, have bots play hundreds of games, and read what the change did.
        </p>
      </header>
      <ProblemNote problem={scenarios.problem ?? runs.problem} />
      {scenarios.value && runs.value && (
        <>
          <section aria-label="Scenarios">
            <h2>Choose a scenario</h2>
            {[...grouped(playable, ({ group }) => group)]
              .sort(([a], [b]) => a.localeCompare(b))
              .map(([group, entries]) => (
                <Fragment key={group}>
                  {group && <h3 class="playtest-group">{group}</h3>}
                  <ul class="playtest-choices">
                    {entries.map((entry) => (
                      <Choice key={entry.name} entry={entry} />
                    ))}
                  </ul>
                </Fragment>
              ))}
          </section>
          <RunList runs={runs.value} titled />
        </>
      )}
    </Page>
  );
}
