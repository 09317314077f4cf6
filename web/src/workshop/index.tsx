/** The workshop: a scenario of one's own, with its map, armies and rules. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { api, saveFile } from "../api.ts";
import { textOf } from "../loose.ts";
import { runPath } from "../playtest/paths.ts";
import type { FileKind, Workpiece } from "../protocol.ts";
import { address, navigate } from "../router.ts";
import { useAnswer, useReturns } from "../ui/answer.ts";
import { Page } from "../ui/page.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Segments } from "../ui/segments.tsx";
import { useTask } from "../ui/task.ts";
import { workshop } from "./api.ts";
import { Armies } from "./armies.tsx";
import { Details } from "./details.tsx";
import { MapEditor } from "./map/editor.tsx";
import { sidesOf, valueAt } from "./outline.ts";
import { RulesEditor, TextEditor } from "./texts.tsx";
import { lastSoundVersion, Versions } from "./versions.tsx";
import { Work } from "./work.ts";
import "./workshop.css";

const TABS = {
  map: "Map",
  armies: "Armies",
  rules: "Rules",
  details: "Details",
  scenario: "As text",
  versions: "Versions",
};
type Tab = keyof typeof TABS;
const isTab = (word: string): word is Tab => Object.hasOwn(TABS, word);

/** How many games each version gets in a playtest that takes one tap. */
const GAMES = 100;

async function playtest(work: Work): Promise<void> {
  const against = await lastSoundVersion(work);
  const question = against
    ? ({ kind: "compare", across_bots: false } as const)
    : ({ kind: "playtest" } as const);
  const run = await api.startRun({
    scenario: work.name,
    settings: [],
    edits: {},
    bots: [],
    bans: [],
    against,
    question,
    games: GAMES,
  });
  await workshop.keep(work.name, "Playtested");
  navigate(runPath(run.id));
}

function Actions({ work }: { work: Work }) {
  const task = useTask();
  const saved = (then: () => Promise<void>) => () =>
    task.run(async () => {
      await work.flush();
      if (work.isSaved.peek()) await then();
    });
  const isFaulty = work.isInspected.value && Boolean(work.inspection.value?.problem);
  const play = async () => navigate(`/scenario/${encodeURIComponent(work.name)}`);
  const carry = async () => saveFile(`${work.name}.zip`, await workshop.export(work.name));
  return (
    <>
      <div class="row wrap workshop-actions" aria-busy={task.busy}>
        <button type="button" onClick={saved(carry)}>
          Save as one file
        </button>
        <button
          type="button"
          disabled={isFaulty}
          title="Against the last version, if that differs"
          onClick={saved(() => playtest(work))}
        >
          Playtest the change
        </button>
        <button type="button" class="primary" disabled={isFaulty} onClick={saved(play)}>
          Play
        </button>
      </div>
      <ProblemNote problem={task.problem ?? work.trouble.value} />
    </>
  );
}

function Bench({ name, saved }: { name: string; saved: Workpiece }) {
  const work = useMemo(() => new Work(name, saved), []);
  useEffect(() => work.start(), []);
  const returns = useReturns();
  useEffect(() => void (returns > 0 && work.refresh()), [returns]);
  const asked = address.peek().hash.slice(1);
  const [tab, setTab] = useState<Tab>(isTab(asked) ? asked : "map");
  const open = (next: Tab) => {
    history.replaceState(null, "", `#${next}`);
    setTab(next);
  };
  const outline = work.outline.value;
  const title = textOf(valueAt(outline, ["scenario", "title"])) || name;
  const tabs = Object.keys(TABS)
    .filter(isTab)
    .filter((it) => it !== "armies" || it === tab || sidesOf(outline).length > 0);
  const problem = work.inspection.value?.problem ?? null;
  const file: FileKind | undefined = problem?.file;
  const isShownInTab = tab === file || (tab === "map" && file === "scenario");
  return (
    <Page title={title} class="workshop stack">
      <header class="row wrap">
        <h1>{title}</h1>
        <span
          class="muted"
          role="status"
          data-settled={work.isSaved.value && work.isInspected.value}
        >
          {work.isSaved.value ? "Saved" : "Saving…"}
        </span>
        <Segments<Tab>
          label="What to work on"
          options={tabs.map((it) => [it, TABS[it]])}
          value={tab}
          onChange={open}
        />
        <Actions work={work} />
      </header>
      {work.displaced.value && (
        <p class="note" role="status">
          This scenario was changed somewhere else at the same time. That work is kept under
          Versions.
        </p>
      )}
      {!isShownInTab && (
        <ProblemNote problem={problem}>
          {file && (
            <button type="button" class="link" onClick={() => open(file)}>
              Show it in the text
            </button>
          )}
        </ProblemNote>
      )}
      {work.inspection.value && (
        <>
          {tab === "map" && <MapEditor work={work} onShowText={() => open("scenario")} />}
          {tab === "armies" && <Armies work={work} />}
          {tab === "rules" && <RulesEditor work={work} />}
          {tab === "details" && <Details work={work} />}
          {tab === "scenario" && <TextEditor work={work} />}
          {tab === "versions" && <Versions work={work} />}
        </>
      )}
    </Page>
  );
}

export function WorkshopPage({ parts: [name = ""] }: { parts: string[] }) {
  const saved = useAnswer(name, (signal) => workshop.open(name, signal));
  if (saved.value) return <Bench name={name} saved={saved.value} />;
  return (
    <Page title="Workshop">
      <ProblemNote problem={saved.problem}>
        <a href="/">Go to My scenarios</a>
      </ProblemNote>
    </Page>
  );
}
