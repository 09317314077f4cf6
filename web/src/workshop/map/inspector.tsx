/** The keys and the points of the shape that is chosen. */
import { listOf, textOf } from "../../loose.ts";
import type { Change } from "../../protocol.ts";
import { Select } from "../../ui/select.tsx";
import { capital, spaced } from "../../ui/words.ts";
import { LengthField, TextField, typedValue } from "../fields.tsx";
import { isSiege, measureOf, treeOf } from "../outline.ts";
import type { Work } from "../work.ts";
import { movedTo, type Shape } from "./shapes.ts";
import { looksOf } from "./tools.ts";

/** The keys that each list's entries are offered, whether or not they have them. */
const OFFERED: Record<string, string[]> = {
  terrain: ["kind", "name"],
  markers: ["name"],
  units: ["name", "count", "facing"],
  labels: ["text", "turned"],
  walls: ["kind"],
  areas: ["level"],
  passages: ["name", "width"],
  flags: ["level", "points"],
  columns: ["figures", "sappers", "ladders"],
  guns: ["level"],
  heroes: ["level"],
  posts: ["level"],
};

function choicesOf(work: Work, list: string, key: string): string[] | undefined {
  const tree = work.outline.value;
  if (!isSiege(tree))
    return list === "terrain" && key === "kind" ? [...looksOf(work).keys()] : undefined;
  if (key === "level") return ["ground", "indoors", "top"];
  if (key === "sector") return listOf(tree.sectors).map((it) => textOf(treeOf(it).key));
  const kinds: Record<string, string[]> = {
    walls: ["high", "low", "timber"],
    guns: ["light", "heavy", "eighteen_pounder"],
  };
  return key === "kind" ? kinds[list] : undefined;
}

export function Inspector({
  work,
  shape,
  onRemove,
}: {
  work: Work;
  shape: Shape;
  onRemove: () => void;
}) {
  const [list, measure] = [String(shape.path.at(-2)), measureOf(work.outline.value)];
  const own = Object.keys(shape.entry).filter((key) => typeof shape.entry[key] !== "object");
  const change = (changes: Change[]) => void work.change(changes);
  const field = (key: string) => {
    const [label, value, choices] = [
      capital(spaced(key)),
      shape.entry[key],
      choicesOf(work, list, key),
    ];
    // A column's strength is in figures or in units, and not both.
    const rival =
      key === "figures" && "units" in shape.entry
        ? [{ path: [...shape.path, "units"], value: null }]
        : [];
    const set = (to: unknown) => change([...rival, { path: [...shape.path, key], value: to }]);
    if (key === "width")
      return <LengthField key={key} label={label} value={value} measure={measure} onChange={set} />;
    if (!choices) {
      const isWords = key === "name" || key === "text";
      return (
        <TextField
          key={key}
          label={label}
          value={value}
          onChange={(text) => set(isWords ? text || null : typedValue(text))}
        />
      );
    }
    const options = [...new Set([...choices, textOf(value)])].filter(Boolean);
    return (
      <label key={key} class="field">
        {label}
        <Select
          options={options.map((it) => [it, capital(spaced(it))])}
          value={textOf(value) || options[0]}
          onChange={set}
        />
      </label>
    );
  };
  const coordinate = (nth: number, axis: "x" | "y") => (
    <LengthField
      bare={nth > 0}
      label={`${axis === "x" ? "East" : "South"}${nth > 0 ? ` ${nth + 1}` : ""}`}
      measure={measure}
      value={shape.points[nth]?.[axis]}
      onChange={(to) =>
        change(
          movedTo(
            shape,
            shape.points.map((it, other) => (other === nth ? { ...it, [axis]: to } : it)),
          ),
        )
      }
    />
  );
  return (
    <section class="stack" aria-label="The chosen shape">
      <h2>{shape.label}</h2>
      {[...new Set([...(Object.hasOwn(OFFERED, list) ? (OFFERED[list] ?? []) : []), ...own])].map(
        field,
      )}
      {shape.points.slice(0, 12).map((_, nth) => (
        <div key={nth} class="pair">
          {coordinate(nth, "x")}
          {coordinate(nth, "y")}
        </div>
      ))}
      <button type="button" class="danger" onClick={onRemove}>
        Remove
      </button>
    </section>
  );
}
