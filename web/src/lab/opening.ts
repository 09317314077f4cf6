/** What the lab opens with, and how it is kept for next time. */
import { effect } from "@preact/signals";
import { api } from "../api.ts";
import { keptWork } from "../playtest/changes.ts";
import { keep, recall } from "../storage.ts";
import type { Bench } from "./bench.ts";
import { FIRST_TEXT } from "./examples.ts";
import { packSheet, unpackSheet } from "./link.ts";
import { type Sheet, sheetOf, specOf } from "./spec.ts";

/** The sheet that was last worked on in this browser, or a first example. */
export async function lastSheet(): Promise<Sheet> {
  return (await unpackSheet(recall("lab"))) ?? sheetOf(specOf(FIRST_TEXT));
}

/** Reads `?library=NAME&roll=ROLL&set=CONST=VALUE`, and `&edited` for the playtest lab's text. */
async function librarySheet(name: string, query: URLSearchParams): Promise<Sheet> {
  const found = (await api.library()).find((text) => text.name === name);
  if (!found) throw new Error(`The library has no text called “${name}”.`);
  const settings = query.getAll("set").map((pair) => {
    const [name = "", value = ""] = pair.split("=");
    return { name, value };
  });
  const edited = query.has("edited") ? keptWork(name).peek().edits.rules : undefined;
  return sheetOf({
    ...specOf(edited ?? found.text, name),
    roll: query.get("roll") ?? "",
    settings,
  });
}

/** The sheet that an address asks for. */
export async function sheetAt({ hash, searchParams }: URL): Promise<Sheet> {
  if (hash) {
    const sheet = await unpackSheet(hash.slice(1));
    if (sheet) return sheet;
    throw new Error("This link is damaged, perhaps cut short when it was copied.");
  }
  const name = searchParams.get("library");
  return name === null ? lastSheet() : librarySheet(name, searchParams);
}

/**
 * Keeps each change in the address bar and in the browser, until the result is called. Merely
 * opening somebody's link changes nothing, and so leaves the user's own last sheet alone.
 */
export function keepChanges(bench: Bench): () => void {
  const opening = bench.sheet.peek();
  let watching = true;
  let pending: ReturnType<typeof setTimeout> | undefined;
  const stop = effect(() => {
    const sheet = bench.sheet.value;
    if (sheet === opening) return;
    void packSheet(sheet).then((packed) => {
      if (sheet !== bench.sheet.peek()) return;
      keep("lab", packed);
      // Safari throws if the address is changed too often.
      clearTimeout(pending);
      pending = setTimeout(() => watching && history.replaceState(null, "", `/lab#${packed}`), 350);
    });
  });
  return () => {
    watching = false;
    stop();
  };
}
