/**
 * What the lab opens with, and how it is kept for next time. A link is opened as a sheet apart, so
 * that nothing done to it touches the user's own.
 */
import { effect, untracked } from "@preact/signals";
import { api } from "../api.ts";
import { fieldsOf } from "../loose.ts";
import { keptWork } from "../playtest/changes.ts";
import { keepInTab, recall } from "../storage.ts";
import type { Bench } from "./bench.ts";
import { FIRST_TEXT } from "./examples.ts";
import { type KeptSheet, keepSheet, keptSheet, ownSheet } from "./kept.ts";
import { packSheet, unpackSheet } from "./link.ts";
import { isSame, type Sheet, sheetOf, specOf } from "./spec.ts";

/** How long changes must pause before the address follows, since Safari throws if it is hurried. */
const PAUSE = 350;

function fresh(sheet: Sheet): KeptSheet {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), sheet };
}

/** The user's own sheet, or a first example. */
export async function usualSheet(): Promise<KeptSheet> {
  // A browser may hold its one sheet in the form of a link.
  const packed = ownSheet() ? null : await unpackSheet(recall("lab"));
  if (packed) keepSheet("packed", packed);
  return ownSheet() ?? fresh(sheetOf(specOf(FIRST_TEXT)));
}

export const sheetPath = (id: string) => `/lab?${new URLSearchParams({ sheet: id })}`;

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

/** A reload that crosses a change of address loses the history's state, so the tab keeps it too. */
let reloadedSheet = (
  performance.getEntriesByType("navigation") as PerformanceNavigationTiming[]
).some(({ type, name }) => type === "reload" && name === location.href)
  ? recall("lab.open")
  : "";

/** The sheet that an address asks for or, after a reload or Back, that was worked on there. */
export async function sheetAt({ hash, searchParams }: URL): Promise<KeptSheet> {
  const usual = await usualSheet();
  const kept = keptSheet(
    fieldsOf(history.state).sheet ?? searchParams.get("sheet") ?? reloadedSheet,
  );
  reloadedSheet = "";
  keepInTab("lab.open", kept?.id ?? "");
  if (kept) return kept;
  if (hash) {
    const sheet = await unpackSheet(hash.slice(1));
    if (sheet) return fresh(sheet);
    throw new Error("This link is damaged, perhaps cut short when it was copied.");
  }
  if (searchParams.has("sheet")) throw new Error("This browser does not have that sheet.");
  const name = searchParams.get("library");
  return name === null ? usual : fresh(await librarySheet(name, searchParams));
}

/**
 * Keeps each change in the browser and in the address bar, and takes up those made in other tabs,
 * until the result is called. A sheet that is only looked through is not worth keeping.
 */
export function keepChanges(id: string, bench: Bench): () => void {
  const opening = bench.sheet.peek();
  const record = (sheet: Sheet) => {
    const kept = keptSheet(id)?.sheet;
    if (kept ? !isSame(kept, sheet) : !isSame(opening.rolls, sheet.rolls)) keepSheet(id, sheet);
    keepInTab("lab.open", id);
    if (fieldsOf(history.state).sheet !== id) history.replaceState({ sheet: id }, "");
  };
  const stopKeeping = effect(() => {
    const sheet = bench.sheet.value;
    if (sheet === opening) return;
    untracked(() => record(sheet));
    let isLatest = true;
    const timer = setTimeout(async () => {
      const packed = await packSheet(sheet);
      if (isLatest) history.replaceState({ sheet: id }, "", `/lab#${packed}`);
    }, PAUSE);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  });
  const stopFollowing = effect(() => {
    const kept = keptSheet(id)?.sheet;
    if (kept && !isSame(kept, bench.sheet.peek())) untracked(() => bench.show(kept));
  });
  return () => {
    stopKeeping();
    stopFollowing();
  };
}
