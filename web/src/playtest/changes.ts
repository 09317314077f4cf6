/** What a designer has changed in each scenario, which this browser keeps between visits. */
import type { Signal } from "@preact/signals";
import { keptDraft } from "../drafts.ts";
import { settingsIn, textsIn } from "../loose.ts";
import type { Dial, Edits, FileKind, Setting } from "../protocol.ts";
import { listed, spaced } from "../ui/words.ts";

export const FILES = ["rules", "scenario"] as const;
export const FILE_NAMES: Record<FileKind, string> = {
  rules: "rules.dice",
  scenario: "scenario.toml",
};

export type Work = {
  settings: Setting[];
  edits: Edits;
  /** For each edited file, a fingerprint of the text that the edits began from. */
  bases: Edits;
};

export const NO_WORK: Work = { settings: [], edits: {}, bases: {} };

export function keptWork(scenario: string): Signal<Work> {
  return keptDraft(`playtest.work.${scenario}`, ({ settings, edits, bases }) => ({
    settings: settingsIn(settings),
    edits: textsIn(edits, FILES),
    bases: textsIn(bases, FILES),
  }));
}

export function editedFiles(edits: Edits = {}): FileKind[] {
  return FILES.filter((file) => edits[file] !== undefined);
}

/** Such as "garrison 250" and "rules.dice". */
export function changesIn(settings: Setting[], files: FileKind[], dials: Dial[] = []): string[] {
  const label = (name: string) => dials.find((it) => it.name === name)?.label ?? spaced(name);
  const changed = settings.map(({ name, value }) => `${label(name)} ${spaced(value)}`);
  return [...files.map((file) => FILE_NAMES[file]), ...changed];
}

export function changeSummary(changes: string[]): string {
  return changes.length > 0 ? `Changed: ${listed(changes)}.` : "The rules are unchanged.";
}
