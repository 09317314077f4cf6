/** The longest text that the server takes. */
const MOST_BYTES = 1 << 20;

/** Throws unless the file is text that the server could be sent. */
export async function readText(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error("That file is larger than the limit of 1 MB.");
  const text = await file.text();
  if (text.includes("\0")) throw new Error("That file is not plain text in UTF-8.");
  return text;
}
