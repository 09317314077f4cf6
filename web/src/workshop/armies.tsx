/** Each side's units, with their points added up. */
import { listOf, textOf } from "../loose.ts";
import { FileButton } from "../ui/file-button.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Select } from "../ui/select.tsx";
import { useTask } from "../ui/task.ts";
import { capital, counted, spaced } from "../ui/words.ts";
import { checkSize, workshop } from "./api.ts";
import { TextField, typedValue } from "./fields.tsx";
import {
  added,
  lengthOf,
  measureOf,
  type Path,
  shown,
  sidesOf,
  type Tree,
  treeOf,
} from "./outline.ts";
import { troopsOf } from "./troops.ts";
import type { Work } from "./work.ts";

const SHEET_MB = 4;

function Army({ work, name, path, side }: { work: Work; name: string; path: Path; side: Tree }) {
  const [tree, troops, task] = [work.outline.value, troopsOf(work), useTask()];
  const [list, units, measure] = [
    [...path, "units"],
    listOf(side.units).map(treeOf),
    measureOf(tree),
  ];
  const set = (rest: Path, value: unknown) =>
    void work.change([{ path: [...list, ...rest], value }]);
  const settings = work.detail.value?.info.rules.settings ?? [];
  const numberOf = (value: unknown) =>
    Number(settings.find((it) => it.name === value)?.value ?? value) || 0;
  const typeOf = (unit: Tree) =>
    textOf(unit.type ?? unit.kind) || (troops.find((it) => it.isKind)?.key ?? "");
  const rows = units.map((unit) => {
    const each = numberOf(unit.cost ?? troops.find((it) => it.key === typeOf(unit))?.cost);
    return { unit, each, count: numberOf(unit.count ?? 1) };
  });
  const sum = (of: (row: (typeof rows)[number]) => number) =>
    rows.reduce((all, row) => all + of(row), 0);
  const read = async (sheet: File) => {
    checkSize(sheet, SHEET_MB);
    await work.flush();
    const value = await workshop.army(work.name, sheet);
    work.change([
      { path: [...path, "army"], value: null },
      { path: list, value },
    ]);
  };
  const retype = (nth: number, type: string) =>
    work.change([
      { path: [...list, nth, "kind"], value: null },
      { path: [...list, nth, "type"], value: type },
    ]);
  const placeOf = ({ at }: Tree) =>
    listOf(at)
      .map((it) => shown(lengthOf(it, measure) ?? 0, measure))
      .join(", ");
  return (
    <section class="card stack army" aria-label={`${name}'s army`}>
      <header class="row wrap">
        <h2>{name}</h2>
        {!side.army && (
          <strong>
            {counted(
              sum((it) => it.count),
              "unit",
            )}
            ,{" "}
            {counted(
              sum((it) => it.count * it.each),
              "point",
            )}
          </strong>
        )}
      </header>
      {side.army ? (
        <p>
          Its units are read from <code>{textOf(side.army)}</code>, in the scenario's folder. Read a
          sheet here to edit them.
        </p>
      ) : (
        <table>
          <thead>
            <tr>
              {["Troops", "Name", "Count", "Each", "Points", "Begins", ""].map((it) => (
                <th key={it}>{it}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ unit, each, count }, nth) => {
              const options = new Map([
                [typeOf(unit), capital(spaced(typeOf(unit)))],
                ...troops.map((it) => [it.key, it.name] as const),
              ]);
              return (
                <tr key={nth}>
                  <td>
                    <Select
                      aria-label="Troops"
                      options={[...options]}
                      value={typeOf(unit)}
                      onChange={(type) => retype(nth, type)}
                    />
                  </td>
                  <td>
                    <TextField
                      bare
                      label="Name"
                      hint="Name"
                      value={unit.name}
                      onChange={(text) => set([nth, "name"], text || null)}
                    />
                  </td>
                  <td>
                    <TextField
                      bare
                      label="Count"
                      value={unit.count ?? 1}
                      onChange={(text) => set([nth, "count"], typedValue(text))}
                    />
                  </td>
                  <td>
                    <TextField
                      bare
                      label="Points each"
                      value={unit.cost ?? each}
                      onChange={(text) => set([nth, "cost"], typedValue(text))}
                    />
                  </td>
                  <td>{each * count}</td>
                  <td class="muted">{placeOf(unit) || "off the table"}</td>
                  <td>
                    <button
                      type="button"
                      class="quiet"
                      aria-label="Remove"
                      onClick={() => set([nth], null)}
                    >
                      ×
                    </button>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      <div class="row wrap">
        {!side.army && (
          <button
            type="button"
            onClick={() =>
              work.change(
                added(tree, list, { type: typeOf(units.at(-1) ?? { type: troops[0]?.key }) }),
              )
            }
          >
            Add a unit
          </button>
        )}
        <FileButton onFile={(sheet) => task.run(() => read(sheet))}>Read a spreadsheet…</FileButton>
      </div>
      <ProblemNote problem={task.problem}>
        {task.problem?.report.includes("-->") && (
          <pre>{task.problem.report.replace(/^.*\n/, "")}</pre>
        )}
      </ProblemNote>
    </section>
  );
}

export function Armies({ work }: { work: Work }) {
  return (
    <>
      <div class="armies">
        {sidesOf(work.outline.value).map(({ key, path, side }) => (
          <Army
            key={key}
            work={work}
            name={textOf(side.name) || capital(spaced(key))}
            path={path}
            side={side}
          />
        ))}
      </div>
      <p class="row wrap muted">
        <button
          type="button"
          disabled={work.past.value.length === 0}
          onClick={() => work.retrace("undo")}
        >
          Undo
        </button>
        <span>
          A spreadsheet is CSV, Excel or OpenDocument, and takes the place of the side's units. Its
          first row names the columns: <code>type</code>, <code>count</code>, <code>name</code>,{" "}
          <code>x</code>, <code>y</code>, or any of the rules' fields.
        </span>
      </p>
    </>
  );
}
