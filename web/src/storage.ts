/** What this browser keeps between visits. A browser may refuse, and then it is only forgotten. */

export function recall(key: string): string {
  try {
    return localStorage.getItem(`sandtable.${key}`) ?? "";
  } catch {
    return "";
  }
}

/** Keeps a text, or forgets it if it is empty. */
export function keep(key: string, text: string): void {
  try {
    if (text === "") localStorage.removeItem(`sandtable.${key}`);
    else localStorage.setItem(`sandtable.${key}`, text);
  } catch {
    // Storage is full or switched off.
  }
}
