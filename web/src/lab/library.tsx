import { useState } from "preact/hooks";
import { api } from "../api.ts";
import { useAnswer } from "../ui/answer.ts";
import { Dialog } from "../ui/dialog.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { useTask } from "../ui/task.ts";
import { readText } from "../ui/text-file.ts";
import { capital, spaced } from "../ui/words.ts";
import type { Bench } from "./bench.ts";
import { EXAMPLES } from "./examples.ts";
import { keptSheets, ownSheet, rollsAside } from "./kept.ts";
import { sheetPath } from "./opening.ts";
import { changesIn } from "./series.tsx";
import { type Spec, specOf } from "./spec.ts";

type Item = { title: string; summary: string; spec: Spec };

async function readDiceFile(file: File): Promise<Spec> {
  return specOf(await readText(file), file.name.replace(/\.[^.]*$/, ""));
}

type GroupProps = {
  name: string;
  items: Item[];
  onOpen: (spec: Spec) => void;
  onCompare: ((spec: Spec) => void) | null;
};

function Group({ name, items, onOpen, onCompare }: GroupProps) {
  if (items.length === 0) return null;
  return (
    <section>
      <h3>{name}</h3>
      <ul>
        {items.map(({ title, summary, spec }) => (
          <li key={JSON.stringify(spec)} class="row">
            <button type="button" class="quiet" onClick={() => onOpen(spec)}>
              <strong>{title}</strong> <span class="muted">{summary}</span>
            </button>
            <button
              type="button"
              aria-label={`Compare with ${title}`}
              disabled={!onCompare}
              onClick={() => onCompare?.(spec)}
            >
              Compare
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Names a roll that has not been solved, by its source or else by what its text begins with. */
function labelOf({ source, roll, text }: Spec): string {
  if (source) return capital(spaced(roll ? `${source}: ${roll}` : source));
  const line = text.match(/^ *roll +([^\s(]+)/m)?.[1] ?? text.match(/^ *[^#\s].*/m)?.[0];
  return line?.trim().slice(0, 60) ?? "Empty";
}

/** The other sheets that this browser keeps, each of which opens whole. */
function Sheets({ open, search }: { open: string; search: string }) {
  const others = keptSheets().filter(({ id }) => id !== open);
  if (others.length === 0 || search.trim() !== "") return null;
  return (
    <section>
      <h3>Your other sheets</h3>
      <ul>
        {others.map(({ id, sheet }) => (
          <li key={id} class="row">
            <a class="button quiet" href={sheetPath(id)}>
              <strong>{sheet.rolls.map(labelOf).join(" · ")}</strong>{" "}
              <span class="muted">
                {id === ownSheet()?.id
                  ? "The lab opens with this."
                  : sheet.rolls.map(changesIn).filter(Boolean).join("; ")}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** A summary that opens by repeating its text's name is shown without it. */
function shorten(summary: string, title: string): string {
  const [opening = "", ...rest] = summary.split(": ");
  const repeats = rest.length > 0 && opening.toLowerCase() === title.toLowerCase();
  return repeats ? capital(rest.join(": ")) : summary;
}

/** Texts to open in place of the one being edited, or to add beside it. */
export function Library({ id, bench, onClose }: { id: string; bench: Bench; onClose: () => void }) {
  const library = useAnswer("library", api.library);
  const reading = useTask();
  const [search, setSearch] = useState("");
  const onOpen = (spec: Spec) => {
    bench.replace(spec);
    onClose();
  };
  const compare = (spec: Spec) => {
    bench.add(spec);
    onClose();
  };

  const texts = (scenarios: boolean) =>
    (library.value ?? [])
      .filter(({ scenario }) => scenario === scenarios)
      .map(({ name, summary, text }) => {
        const title = capital(spaced(name));
        return { title, summary: shorten(summary, title), spec: specOf(text, name) };
      });
  const examples = EXAMPLES.map(({ name, summary, text }) => ({
    title: name,
    summary,
    spec: specOf(text),
  }));
  const aside = rollsAside().map((spec) => ({
    title: labelOf(spec),
    summary: changesIn(spec),
    spec,
  }));
  const matches = ({ title, summary, spec }: Item) =>
    `${title} ${summary} ${spec.text}`.toLowerCase().includes(search.trim().toLowerCase());
  const groups = [
    { name: "First steps", items: examples.filter(matches) },
    { name: "Scenarios", items: texts(true).filter(matches) },
    { name: "Shooting systems", items: texts(false).filter(matches) },
    { name: "Closed lately", items: aside.filter(matches) },
  ];

  return (
    <Dialog title="Library" class="lab-library" onClose={onClose}>
      <div class="lab-library-tools">
        <input
          type="search"
          aria-label="Search the library"
          placeholder="Search"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <FileButton onFile={(file) => reading.run(async () => onOpen(await readDiceFile(file)))}>
          Open a .dice file…
        </FileButton>
      </div>
      <ProblemNote problem={reading.problem ?? library.problem} />
      <div class="lab-groups">
        <Sheets open={id} search={search} />
        {groups.map((group) => (
          <Group
            key={group.name}
            {...group}
            onOpen={onOpen}
            onCompare={bench.isFull ? null : compare}
          />
        ))}
        {groups.every(({ items }) => items.length === 0) && (
          <p class="muted">Nothing in the library mentions that.</p>
        )}
      </div>
    </Dialog>
  );
}
