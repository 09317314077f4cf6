/** The secrets that this browser holds: the host's key, and the tokens of each game. */
import { signal } from "@preact/signals";
import { keep, recall } from "./storage.ts";

/** The host's key, or empty. */
export const hostKey = signal(recall("key"));

export function setHostKey(key: string): void {
  hostKey.value = key;
  keep("key", key);
}

/** The tokens in a link's fragment, or in any list with commas. */
export function splitTokens(list: string): string[] {
  return list.replace(/^#/, "").split(",").filter(Boolean);
}

/** The tokens with which this browser has sat at a game, so that the lobby can resume it. */
export function heldTokens(game: string): string[] {
  return splitTokens(recall(`game.${game}`));
}

export function holdTokens(game: string, tokens: string[]): void {
  keep(`game.${game}`, [...new Set(tokens)].join(","));
}

/** The address of a table, from the server's root. With no tokens, it is a spectator's. */
export function tablePath(game: string, tokens: string[] = []): string {
  const fragment = [...new Set(tokens)].join(",");
  return `/game/${encodeURIComponent(game)}${fragment && `#${fragment}`}`;
}
