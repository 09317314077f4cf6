/**
 * A whole sheet as the fragment of a link: `1.` and then its JSON, deflated, in base64url.
 * Links live in other people's messages, so a new layout needs a new number and must keep this one.
 */
import { parsed } from "../loose.ts";
import { readSheet, type Sheet } from "./spec.ts";

const VERSION = "1.";
/** Room for the most rolls, each with the longest text that the server takes. */
const MOST_BYTES = 16 << 20;

export async function packSheet(sheet: Sheet): Promise<string> {
  const stream = new Blob([JSON.stringify(sheet)]).stream();
  const packed = await new Response(stream.pipeThrough(new CompressionStream("deflate"))).blob();
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return VERSION + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function inflate(base64url: string): Promise<string> {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const reader = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    if (text.length > MOST_BYTES) throw new RangeError("The link holds too much.");
  }
  return text;
}

/** The sheet in a link, or `null` if the link is damaged. Nothing in it is trusted. */
export async function unpackSheet(packed: string): Promise<Sheet | null> {
  if (!packed.startsWith(VERSION)) return null;
  return readSheet(await inflate(packed.slice(VERSION.length)).then(parsed, () => null));
}
