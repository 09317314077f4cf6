/** The server draws the chart. This colours each roll, and reads out what is pointed at. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { api } from "../api.ts";
import { useAnswer } from "../ui/answer.ts";
import { useWidth } from "../ui/width.ts";
import { chanceAt, percent, type Value } from "./odds.ts";
import { Badge, colourOf, outcomeWords, type Series, valueWords } from "./series.tsx";
import type { View } from "./spec.ts";

type Props = { series: Series[]; values: Value[]; view: View };

type ReadoutProps = { series: Series[]; view: View; value: Value; x: number; width: number };

function Readout({ series, view, value, x, width }: ReadoutProps) {
  const side = x < width / 2 ? { left: `${x + 18}px` } : { right: `${width - x + 18}px` };
  return (
    <div class="chart-readout card" style={side}>
      <strong>{outcomeWords(value, view)}</strong>
      {series.map(({ trial, curve }) => {
        const chance = chanceAt(curve, value);
        return (
          <span key={trial}>
            <Badge trial={trial} /> {chance ? percent(chance.p) : "–"}
          </span>
        );
      })}
    </div>
  );
}

/** The outcomes to draw, and each roll's chances. Of those in one pixel, the tallest stands for all. */
function thinned(series: Series[], values: Value[], width: number) {
  const every = typeof values[0] === "number" ? Math.ceil(values.length / width) : 1;
  const runs = values.flatMap((_, at) => (at % every === 0 ? [values.slice(at, at + every)] : []));
  const chances = series.map(({ curve }) =>
    runs.map((run) => Math.max(...run.map((value) => chanceAt(curve, value)?.p ?? 0))),
  );
  const shown = runs.flatMap((run) => run.slice(0, 1));
  return { shown, query: { width, labels: shown.map(valueWords), chances } };
}

function Plot({ series, values, view, width }: Props & { width: number }) {
  const [pointed, setPointed] = useState(-1);
  const picture = useRef<HTMLDivElement>(null);
  const { shown, query } = useMemo(() => thinned(series, values, width), [series, values, width]);
  const drawn = useAnswer(query, (signal) => api.chart(query, signal));
  const { svg = "", middles = [], slot = 0 } = drawn.value ?? {};
  const states = series.map(({ trial }) => (drawn.problem ? "stuck" : trial.state.value));
  useLayoutEffect(() => {
    picture.current?.querySelectorAll<SVGElement>(".chart-series").forEach((marks, at) => {
      marks.setAttribute("class", `chart-series ${drawn.busy ? "solving" : states[at]}`);
      if (series[at] && !drawn.busy) marks.style.color = colourOf(series[at].trial) ?? "";
    });
  });

  const point = (event: PointerEvent & { currentTarget: Element }) => {
    const x = event.clientX - event.currentTarget.getBoundingClientRect().x;
    const misses = middles.map((middle) => Math.abs(middle - x));
    setPointed(misses.indexOf(Math.min(...misses)));
  };
  const [value, x = 0] = [shown[pointed], middles[pointed]];
  return (
    <div class="chart-plot">
      <div
        ref={picture}
        role="img"
        aria-label="Chart of the odds. The table below has the same figures."
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={() => setPointed(-1)}
        dangerouslySetInnerHTML={{ __html: svg }}
      />
      {value !== undefined && (
        <>
          <div class="chart-cursor" style={{ left: `${x - slot / 2}px`, width: `${slot}px` }} />
          <Readout {...{ series, view, value, x, width }} />
        </>
      )}
    </div>
  );
}

/** Numbers and names are kept apart. */
export function Chart({ series, values, view }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const width = useWidth(box);
  const ofKind = (kind: string) => ({
    series: series.filter(({ curve }) => typeof curve.values[0] === kind),
    values: values.filter((value) => typeof value === kind),
  });
  const plots = useMemo(() => ["number", "string"].map(ofKind), [series, values]);
  const shown = plots.filter((plot) => width > 0 && plot.values.length > 0);
  return (
    <div class="chart" ref={box}>
      {shown.map((plot) => (
        <Plot key={typeof plot.values[0]} {...plot} view={view} width={width} />
      ))}
    </div>
  );
}
