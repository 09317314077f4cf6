/** My scenarios, and the ways to begin one. */
import { useState } from "preact/hooks";
import type { MyScenario, ScenarioEntry } from "../protocol.ts";
import { navigate } from "../router.ts";
import { grouped } from "../table/groups.ts";
import { useAnswer, useReturns } from "../ui/answer.ts";
import { Confirm } from "../ui/confirm.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Select } from "../ui/select.tsx";
import { useTask } from "../ui/task.ts";
import { when } from "../ui/words.ts";
import { checkSize, workshop, workshopPath } from "./api.ts";
import "./list.css";

const ARCHIVE_MB = 24;

export function useMyScenarios(host: boolean) {
  const [reading, setReading] = useState(0);
  const returns = useReturns();
  const answer = useAnswer(host ? [reading, returns] : null, workshop.list);
  return { ...answer, refresh: () => setReading((count) => count + 1) };
}

type Props = { mine: MyScenario[]; entries: ScenarioEntry[]; onChange: () => void };

export function MyScenarios({ mine, entries, onChange }: Props) {
  const [from, setFrom] = useState("starter");
  const [doomed, setDoomed] = useState<MyScenario | null>(null);
  const task = useTask();
  const begin = (make: () => Promise<MyScenario>) =>
    task.run(async () => navigate(workshopPath((await make()).name)));
  const open = (file: File) =>
    begin(() => {
      checkSize(file, ARCHIVE_MB);
      return workshop.import(file);
    });
  const groups = [
    ...grouped(
      entries.filter((it) => !it.trouble),
      (it) => (it.mine ? "My scenarios" : it.group || "Others"),
    ),
  ];
  return (
    <section class="my-scenarios stack" aria-label="My scenarios">
      <div class="row wrap">
        <h2>My scenarios</h2>
        <Select
          aria-label="Start from"
          value={from}
          onChange={setFrom}
          options={groups.map(([label, all]) => ({
            label,
            options: all.map((it) => [it.name, it.title] as const),
          }))}
        />
        <button type="button" class="primary" onClick={() => begin(() => workshop.copy(from))}>
          Make my own
        </button>
        <FileButton onFile={open}>Open a friend's…</FileButton>
      </div>
      <ProblemNote problem={task.problem} />
      {mine.length > 0 && (
        <ul class="card">
          {mine.map((it) => (
            <li key={it.name} class="row wrap">
              <a href={workshopPath(it.name)}>{it.title}</a>
              <span class="muted">
                {it.name} · {when(it.changed)}
              </span>
              <a
                class="button"
                href={`/scenario/${encodeURIComponent(it.name)}`}
                aria-label={`Play ${it.title}`}
              >
                Play
              </a>
              <button
                type="button"
                class="quiet"
                aria-label={`Delete ${it.title}`}
                onClick={() => setDoomed(it)}
              >
                Delete
              </button>
            </li>
          ))}
        </ul>
      )}
      {doomed && (
        <Confirm
          title={`Delete “${doomed.title}”?`}
          action="Delete it"
          refusal="Keep it"
          onClose={() => setDoomed(null)}
          onConfirm={() => task.run(() => workshop.remove(doomed.name).then(onChange))}
        >
          Games that were begun with it are not touched.
        </Confirm>
      )}
    </section>
  );
}
