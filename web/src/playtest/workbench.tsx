import { useState } from "preact/hooks";
import { api } from "../api.ts";
import { Rulebook } from "../lobby/rulebook.tsx";
import type { FileKind, ScenarioFiles } from "../protocol.ts";
import { address } from "../router.ts";
import { useAnswer, useReturns } from "../ui/answer.ts";
import { Page } from "../ui/page.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Segments } from "../ui/segments.tsx";
import { changesIn, editedFiles, FILE_NAMES, FILES } from "./changes.ts";
import { ChangesCard } from "./changes-card.tsx";
import { useDraft } from "./draft.ts";
import { FileEditor } from "./file-editor.tsx";
import { isRunning, useRuns } from "./following.ts";
import { RunForm } from "./run-form.tsx";
import { RunList } from "./run-list.tsx";

type Tab = "settings" | FileKind;

/** The tab that each scenario was left at, to come back to from a report. */
const leftAt = new Map<string, Tab>();

function useTab(name: string) {
  const asked = FILES.find((file) => file === address.peek().searchParams.get("file"));
  const [tab, setTab] = useState<Tab>(asked ?? leftAt.get(name) ?? "settings");
  leftAt.set(name, tab);
  return [tab, setTab] as const;
}

function Workbench({ name, originals }: { name: string; originals: ScenarioFiles }) {
  const draft = useDraft(name, originals);
  const [tab, setTab] = useTab(name);
  const runs = useRuns().value ?? [];
  const { detail, settings, edits, problem } = draft;
  const title = detail?.info.title ?? name;
  const isChanged = changesIn(settings, editedFiles(edits)).length > 0;
  const tabs = [
    ["settings", "Settings"] as const,
    ...FILES.map((file) => [file, FILE_NAMES[file]] as const),
  ];
  return (
    <Page title={`Playtest ${title}`} class="playtest stack workbench">
      <header>
        <a class="eyebrow" href="/playtest">
          Playtest lab
        </a>
        <h1>{detail || problem ? title : "\u00a0"}</h1>
      </header>
      <section class="playtest-rules stack" aria-label="The rules">
        <Segments<Tab> label="What to change" options={tabs} value={tab} onChange={setTab} />
        {tab !== "settings" && <FileEditor key={tab} draft={draft} file={tab} />}
        {tab === "settings" && detail && (
          <Rulebook
            settingsOnly
            info={detail.info}
            edits={edits}
            settings={settings}
            onChange={draft.setSettings}
          />
        )}
      </section>
      <div class="playtest-side stack">
        {(detail || problem) && <ChangesCard draft={draft} open={tab} onOpen={setTab} />}
        {detail && (
          <RunForm
            draft={draft}
            info={detail.info}
            isChanged={isChanged}
            busy={runs.find(isRunning)}
          />
        )}
        <RunList runs={runs.filter((run) => run.scenario === name)} />
      </div>
    </Page>
  );
}

/** One scenario's rules to change, beside the form that sets the bots going. */
export function WorkbenchPage({ name }: { name: string }) {
  // A user's folder may have been edited while he was in another window.
  const files = useAnswer(useReturns(), (signal) => api.files(name, signal));
  if (files.value) return <Workbench name={name} originals={files.value} />;
  return (
    <Page title="Playtest lab">
      <ProblemNote problem={files.problem}>
        <a href="/playtest">Choose a scenario</a>
      </ProblemNote>
    </Page>
  );
}
