/** Reading values that nothing vouches for, such as those in a link or in the browser's store. */
import type { Setting } from "./protocol.ts";

export type Loose = Partial<Record<string, unknown>>;

export function fieldsOf(value: unknown): Loose {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

/** The fields of the object that some JSON holds, or none. */
export function parsed(json: string): Loose {
  try {
    return fieldsOf(JSON.parse(json));
  } catch {
    return {};
  }
}

export const textOf = (value: unknown): string => (typeof value === "string" ? value : "");

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Those of the named fields that hold text. */
export function textsIn<K extends string>(value: unknown, names: readonly K[]) {
  const [fields, texts] = [fieldsOf(value), {} as Partial<Record<K, string>>];
  for (const name of names) {
    const text = fields[name];
    if (typeof text === "string") texts[name] = text;
  }
  return texts;
}

export function settingsIn(list: unknown): Setting[] {
  return listOf(list).flatMap((item) => {
    const { name, value } = textsIn(item, ["name", "value"]);
    return name === undefined || value === undefined ? [] : { name, value };
  });
}
