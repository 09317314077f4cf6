/** Text from word processors and web pages, made plain where the page must read it itself. */

/** The server counts places in a text as it looks, so the editor must hold it in that form. */
export function tidy(text: string): string {
  return text.replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, "").normalize();
}

/** A number as it is typed, with a plain minus and no inch mark. Any other slip is left to show. */
export function plainNumber(typed: string): string {
  return tidy(typed)
    .trim()
    .replace(/^[−–—‐‑‒－]/, "-")
    .replace(/(\d)\s*(["”“″]|''|’’|′′)$/, "$1");
}
