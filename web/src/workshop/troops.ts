/** The troop types that a scenario can field. */
import { textOf } from "../loose.ts";
import { capital, spaced } from "../ui/words.ts";
import { declarations, snake } from "./declarations.ts";
import { isTree, treeOf } from "./outline.ts";
import type { Work } from "./work.ts";

export type Troop = { key: string; name: string; cost: unknown; isKind: boolean };

export function declaredIn(work: Work) {
  return [
    ...declarations(work.inspection.value?.used ?? ""),
    ...declarations(work.files.value.rules),
  ];
}

/** Those that scenario.toml has, and then the kinds of unit that the rules declare. */
export function troopsOf(work: Work): Troop[] {
  const [tree, fielded] = [work.outline.value, work.inspection.value?.troops ?? []];
  const kinds = declaredIn(work).filter((it) => it.sort === "unit");
  const tables = ["troops", ...kinds.map((it) => `${snake(it.name)}s`)];
  const own = tables
    .flatMap((key) => Object.entries(treeOf(tree[key])))
    .filter(([, it]) => isTree(it));
  const all = [
    ...own.map(([key, it]) => ({
      key,
      name: textOf(treeOf(it).name),
      cost: treeOf(it).cost,
      isKind: false,
    })),
    ...kinds.map((it) => ({
      key: snake(it.name),
      name: "",
      cost: it.body.match(/\bcost = (\d+)/)?.[1],
      isKind: true,
    })),
    ...fielded.map(([key, name, cost]) => ({ key, name, cost, isKind: false })),
  ];
  return all
    .filter((it, nth) => all.findIndex(({ key }) => key === it.key) === nth)
    .map((it) => ({
      ...it,
      name: it.name || capital(spaced(it.key)),
      cost: it.cost ?? fielded.find(([key]) => key === it.key)?.[2],
    }));
}
