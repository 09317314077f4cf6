/** What the lab keeps in this browser: the sheets that were worked on, and the rolls set aside. */
import { keptDraft } from "../drafts.ts";
import { fieldsOf, listOf, textOf } from "../loose.ts";
import { isSame, readSheet, readSpec, type Sheet, type Spec } from "./spec.ts";

/** How many sheets are kept besides the user's own, and how many rolls that were set aside. */
const MOST_KEPT = 12;

export type KeptSheet = { id: string; sheet: Sheet };

/** The sheets, latest first. The lab opens with the one whose id is `own`. */
const folder = keptDraft("lab.sheets", ({ own, sheets }) => ({
  own: textOf(own),
  sheets: listOf(sheets).flatMap((item): KeptSheet[] => {
    const fields = fieldsOf(item);
    const [id, sheet] = [textOf(fields.id), readSheet(fields.sheet)];
    return id && sheet ? [{ id, sheet }] : [];
  }),
}));

const bin = keptDraft("lab.aside", ({ rolls }) => ({ rolls: listOf(rolls).map(readSpec) }));

export const keptSheets = () => folder.value.sheets;

export const keptSheet = (id: unknown) => keptSheets().find((kept) => kept.id === id);

export const ownSheet = () => keptSheet(folder.value.own);

/** The first sheet to be kept becomes the user's own. */
export function keepSheet(id: string, sheet: Sheet): void {
  const own = ownSheet()?.id ?? id;
  const sheets = [{ id, sheet }, ...keptSheets().filter((kept) => kept.id !== id)];
  const spare = sheets.filter((kept) => kept.id !== own).slice(MOST_KEPT);
  folder.value = { own, sheets: sheets.filter((kept) => !spare.includes(kept)) };
}

export function makeOwn(id: string, sheet: Sheet): void {
  keepSheet(id, sheet);
  folder.value = { ...folder.value, own: id };
}

/** The rolls that were closed, or had a text opened over them, latest first. */
export const rollsAside = () => bin.value.rolls;

export function setAside(spec: Spec): void {
  if (spec.text.trim() === "") return;
  const others = rollsAside().filter((other) => !isSame(other, spec));
  bin.value = { rolls: [spec, ...others].slice(0, MOST_KEPT) };
}
