import { signal } from "@preact/signals";
import { api, saveFile } from "../api.ts";
import type { Paper, ScenarioDetail, ScenarioQuery } from "../protocol.ts";
import { ProblemNote } from "../ui/problem-note.tsx";
import { Select } from "../ui/select.tsx";
import { useTask } from "../ui/task.ts";

/** What is printed fits either size, so a wrong guess does no harm. */
const paper = signal<Paper>(/-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4");

const setPaper = (chosen: Paper) => {
  paper.value = chosen;
};

const PAPERS = Object.entries({ a4: "A4", letter: "Letter" }) as [Paper, string][];

type Props = { detail: ScenarioDetail; query: ScenarioQuery; disabled: boolean };

/** Buttons that save a scenario's rules sheet and its ruler, under the settings in `query`. */
export function Printing({ detail, query, disabled }: Props) {
  const printing = useTask();
  const { name } = detail.info;
  const print = (ruler: boolean) =>
    printing.run(async () => {
      const file = await api.sheet(name, { ...query, ruler, paper: paper.value });
      saveFile(`${name}-${ruler ? "ruler" : "rules"}.pdf`, file);
    });
  return (
    <div class="printing" aria-busy={printing.busy}>
      <fieldset class="wrap" disabled={disabled}>
        <legend class="eyebrow">Print for a real table</legend>
        <button type="button" onClick={() => print(false)}>
          Rules sheet
        </button>
        {detail.ruler && (
          <button type="button" onClick={() => print(true)}>
            Ruler
          </button>
        )}
        <Select aria-label="Paper" options={PAPERS} value={paper.value} onChange={setPaper} />
      </fieldset>
      <ProblemNote problem={printing.problem} />
    </div>
  );
}
