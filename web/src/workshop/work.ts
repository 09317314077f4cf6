/** One scenario in the workshop: its files as they now are, saved and inspected as they change. */
import { batch, computed, effect, signal } from "@preact/signals";
import { problemOf, UNREACHABLE } from "../api.ts";
import { keptDraft } from "../drafts.ts";
import { FILES } from "../playtest/changes.ts";
import type {
  Change,
  FileKind,
  Inspection,
  Problem,
  Saving,
  ScenarioDetail,
  ScenarioFiles,
  Workpiece,
} from "../protocol.ts";
import { workshop } from "./api.ts";
import { changed, isTree, type Tree, treeOf } from "./outline.ts";

/** In milliseconds: how long work must pause, and how long to wait for a server that is not there. */
const BEFORE_SAVING = 400;
const BEFORE_INSPECTING = 200;
const RETRY = 1500;

const pause = (time: number) => new Promise((go) => setTimeout(go, time));

/** Asks again for as long as the server cannot be reached. */
async function patiently<T>(
  ask: () => Promise<T>,
  meanwhile: (problem: Problem) => void,
): Promise<T> {
  for (; ; await pause(RETRY)) {
    try {
      return await ask();
    } catch (error) {
      if (problemOf(error) !== UNREACHABLE) throw error;
      meanwhile(UNREACHABLE);
    }
  }
}

function readUnsaved(stored: Tree): Saving {
  const read = (file: FileKind) => {
    const { text, was } = treeOf(stored[file]);
    return typeof text === "string" && typeof was === "string" ? [[file, { text, was }]] : [];
  };
  return Object.fromEntries(FILES.flatMap(read));
}

type Moment = { text: string; outline: Tree };

export class Work {
  readonly saved;
  /** What the server does not have yet. It outlasts a reload, and every tab shares it. */
  readonly #unsaved;
  readonly files = computed<ScenarioFiles>(() => {
    const [{ files }, { scenario, rules }] = [this.saved.value, this.#unsaved.value];
    return { scenario: scenario?.text ?? files.scenario, rules: rules?.text ?? files.rules };
  });

  readonly inspection = signal<(Inspection & { of: ScenarioFiles }) | null>(null);
  /** The scenario as it was when it last had no fault. */
  readonly detail = signal<ScenarioDetail | null>(null);
  /** What scenario.toml says, with any changes that are on their way. */
  readonly outline = signal<Tree>({});
  readonly #outlined = signal<string | null>(null);
  /** Why something could not be saved or changed. */
  readonly trouble = signal<Problem | null>(null);
  readonly displaced = signal(false);

  readonly past = signal<Moment[]>([]);
  readonly future = signal<Moment[]>([]);
  readonly #waiting = signal(0);
  #changing = Promise.resolve();
  #saving = Promise.resolve();

  readonly isSaved = computed(
    () => this.#waiting.value === 0 && Object.keys(this.#unsaved.value).length === 0,
  );
  readonly isInspected = computed(() => {
    const of = this.inspection.value?.of;
    return (
      this.#waiting.value === 0 && FILES.every((file) => of?.[file] === this.files.value[file])
    );
  });
  /** Whether the outline is of the text, so that changes can be made by way of it. */
  readonly isOutlined = computed(
    () => this.#waiting.value > 0 || this.#outlined.value === this.files.value.scenario,
  );

  constructor(
    readonly name: string,
    saved: Workpiece,
  ) {
    this.saved = signal(saved);
    this.#unsaved = keptDraft(`workshop ${saved.folder}`, readUnsaved);
  }

  /** Saves and inspects from now on, until what it gives is called. */
  start(): () => void {
    let before: Saving = {};
    const stops = [
      effect(() => {
        // What has left the draft has been saved, by this tab or by another.
        const [now, saved] = [this.#unsaved.value, this.saved.peek()];
        const texts = FILES.flatMap((file) =>
          before[file] && !now[file] ? [[file, before[file].text]] : [],
        );
        before = now;
        if (texts.length > 0)
          this.saved.value = { ...saved, files: { ...saved.files, ...Object.fromEntries(texts) } };
        const timer = setTimeout(() => this.#save(), BEFORE_SAVING * (document.hasFocus() ? 1 : 5));
        return () => clearTimeout(timer);
      }),
      effect(() => {
        const [files, abandon] = [this.files.value, new AbortController()];
        const delay = this.inspection.peek() ? BEFORE_INSPECTING : 0;
        const timer = setTimeout(() => this.#inspect(files, abandon.signal), delay);
        return () => {
          clearTimeout(timer);
          abandon.abort();
        };
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      void this.flush();
    };
  }

  readonly #tell = (problem: Problem | null) => {
    this.trouble.value = problem;
  };

  async #inspect(files: ScenarioFiles, abandoned: AbortSignal): Promise<void> {
    try {
      const found = await patiently(
        () => workshop.inspect(this.name, files, abandoned),
        this.#tell,
      );
      batch(() => {
        this.inspection.value = { ...found, of: files };
        this.detail.value = found.detail ?? this.detail.peek();
        if (this.trouble.peek() === UNREACHABLE) this.#tell(null);
        if (this.#waiting.peek() > 0 || !isTree(found.outline)) return;
        this.outline.value = found.outline;
        this.#outlined.value = files.scenario;
      });
    } catch (error) {
      if (!abandoned.aborted) this.#tell(problemOf(error));
    }
  }

  #save(): Promise<void> {
    const save = async () => {
      let sent = this.#unsaved.peek();
      if (Object.keys(sent).length === 0) return;
      const ask = () => {
        sent = this.#unsaved.peek();
        return workshop.save(this.name, sent);
      };
      const saved = await patiently(ask, this.#tell);
      const left = FILES.flatMap((file) => {
        const [now, text] = [this.#unsaved.peek()[file], sent[file]?.text];
        return now && now.text !== text ? [[file, { text: now.text, was: text ?? now.was }]] : [];
      });
      batch(() => {
        this.saved.value = saved;
        this.displaced.value ||= saved.displaced;
        this.#unsaved.value = Object.fromEntries(left);
        this.#tell(null);
      });
    };
    this.#saving = this.#saving.then(save).catch((error: unknown) => this.#tell(problemOf(error)));
    return this.#saving;
  }

  /** Waits until the server has everything. */
  async flush(): Promise<void> {
    await this.#changing;
    await this.#save();
  }

  /** Takes up what another browser or program has written. */
  async refresh(): Promise<void> {
    const before = this.files.peek();
    const saved = await workshop.open(this.name).catch(() => null);
    if (saved && this.isSaved.peek() && this.files.peek() === before) this.saved.value = saved;
  }

  write(file: FileKind, text: string): void {
    const unsaved = this.#unsaved.peek();
    const was = unsaved[file]?.was ?? this.saved.peek().files[file];
    if (text !== this.files.peek()[file])
      this.#unsaved.value = { ...unsaved, [file]: { text, was } };
  }

  #inTurn(work: () => Promise<void>): void {
    this.#waiting.value++;
    const failed = (error: unknown) => {
      this.#tell(problemOf(error));
      this.outline.value = treeOf(this.inspection.peek()?.outline);
    };
    this.#changing = this.#changing
      .then(work)
      .catch(failed)
      .finally(() => this.#waiting.value--);
  }

  #take(text: string): void {
    batch(() => {
      this.#outlined.value = text;
      this.write("scenario", text);
    });
  }

  /** Shows at once, and is written into the text by the server. All of them are one step to undo. */
  change(changes: Change[]): void {
    if (changes.length === 0 || !this.isOutlined.peek()) return;
    const outline = this.outline.peek();
    this.outline.value = treeOf(changes.reduce<unknown>(changed, outline));
    this.#inTurn(async () => {
      const { scenario: text } = this.files.peek();
      this.#take(await patiently(() => workshop.edit(this.name, text, changes), this.#tell));
      this.past.value = [...this.past.peek().slice(-99), { text, outline }];
      this.future.value = [];
    });
  }

  retrace(way: "undo" | "redo"): void {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    this.#inTurn(async () => {
      const moment = from.peek().at(-1);
      if (!moment) return;
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), { text: this.files.peek().scenario, outline: this.outline.peek() }];
      this.outline.value = moment.outline;
      this.#take(moment.text);
    });
  }
}
