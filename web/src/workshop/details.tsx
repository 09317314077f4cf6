/** A scenario's title, its table, and what it is measured in. */
import { listOf } from "../loose.ts";
import type { Change, Measure } from "../protocol.ts";
import { perInch } from "../table/words.ts";
import { Segments } from "../ui/segments.tsx";
import { LengthField, TextField } from "./fields.tsx";
import {
  isSiege,
  isTree,
  lengthOf,
  measureOf,
  type Path,
  rounded,
  sidesOf,
  type Tree,
  treeOf,
} from "./outline.ts";
import type { Work } from "./work.ts";

const POINTS = ["table", "shape", "line", "zone", "at", "from", "to", "corner"];

/** The words of a siege that a scenario is likeliest to have its own for. */
const SIEGE_WORDS = [
  "Alamo",
  "Texian",
  "Mexican",
  "Hero",
  "Tennessean",
  "Officer",
  "Sapper",
  "regular",
  "column",
  "musket",
  "flag",
];

/** The same table and forces, with every length put into another measure. */
function remeasured(tree: Tree, to: Measure, fields: string[]): Change[] {
  const from = measureOf(tree);
  const within = (value: unknown, path: Path, isLength: boolean): Change[] => {
    if (Array.isArray(value))
      return value.flatMap((it, nth) => within(it, [...path, nth], isLength));
    if (isTree(value)) {
      const isOne = (key: string, it: unknown) =>
        fields.includes(key) || key === "width" || (POINTS.includes(key) && Array.isArray(it));
      return Object.entries(value).flatMap(([key, it]) =>
        within(it, [...path, key], isOne(key, it)),
      );
    }
    const length = isLength ? lengthOf(value, from) : undefined;
    return length === undefined
      ? []
      : [{ path, value: rounded((length * perInch(to)) / perInch(from)) }];
  };
  return [
    ...within({ ...tree, scenario: null, theatre: null }, [], false),
    { path: ["scenario", "unit"], value: to.unit === "cm" ? "cm" : null },
    { path: ["scenario", "scale"], value: to.scale === 1 ? null : to.scale },
  ];
}

export function Details({ work }: { work: Work }) {
  const [tree, inspection] = [work.outline.value, work.inspection.value];
  const [measure, header, sides] = [measureOf(tree), treeOf(tree.scenario), sidesOf(tree)];
  const set = (path: Path, value: unknown) => void work.change([{ path, value }]);
  const remeasure = (to: Partial<Measure>) =>
    work.change(remeasured(tree, { ...measure, ...to }, inspection?.lengths ?? []));
  // Only a scenario that loads can say which of its numbers are lengths, and a sheet's are out of reach.
  const isKnown =
    work.isInspected.value && !inspection?.problem && sides.every(({ side }) => !side.army);
  const rescale = (text: string) => {
    const scale = Number(text.replace("%", "")) / 100;
    if (!(scale >= 0.1 && scale <= 4)) return false;
    remeasure({ scale });
    return true;
  };
  return (
    <div class="card stack workshop-details">
      <TextField
        label="Title"
        value={header.title}
        onChange={(text) => set(["scenario", "title"], text)}
      />
      <TextField
        label="Summary"
        value={header.summary}
        onChange={(text) => set(["scenario", "summary"], text)}
      />
      {(sides.length > 0 || isSiege(tree)) && (
        <>
          <div class="row wrap">
            {["Table, west to east", "Table, north to south"].map((label, nth) => (
              <LengthField
                key={label}
                label={label}
                measure={measure}
                value={listOf(tree.table)[nth]}
                onChange={(it) => set(["table", nth], it)}
              />
            ))}
          </div>
          <fieldset class="row wrap" disabled={!isKnown}>
            <Segments
              label="Measured in"
              options={[
                ["inches", "Inches"],
                ["cm", "Centimetres"],
              ]}
              value={measure.unit}
              onChange={(unit) => remeasure({ unit })}
            />
            <TextField
              label="Scale"
              value={`${rounded(measure.scale * 100)}%`}
              onChange={rescale}
            />
          </fieldset>
          <p class="muted">
            A smaller scale shrinks the table, every move and every range alike, for smaller
            figures. To read the rules' inches as centimetres, choose centimetres at 39.37%.
          </p>
        </>
      )}
      {isSiege(tree) && (
        <fieldset class="workshop-names">
          <legend>Your own names, in the singular</legend>
          {[...new Set([...SIEGE_WORDS, ...Object.keys(treeOf(header.names))])].map((word) => (
            <TextField
              key={word}
              label={`For “${word}”`}
              value={treeOf(header.names)[word]}
              onChange={(text) => set(["scenario", "names", word], text.trim() || null)}
            />
          ))}
        </fieldset>
      )}
      <p class="small-print">
        It is an ordinary folder, <code>{work.saved.value.folder}</code>, which the command line
        takes too.
      </p>
    </div>
  );
}
