import { signal } from "@preact/signals";
import { api } from "../api.ts";

/** The longest text that the server takes. */
const MOST_BYTES = 1 << 20;

/** What the server said of each text whose code page it guessed. */
const notes = signal<ReadonlyMap<string, string | null>>(new Map());

/** A file's text, read by the server just as the command line would read it. Throws if it is none. */
export async function readText(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error("That file is larger than the limit of 1 MB.");
  const { text, note } = await api.text(file);
  if (note || notes.peek().has(text)) notes.value = new Map(notes.peek()).set(text, note);
  return text;
}

/** What to tell of a text that is just as it was read from a file, if its letters are a guess. */
export function encodingNote(text: string): string | null {
  return notes.value.get(text) ?? null;
}
