/** Texts that this browser keeps between visits. For work in hand, see `drafts.ts`. */

const PREFIX = "sandtable.";

/** Even naming a store throws, in a browser that bars it. */
function attempt<T>(use: () => T): T | null {
  try {
    return use();
  } catch {
    return null;
  }
}

function put(store: Storage, key: string, text: string): true {
  if (text === "") store.removeItem(PREFIX + key);
  else store.setItem(PREFIX + key, text);
  return true;
}

export function recall(key: string): string {
  const name = PREFIX + key;
  return attempt(() => sessionStorage.getItem(name) ?? localStorage.getItem(name)) ?? "";
}

/**
 * Keeps a text, or forgets it if it is empty, and says whether that will outlast this tab. When
 * the browser's store is full, the tab's own takes the text, so that it still outlasts a reload.
 */
export function keep(key: string, text: string): boolean {
  const isKept = attempt(() => put(localStorage, key, text)) ?? false;
  attempt(() => put(sessionStorage, key, isKept ? "" : text));
  return isKept;
}

/** Keeps a text for this tab alone, which `recall` then gives. */
export function keepInTab(key: string, text: string): void {
  attempt(() => put(sessionStorage, key, text));
}

export function keptKeys(): string[] {
  const names = attempt(() => Object.keys(localStorage)) ?? [];
  return names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
}
