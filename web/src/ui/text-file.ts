import { api } from "../api.ts";

/** The longest text that the server takes. */
const MOST_BYTES = 1 << 20;

/** A file's text, read by the server just as the command line would read it. Throws if it is none. */
export async function readText(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error("That file is larger than the limit of 1 MB.");
  return api.text(file);
}
