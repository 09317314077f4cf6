/** Keys that work anywhere on the page but in a field or a dialog. */

import { turned } from "../geometry.ts";
import type { Table } from "../state/table.ts";

const WHEEL_BY = 15;

const SHORTCUTS: Record<string, (table: Table) => void> = {
  escape: (table) => table.cancel(),
  l: (table) => table.draft.peek() && table.toggle("lasso"),
  t: (table) => table.toggle("tape"),
  r({ roofs }) {
    roofs.value = !roofs.peek();
  },
  "+": ({ camera }) => camera.step(1.5),
  "=": ({ camera }) => camera.step(1.5),
  "-": ({ camera }) => camera.step(1 / 1.5),
  "0": ({ camera }) => camera.showAll(),
  "[": ({ command, draft }) => draft.peek() && command.face((_, to) => turned(to, -WHEEL_BY)),
  "]": ({ command, draft }) => draft.peek() && command.face((_, to) => turned(to, WHEEL_BY)),
  a: ({ command, draft }) => command.select(command.find(draft.peek()?.able.peek() ?? [])),
  s: ({ draft }) => void draft.peek()?.suggest(),
  u: ({ draft }) => draft.peek()?.undo(),
};

export function takeShortcut(table: Table, event: KeyboardEvent): void {
  const typing = "input:not([type=range], [type=checkbox]), select, textarea, dialog";
  if (event.target instanceof Element && event.target.closest(typing)) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") table.draft.peek()?.undo();
    if (key === "enter" && !event.repeat) void table.draft.peek()?.confirm();
  } else if (!event.altKey) {
    SHORTCUTS[key]?.(table);
  }
}
