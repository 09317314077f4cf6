/** A scenario's earlier versions: what has changed since each, and going back to one. */
import { structuredPatch } from "diff";
import { useEffect, useState } from "preact/hooks";
import { FILE_NAMES, FILES } from "../playtest/changes.ts";
import type { ScenarioFiles } from "../protocol.ts";
import { useAnswer } from "../ui/answer.ts";
import { ProblemNote } from "../ui/problem-note.tsx";
import { useTask } from "../ui/task.ts";
import { when } from "../ui/words.ts";
import { workshop } from "./api.ts";
import type { Work } from "./work.ts";

const areSame = (a: ScenarioFiles, b: ScenarioFiles) => FILES.every((file) => a[file] === b[file]);

/** The newest that differs from the scenario as it is, and has no fault. */
export async function lastSoundVersion({ name }: Work): Promise<number | undefined> {
  const { files, versions } = await workshop.open(name);
  for (const { number } of versions.slice(0, 10)) {
    const old = await workshop.version(name, number);
    if (!areSame(old, files) && !(await workshop.inspect(name, old)).problem) return number;
  }
  return undefined;
}

function Differences({ old, now }: { old: ScenarioFiles; now: ScenarioFiles }) {
  if (areSame(old, now)) return <p>Nothing has changed since.</p>;
  return FILES.filter((file) => old[file] !== now[file]).map((file) => {
    const patch = structuredPatch("", "", old[file], now[file], "", "", {
      context: 2,
      maxEditLength: 2000,
    });
    const lines = patch?.hunks.flatMap((hunk) => [
      `Line ${hunk.newStart}`,
      ...hunk.lines.filter((line) => !line.startsWith("\\")),
    ]) ?? ["Too much has changed to show."];
    return (
      <section key={file} aria-label={`Changes to ${FILE_NAMES[file]}`}>
        <h3>{FILE_NAMES[file]}</h3>
        <pre class="differences">
          {lines.map((line, nth) =>
            line.startsWith("+") ? (
              <ins key={nth}>{line}</ins>
            ) : line.startsWith("-") ? (
              <del key={nth}>{line}</del>
            ) : (
              <span key={nth}>{line}</span>
            ),
          )}
        </pre>
      </section>
    );
  });
}

export function Versions({ work }: { work: Work }) {
  useEffect(() => void work.flush().then(() => work.refresh()), []);
  const { versions } = work.saved.value;
  const [chosen, choose] = useState<number>();
  const number = chosen ?? versions[0]?.number;
  const old = useAnswer(number ?? null, (signal) =>
    workshop.version(work.name, number ?? 0, signal),
  );
  const task = useTask();
  const keep = async (note: string) => {
    await work.flush();
    if (!work.isSaved.peek()) throw new Error("Your latest work must be saved first.");
    work.saved.value = await workshop.keep(work.name, note);
  };
  const goBack = async (files: ScenarioFiles) => {
    choose(number);
    await keep(`Before going back to version ${number}`);
    for (const file of FILES) work.write(file, files[file]);
  };
  const files = old.busy ? null : old.value;
  return (
    <div class="versions">
      <div class="stack">
        <button type="button" onClick={() => task.run(() => keep("Kept by you"))}>
          Keep a version now
        </button>
        <ol class="card" aria-label="Versions">
          {versions.map((it) => (
            <li key={it.number}>
              <button
                type="button"
                class="quiet"
                aria-pressed={it.number === number}
                onClick={() => choose(it.number)}
              >
                {it.number}. {it.note} <span class="muted">{when(it.kept)}</span>
              </button>
            </li>
          ))}
        </ol>
      </div>
      <div class="card stack">
        <ProblemNote problem={task.problem ?? old.problem} />
        {files && (
          <>
            <header class="row wrap">
              <h2>Since version {number}</h2>
              <button
                type="button"
                disabled={areSame(files, work.files.value)}
                onClick={() => task.run(() => goBack(files))}
              >
                Go back to it
              </button>
            </header>
            <Differences old={files} now={work.files.value} />
          </>
        )}
      </div>
    </div>
  );
}
