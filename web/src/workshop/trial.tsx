/** A small table on which two units are dragged about, with what each may then do. */
import { useState } from "preact/hooks";
import type { PairTrial, Point } from "../protocol.ts";
import { EDGE } from "../table/draw/terrain.ts";
import { distance, INCH, onTable } from "../table/geometry.ts";
import { perInch } from "../table/words.ts";
import { useAnswer } from "../ui/answer.ts";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Select } from "../ui/select.tsx";
import { workshop } from "./api.ts";
import { measureOf, shown } from "./outline.ts";
import { Handle, Painting } from "./painting.tsx";
import type { Work } from "./work.ts";

type Pair = PairTrial["pair"];

export function TrialTable({ work }: { work: Work }) {
  const [wanted, setWanted] = useState<Pair | null>(null);
  const inspection = work.inspection.value;
  const query = inspection && !inspection.problem ? { files: inspection.of, pair: wanted } : null;
  const trial = useAnswer(
    query,
    (signal) =>
      workshop.trial(work.name, query ?? { files: work.files.peek(), pair: null }, signal),
    60,
  );
  const info = work.detail.value?.info;
  if (!trial.value || !info)
    return (
      <aside>
        <ProblemNote problem={trial.problem} />
      </aside>
    );
  const { scene, actions } = trial.value;
  const pair = wanted ?? trial.value.pair;
  const [{ size }, measure] = [info.backdrop, measureOf(work.outline.value)];
  const [[, from], [, to]] = pair;
  const set = (nth: number, id: number, at: Point) =>
    setWanted(nth === 0 ? [[id, at], pair[1]] : [pair[0], [id, at]]);
  const nameOf = ({ seat, name }: { seat: number; name: string }) =>
    `${info.about.seats[seat]?.name ?? ""} ${name}`;
  const pieces = scene.pieces.filter((it) => !it.is_neutral);
  return (
    <aside class="stack trial" aria-label="Try two units" aria-busy={trial.busy}>
      <div class="layers" style={{ aspectRatio: `${size.x + 2 * EDGE} / ${size.y + 2 * EDGE}` }}>
        <Painting info={info} scene={scene} />
        <svg
          viewBox={`${-EDGE} ${-EDGE} ${size.x + 2 * EDGE} ${size.y + 2 * EDGE}`}
          aria-label="Drag the two ringed units"
        >
          <line class="tape" x1={from.x} y1={from.y} x2={to.x} y2={to.y} />
          {pair.map(([id, at], nth) => (
            <Handle
              key={nth}
              label={nth ? "Second unit" : "First unit"}
              at={at}
              radius={size.x / 22}
              step={INCH}
              onMove={(point) => set(nth, id, onTable(point, size))}
            />
          ))}
        </svg>
      </div>
      <p class="muted">
        Drag the ringed units. Their middles are{" "}
        {shown(Number(((distance(from, to) / INCH) * perInch(measure)).toFixed(1)), measure)} apart.
      </p>
      <ProblemNote problem={trial.problem} />
      {pair.map(([id, at], nth) => (
        <section key={nth} class="stack">
          <Select
            aria-label={nth ? "Second unit" : "First unit"}
            value={id}
            onChange={(other) => set(nth, other, at)}
            options={pieces
              .filter((it) => it.id !== pair[1 - nth]?.[0])
              .map((it) => [it.id, nameOf(it)])}
          />
          <dl>
            {actions
              .filter((it) => it.piece === id)
              .map(({ text, allowed, remarks }) => (
                <div key={text} class={allowed ? undefined : "muted"}>
                  <dt>{text}</dt>
                  <dd>{remarks.join(" ") || "It may."}</dd>
                </div>
              ))}
          </dl>
        </section>
      ))}
    </aside>
  );
}
