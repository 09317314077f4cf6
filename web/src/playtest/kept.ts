/** Values that outlast a reload, and are the same in every tab. */
import { type Signal, signal } from "@preact/signals";
import type { Setting } from "../protocol.ts";
import { keep, recall } from "../storage.ts";

/** The version of what is stored. */
const FORMAT = 1;

type Fields = Record<string, unknown>;

const signals = new Map<string, Signal<object>>();

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

function stored(key: string): Fields {
  try {
    return fieldsOf(JSON.parse(recall(key)));
  } catch {
    return {};
  }
}

/** The one signal for a key. `read` must make a whole value of whatever it is given. */
export function keptSignal<T extends object>(key: string, read: (stored: Fields) => T): Signal<T> {
  const known = signals.get(key);
  if (known) return known as Signal<T>;
  let heard = read(stored(key));
  const kept = signal(heard);
  kept.subscribe((value) => {
    if (value !== heard) keep(key, JSON.stringify({ format: FORMAT, ...value }));
  });
  addEventListener("storage", (event) => {
    if (!event.key?.endsWith(key)) return;
    heard = read(stored(key));
    kept.value = heard;
  });
  signals.set(key, kept);
  return kept;
}

/** Those of the named fields that hold text. */
export function textsIn<K extends string>(value: unknown, names: readonly K[]) {
  const [fields, texts] = [fieldsOf(value), {} as Partial<Record<K, string>>];
  for (const name of names) {
    const text = fields[name];
    if (typeof text === "string") texts[name] = text;
  }
  return texts;
}

export function settingsIn(value: unknown): Setting[] {
  return (Array.isArray(value) ? value : []).flatMap((item) => {
    const { name, value } = textsIn(item, ["name", "value"]);
    return name === undefined || value === undefined ? [] : { name, value };
  });
}
