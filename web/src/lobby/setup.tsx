import { useState } from "preact/hooks";
import { api, plainProblem } from "../api.ts";
import { changeSummary, changesIn, editedFiles, keptWork } from "../playtest/changes.ts";
import { workbenchPath } from "../playtest/paths.ts";
import { useTakeUp } from "../playtest/take-up.tsx";
import type { Edits, Problem, ScenarioDetail, ScenarioInfo } from "../protocol.ts";
import { useAnswer } from "../ui/answer.ts";
import { Page } from "../ui/page.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { settingProblem } from "../ui/settings.ts";
import { useTask } from "../ui/task.ts";
import { type Draft, setupDraft } from "./draft.ts";
import { ExtrasForm, extrasOf } from "./extras.tsx";
import { KeyForm, useServer } from "./host.tsx";
import { Picture } from "./picture.tsx";
import { Printing } from "./printing.tsx";
import { Rulebook } from "./rulebook.tsx";
import { peopleOf, sharedName, YOU } from "./seating.ts";
import { Seats } from "./seats.tsx";
import { startGame } from "./start.ts";
import { TimingForm } from "./timing.tsx";
import "./lobby.css";
import "./setup.css";

/** How long typing must pause before the table is set out afresh, in milliseconds. */
const PAUSE = 250;

function nameProblem({ seating }: Draft, info: ScenarioInfo): Problem | null {
  const name = sharedName(seating, info.about);
  const help = "To give one person several seats, choose that person in each seat's menu.";
  return name === undefined ? null : plainProblem(`Two people are called “${name}”.`, help);
}

type StartProps = { draft: Draft; info: ScenarioInfo; problem: Problem | null };

/** Stays in sight at the foot of the window, with whatever stands in the way of starting. */
function StartBar({ draft, info, problem }: StartProps) {
  const starting = useTask();
  const { seating, settings, edits, timing } = draft;
  const people = peopleOf(seating, info.about);
  const alone = people.length === 0 ? "Watch the bots play" : "Start the game";
  const changes = changesIn(settings, editedFiles(edits), info.rules.settings);
  const more = { settings, edits, timing, ...extrasOf(info, seating, draft.extras) };
  return (
    <div class="start-bar">
      <div class="row">
        <ProblemNote problem={problem ?? starting.problem} />
        {!problem && <p>{changeSummary(changes)}</p>}
        <button
          type="button"
          class="primary"
          disabled={problem !== null}
          onClick={() => starting.run(() => startGame(info, seating, more))}
        >
          {people.some((person) => person !== YOU) ? "Invite the players" : alone}
        </button>
      </div>
    </div>
  );
}

/** Leads to the playtest lab, which then has the very rules that this page shows. */
function LabLink({ name, draft: { settings, edits } }: { name: string; draft: Draft }) {
  const { takeUp, question } = useTakeUp(name, workbenchPath(name), "Playtest this page's rules?");
  const playtest = (event: Event) => {
    event.preventDefault();
    takeUp({ settings, edits: {} });
  };
  return (
    <>
      <p class="setup-lab">
        {edits && <strong>This table has your changes from the playtest lab. </strong>}
        <a href={workbenchPath(name)} onClick={edits ? undefined : playtest}>
          {edits ? "Back to the lab" : "Playtest these rules with bots"}
        </a>
      </p>
      {question}
    </>
  );
}

function Setup({ plain, edits }: { plain: ScenarioDetail; edits: Edits | undefined }) {
  const server = useServer();
  const [draft, change] = setupDraft(plain.info, edits);
  const { settings } = draft;
  const fault = settingProblem(settings, plain.info.rules.settings);
  const ask = (signal: AbortSignal) => api.scenario(plain.info.name, { settings, edits }, signal);
  const changed = useAnswer(fault || settings.length === 0 ? null : settings, ask, PAUSE);
  const detail = settings.length === 0 ? plain : (changed.value ?? plain);
  const refusal = settings.length === 0 || changed.busy ? null : changed.problem;
  const { info } = detail;
  return (
    <>
      <header class="setup-head">
        <h1>{info.title}</h1>
        <p>{info.summary}</p>
        {server.value?.host && !info.about.scorekeeper && (
          <LabLink name={info.name} draft={draft} />
        )}
      </header>
      <figure class="setup-picture">
        <Picture detail={detail} />
        <figcaption class="small-print">{info.credit}</figcaption>
      </figure>
      <div class="setup-side stack">
        {server.value?.host === false && <KeyForm checking={server.busy} />}
        {server.value?.host && (
          <section class="card seats" aria-label="Seats">
            <h2>Who plays</h2>
            {info.about.scorekeeper ? (
              <p>This device keeps the score for everyone. The players need none of their own.</p>
            ) : (
              <>
                <Seats
                  about={info.about}
                  seating={draft.seating}
                  onChange={(seating) => change({ seating })}
                />
                <TimingForm timing={draft.timing} onChange={(timing) => change({ timing })} />
              </>
            )}
            <ExtrasForm
              extras={draft.extras}
              info={info}
              seating={draft.seating}
              onChange={(extras) => change({ extras })}
            />
          </section>
        )}
        <section class="card" aria-label="Printing">
          <Printing
            detail={detail}
            query={{ settings, edits }}
            disabled={(fault ?? refusal) !== null}
          />
          <p class="small-print">Any rules that you change here are printed, and marked.</p>
        </section>
      </div>
      <Rulebook
        info={info}
        settings={settings}
        edits={edits}
        onChange={(settings) => change({ settings })}
      />
      {server.value?.host && (
        <StartBar
          draft={draft}
          info={info}
          problem={fault ?? refusal ?? nameProblem(draft, info)}
        />
      )}
    </>
  );
}

/** A scenario's picture and rules, and the form that makes a game of it. */
export function SetupPage({ name, edited }: { name: string; edited: boolean }) {
  const [edits] = useState(edited ? keptWork(name).peek().edits : undefined);
  const ask = (signal: AbortSignal) => api.scenario(name, { settings: [], edits }, signal);
  const { value, problem } = useAnswer(name, ask);
  return (
    <Page title={value?.info.title ?? ""} class={value ? "setup" : ""}>
      <ProblemNote problem={problem}>
        {problem?.span && <pre>{problem.report}</pre>}
        {edited && <a href={workbenchPath(name)}>Go to the playtest lab</a>}
        <a href="/">Go to the lobby</a>
      </ProblemNote>
      {value && <Setup plain={value} edits={edits} />}
    </Page>
  );
}
