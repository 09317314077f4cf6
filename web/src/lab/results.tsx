import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { Heads } from "../ui/heads.tsx";
import { Segments } from "../ui/segments.tsx";
import { capital, counted, spaced } from "../ui/words.ts";
import type { Bench } from "./bench.ts";
import { Chart } from "./chart.tsx";
import { axisOf, type Curve, chanceAt, fraction, percent, type Value } from "./odds.ts";
import { BestPlay } from "./play.tsx";
import { Badge, outcomeWords, type Series, seriesOf } from "./series.tsx";
import { VIEWS, type View } from "./spec.ts";

/** How many more rows of the table are shown at a time. */
const PAGE = 200;

const figure = (value: number) =>
  value.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });

function Averages({ odds, curve }: Series) {
  const { mean, sd } = odds;
  if (typeof curve.values[0] !== "number") return null;
  if (typeof mean !== "number" || typeof sd !== "number") return null;
  return (
    <span class="lab-averages">
      average <strong>{figure(mean)}</strong>{" "}
      <span class="muted" title="The standard deviation">
        ± {figure(sd)}
      </span>
    </span>
  );
}

function Key({ series }: { series: Series[] }) {
  return (
    <ul class="lab-key" aria-label="Rolls in the chart">
      {series.map((one) => {
        const { trial, title, changes, field } = one;
        const stuck = trial.state.value === "stuck";
        return (
          <li key={trial} class="wrap">
            <Badge trial={trial} />
            <span>
              <strong>{title}</strong>
              {field && ` → ${spaced(field)}`} {changes && <span class="muted">({changes})</span>}
              {stuck && <em class="danger"> as it last worked</em>}
            </span>
            <Averages {...one} />
          </li>
        );
      })}
    </ul>
  );
}

/** Each roll's average and asked-for chance, for a phone, where the key and the form are far off. */
function Gist({ series }: { series: Series[] }) {
  return (
    <ul class="lab-gist" aria-hidden="true">
      {series.map((one) => {
        const { spec, solution } = one.trial.solved.value ?? {};
        return (
          <li key={one.trial}>
            <Badge trial={one.trial} /> <Averages {...one} />
            {typeof solution?.chance === "number" && (
              <span>
                {spec?.condition}: <strong>{percent(solution.chance)}</strong>
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Cell({ curve, value }: { curve: Curve; value: Value }) {
  const chance = chanceAt(curve, value);
  if (!chance) return <td class="muted">–</td>;
  return (
    <td class={chance.p === 0 ? "muted" : ""}>
      {percent(chance.p)}
      {chance.weight !== null && (
        <span class="lab-fraction small-print">{fraction(chance.weight, curve.denominator)}</span>
      )}
    </td>
  );
}

function Figures({ series, values, view }: { series: Series[]; values: Value[]; view: View }) {
  const [rows, setRows] = useState(PAGE);
  const [field, ...otherFields] = new Set(series.map((one) => one.field));
  const badges = series.map(({ trial }) => <Badge key={trial} trial={trial} />);
  const heads = series.length > 1 ? badges : ["Chance"];
  return (
    <div class="lab-figures">
      <table>
        <Heads of={[field && !otherFields.length ? capital(spaced(field)) : "Result", ...heads]} />
        <tbody>
          {values.slice(0, rows).map((value) => (
            <tr key={value}>
              <th scope="row">{outcomeWords(value, view)}</th>
              {series.map(({ trial, curve }) => (
                <Cell key={trial} curve={curve} value={value} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {values.length > rows && (
        <button type="button" onClick={() => setRows(rows + PAGE)}>
          Show more of the {counted(values.length, "result")}
        </button>
      )}
    </div>
  );
}

/** Says what has been left out, since nothing may be dropped silently. */
function Footnotes({ series, trimmed }: { series: Series[]; trimmed: boolean }) {
  const cut = Math.max(...series.map(({ odds }) => odds.cut));
  if (!trimmed && cut === 0) return null;
  return (
    <p class="small-print">
      {trimmed && "Results at the far ends, together under 0.01% likely, are not shown. "}
      {cut > 0 &&
        `This can go on without end, so solving stopped with a chance of ${cut.toExponential(1)} left over.`}
    </p>
  );
}

/** The chart and the table of all the rolls. */
export function Results({ bench }: { bench: Bench }) {
  const { series, values, trimmed } = useComputed(() => {
    const series = bench.trials.value.flatMap((trial) => seriesOf(trial, bench.view.value) ?? []);
    const curves = series.map(({ curve }) => curve);
    const odds = series.map(({ odds }) => odds);
    return { series, ...axisOf(odds, curves) };
  }).value;
  const view = bench.view.value;
  const solving = bench.trials.value.some((trial) => trial.state.value === "solving");
  return (
    <section class="lab-results column card" aria-label="Odds" aria-busy={solving}>
      <div class="lab-plot">
        <header class="row wrap">
          <Segments
            label="View"
            options={VIEWS}
            value={view}
            onChange={(chosen) => {
              bench.view.value = chosen;
            }}
          />
          <span class="lab-solving muted">Solving…</span>
          <label class="row">
            <input
              type="checkbox"
              checked={bench.fractions.value}
              onChange={(event) => {
                bench.fractions.value = event.currentTarget.checked;
              }}
            />
            Fractions
          </label>
        </header>
        {values.length > 0 ? (
          <Chart series={series} values={values} view={view} />
        ) : (
          <p class="lab-blank muted">The odds will appear here.</p>
        )}
        <Gist series={series} />
      </div>
      {values.length > 0 && (
        <>
          <Key series={series} />
          <Figures series={series} values={values} view={view} />
          <Footnotes series={series} trimmed={trimmed} />
          <BestPlay trials={series.map(({ trial }) => trial)} />
        </>
      )}
    </section>
  );
}
