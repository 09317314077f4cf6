/** A scenario as the designer has changed it, and what the server makes of that. */
import { api } from "../api.ts";
import type { FileKind, Problem, ScenarioDetail, ScenarioFiles, Setting } from "../protocol.ts";
import { useAnswer } from "../ui/answer.ts";
import { declared, settingProblem } from "../ui/settings.ts";
import { editedFiles, FILES, keptWork, type Work } from "./changes.ts";

/** How long typing must pause before the server is asked, in milliseconds. */
const PAUSE = 300;

export type Draft = Pick<Work, "settings" | "edits"> & {
  name: string;
  /** The scenario's own files. */
  originals: ScenarioFiles;
  /** The scenario as it was when it last had no fault. */
  detail: ScenarioDetail | null;
  problem: Problem | null;
  /** Whether the last change has yet to be checked. */
  busy: boolean;
  /** The edited files whose originals have changed since the editing began. */
  outdated: FileKind[];
  write: (file: FileKind, text: string) => void;
  setSettings: (settings: Setting[]) => void;
};

function fingerprint(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return String(hash);
}

function written(work: Work, originals: ScenarioFiles, file: FileKind, text: string): Work {
  const isOwn = text === originals[file];
  const base = work.bases[file] ?? fingerprint(originals[file]);
  return {
    ...work,
    edits: { ...work.edits, [file]: isOwn ? undefined : text },
    bases: { ...work.bases, [file]: isOwn ? undefined : base },
  };
}

export function useDraft(name: string, originals: ScenarioFiles): Draft {
  const work = keptWork(name);
  // An edit that has been saved over its original is an edit no longer.
  for (const file of FILES) {
    const text = originals[file];
    if (work.value.edits[file] === text) work.value = written(work.value, originals, file, text);
  }
  const { edits, bases } = work.value;
  const texts = { ...originals };
  for (const file of FILES) texts[file] = edits[file] ?? originals[file];
  const ask = (edits: ScenarioFiles, settings: Setting[]) => (signal: AbortSignal) =>
    api.scenario(name, { settings, edits }, signal);

  // The texts are checked alone first, since they say which settings there are.
  const plain = useAnswer(texts, ask(texts, []), PAUSE);
  const standIn = useAnswer(plain.problem && !plain.value ? originals : null, ask(originals, []));
  const dials = (plain.value ?? standIn.value)?.info.rules.settings;
  const settings =
    plain.value && dials ? declared(work.value.settings, dials) : work.value.settings;
  const fault = settingProblem(settings, dials ?? []);
  const isSet = settings.length > 0 && !fault && !plain.problem;
  const set = useAnswer(
    isSet && !plain.busy ? [texts, settings] : null,
    ask(texts, settings),
    PAUSE,
  );

  const hasMoved = (file: FileKind) =>
    bases[file] !== undefined && bases[file] !== fingerprint(originals[file]);
  return {
    name,
    originals,
    settings,
    edits,
    detail: (isSet ? set.value : null) ?? plain.value ?? standIn.value,
    problem: plain.problem ?? fault ?? (isSet ? set.problem : null),
    busy: plain.busy || set.busy,
    outdated: editedFiles(edits).filter(hasMoved),
    write: (file, text) => {
      work.value = written(work.value, originals, file, text);
    },
    setSettings: (settings) => {
      work.value = { ...work.value, settings };
    },
  };
}
