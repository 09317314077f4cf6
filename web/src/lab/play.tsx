/** The best answers to the questions that a roll asks, as tables for a player. */
import { useState } from "preact/hooks";
import type { PlayTable } from "../protocol.ts";
import { Heads } from "../ui/heads.tsx";
import { capital, counted, spaced } from "../ui/words.ts";
import { Badge } from "./series.tsx";
import type { Trial } from "./trial.ts";

/** How many more rows are shown at a time. */
const PAGE = 100;

function Cases({ table: { columns, rows } }: { table: PlayTable }) {
  const [shown, setShown] = useState(PAGE);
  if (columns.length === 0) return <p>Always: {spaced(rows[0]?.[0] ?? "")}.</p>;
  return (
    <div class="lab-figures">
      <table>
        <Heads of={[...columns.map((name) => capital(spaced(name))), "Answer"]} />
        <tbody>
          {rows.slice(0, shown).map((row) => (
            <tr key={row.join("|")}>
              {row.map((cell, at) => (
                <td key={columns[at] ?? ""}>{spaced(cell)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show more of the {counted(rows.length, "case")}
        </button>
      )}
    </div>
  );
}

export function BestPlay({ trials }: { trials: Trial[] }) {
  return trials.flatMap((trial) =>
    (trial.solved.value?.solution.play ?? []).map((table, at) => (
      <details key={`${trial.slot} ${at}`} class="lab-play" open={table.rows.length <= 12}>
        <summary>
          <Badge trial={trial} /> Best play for {spaced(table.player)}: {table.words}
        </summary>
        <Cases table={table} />
      </details>
    )),
  );
}
