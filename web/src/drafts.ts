/**
 * Work in hand, on any page or in any order. A draft is a signal that outlasts its component, a
 * reload and the browser's closing, and is the same in every tab.
 */
import { computed, type Signal, signal } from "@preact/signals";
import { type Loose, parsed } from "./loose.ts";
import { keep, keptKeys, recall } from "./storage.ts";

/** The version of what is stored: a draft's own fields, beside `format` and perhaps `expires`. */
const FORMAT = 1;
const DAY = 86_400_000;

const drafts = new Map<string, { draft: Signal<object>; catchUp: () => void }>();

/** The keys of the drafts whose last change the browser would not keep. */
const refused = signal<string[]>([]);

/** Whether some work will be lost with this tab, since the browser's store is full or barred. */
export const isWorkAtRisk = computed(() => refused.value.length > 0);

function store(key: string, text: string): void {
  const others = refused.peek().filter((other) => other !== key);
  refused.value = keep(key, text) || text === "" ? others : [...others, key];
}

/**
 * The one signal for a key. Its value is plain JSON, and is changed by assigning a new one.
 *
 * `read` must make a whole value of whatever it is given. `read({})` is the blank draft, and
 * assigning that forgets it. With `days`, it is also forgotten that long after its last change.
 */
export function keptDraft<T extends object>(
  key: string,
  read: (stored: Loose) => T,
  { days }: { days?: number } = {},
): Signal<T> {
  const known = drafts.get(key);
  if (known) return known.draft as Signal<T>;
  const blank = JSON.stringify(read({}));
  let text = recall(key);
  const draft = signal(read(parsed(text)));
  // What was only heard is never written back, or it would undo the other tab's next change.
  let shared = JSON.stringify(draft.peek());

  draft.subscribe((value) => {
    const json = JSON.stringify(value);
    if (json === shared) return;
    shared = json;
    const expires = days === undefined ? undefined : Date.now() + days * DAY;
    text = json === blank ? "" : JSON.stringify({ ...value, format: FORMAT, expires });
    store(key, text);
  });

  const catchUp = () => {
    const latest = recall(key);
    if (latest === text || refused.peek().includes(key)) return;
    text = latest;
    const value = read(parsed(text));
    shared = JSON.stringify(value);
    draft.value = value;
  };
  drafts.set(key, { draft, catchUp });
  return draft;
}

/** Clears away the drafts that have expired, and follows other tabs from now on. */
export function startDrafts(): void {
  for (const key of keptKeys()) {
    const { expires } = parsed(recall(key));
    if (typeof expires === "number" && expires < Date.now()) keep(key, "");
  }
  // A page that the Back button wakes has heard nothing while it slept.
  for (const event of ["storage", "pageshow"]) {
    addEventListener(event, () => {
      for (const { catchUp } of drafts.values()) catchUp();
    });
  }
}
