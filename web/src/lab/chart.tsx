import { useMemo, useRef, useState } from "preact/hooks";
import { useWidth } from "../ui/width.ts";
import { chanceAt, percent, roughPercent, type Value } from "./odds.ts";
import { Badge, colourOf, outcomeWords, type Series, valueWords } from "./series.tsx";
import type { View } from "./spec.ts";

const MARGIN = { top: 20, right: 10, bottom: 26, left: 46 };
/** The narrowest that a bar may be before lines are drawn instead, in pixels. */
const THINNEST_BAR = 5;
const LETTER_WIDTH = 7.5;
const DASHES = ["", "7 3", "2 3", "10 3 2 3", "4 4", "12 4"];

/** Where things go, in pixels. */
type Frame = {
  width: number;
  height: number;
  /** The room for each value, if there are bars; 0 if there are lines. */
  band: number;
  /** The middle of each value. */
  xs: number[];
  y: (p: number) => number;
  /** The chances at which a line is ruled. */
  rules: number[];
};

/** The least of 1, 2, 5, 10, 20 and so on, or of their fractions, that is no less than `rough`. */
function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((times) => power * times >= rough * (1 - 1e-9)) ?? 10);
}

function frameOf(width: number, values: Value[], heights: number[][]): Frame {
  const height = Math.round(Math.min(Math.max(width * 0.55 - 40, 120), 340));
  const across = width - MARGIN.left - MARGIN.right;
  const tallest = heights.flat().reduce((most, p) => Math.max(most, p), 1e-9);
  const step = roundStep(tallest / 5);
  const steps = Math.ceil(tallest / step - 1e-9);

  const band = across / values.length;
  const [first, last] = [values[0], values.at(-1)];
  const crowded = band * 0.8 < THINNEST_BAR * heights.length && values.length > 1;
  const lines = crowded && typeof first === "number" && typeof last === "number";
  const along = (value: Value, at: number) =>
    lines ? (across * (Number(value) - first)) / (last - first) : band * (at + 0.5);
  return {
    width,
    height,
    band: lines ? 0 : band,
    xs: values.map((value, at) => MARGIN.left + along(value, at)),
    y: (p) => height - MARGIN.bottom - (p / (step * steps)) * (height - MARGIN.top - MARGIN.bottom),
    rules: Array.from({ length: steps + 1 }, (_, count) => count * step),
  };
}

/** As many labels as fit along the bottom: round numbers under lines, or every so many bars. */
function ticksOf({ xs, band, width }: Frame, values: Value[]): Array<[number, string]> {
  const longest = values.reduce<number>((most, v) => Math.max(most, valueWords(v).length), 1);
  const room = longest * LETTER_WIDTH + 8;
  if (band === 0) {
    const [low, high] = [Number(values[0]), Number(values.at(-1))];
    const scale = (width - MARGIN.left - MARGIN.right) / (high - low);
    const step = Math.max(1, roundStep((room + 24) / scale));
    const first = Math.ceil(low / step) * step;
    const count = Math.floor((high - first) / step) + 1;
    const ticks = Array.from({ length: count }, (_, at) => first + at * step);
    return ticks.map((tick) => [MARGIN.left + (tick - low) * scale, valueWords(tick)]);
  }
  const named = typeof values.at(-1) === "string";
  const every = named ? 1 : Math.max(1, roundStep(room / band));
  const fits = named ? Math.max(2, Math.floor(band / LETTER_WIDTH)) : longest;
  const cut = (words: string) => (words.length > fits ? `${words.slice(0, fits - 1)}…` : words);
  const all = values.map((value, at): [number, string] => [xs[at] ?? 0, cut(valueWords(value))]);
  const offset = Math.max(
    0,
    values.slice(0, every).findIndex((value) => Number(value) % every === 0),
  );
  return all.filter((_, at) => at % every === offset);
}

function Axes({ frame, values }: { frame: Frame; values: Value[] }) {
  return (
    <g class="chart-axes">
      {frame.rules.map((p) => (
        <g key={p} transform={`translate(0 ${Math.round(frame.y(p)) + 0.5})`}>
          <line x1={MARGIN.left} x2={frame.width - MARGIN.right} class={p === 0 ? "base" : ""} />
          <text x={MARGIN.left - 7} dy="0.32em" text-anchor="end">
            {Number((p * 100).toPrecision(3))}%
          </text>
        </g>
      ))}
      {ticksOf(frame, values).map(([x, words]) => (
        <text key={x} x={x} y={frame.height - 8} text-anchor="middle">
          {words}
        </text>
      ))}
    </g>
  );
}

type MarksProps = { frame: Frame; heights: number[]; index: number; of: number };

function Bars({ frame, heights, index, of }: MarksProps) {
  const width = Math.min((frame.band * 0.8) / of, 72);
  const gap = width > 8 ? 1 : 0;
  return heights.map((p, at) => {
    if (p === 0) return null;
    const x = (frame.xs[at] ?? 0) + (index - of / 2) * width;
    const y = Math.min(frame.y(p), frame.y(0) - 1);
    return (
      <g key={x}>
        <rect x={x} y={y} width={width - gap} height={frame.y(0) - y} rx={gap * 1.5} />
        {width >= 28 && (
          <text x={x + width / 2} y={y - 5} text-anchor="middle">
            {roughPercent(p, width >= 44 ? 1 : 0)}
          </text>
        )}
      </g>
    );
  });
}

function Line({ frame, heights, index }: MarksProps) {
  // Of the outcomes that share a pixel, the tallest stands for all.
  const columns = new Map<number, [number, number]>();
  heights.forEach((p, at) => {
    const x = frame.xs[at] ?? 0;
    if (p >= (columns.get(Math.round(x))?.[1] ?? 0)) columns.set(Math.round(x), [x, p]);
  });
  const points = [...columns.values()].map(([x, p]) => `${x},${frame.y(p)}`).join(" ");
  const base = frame.y(0);
  return (
    <>
      <polygon points={`${frame.xs[0]},${base} ${points} ${frame.xs.at(-1)},${base}`} />
      <polyline points={points} stroke-dasharray={DASHES[index]} />
    </>
  );
}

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

function nearest(xs: number[], x: number): number {
  const miss = (at: number) => Math.abs((xs[at] ?? 0) - x);
  return xs.reduce((best, _, at) => (miss(at) < miss(best) ? at : best), 0);
}

function Plot({ series, values, view, width }: Props & { width: number }) {
  const [pointed, setPointed] = useState(-1);
  const [frame, picture] = useMemo(() => {
    const heights = series.map(({ curve }) => values.map((v) => chanceAt(curve, v)?.p ?? 0));
    const frame = frameOf(width, values, heights);
    const Marks = frame.band > 0 ? Bars : Line;
    const marks = series.map(({ trial }, index) => (
      <g key={trial} class={`chart-series ${trial.state.value}`} style={{ color: colourOf(trial) }}>
        <Marks frame={frame} heights={heights[index] ?? []} index={index} of={series.length} />
      </g>
    ));
    return [frame, [<Axes key="axes" frame={frame} values={values} />, ...marks]] as const;
  }, [series, values, width, series.map(({ trial }) => trial.state.value).join()]);

  const point = (event: PointerEvent & { currentTarget: Element }) =>
    setPointed(nearest(frame.xs, event.clientX - event.currentTarget.getBoundingClientRect().x));
  const [value, x = 0] = [values[pointed], frame.xs[pointed]];
  const band = Math.max(frame.band, 2);
  return (
    <div class="chart-plot">
      <svg
        width={width}
        height={frame.height}
        role="img"
        aria-label="Chart of the odds. The table below has the same figures."
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={() => setPointed(-1)}
      >
        {value !== undefined && (
          <rect class="chart-cursor" x={x - band / 2} width={band} height={frame.y(0)} />
        )}
        {picture}
      </svg>
      {value !== undefined && <Readout {...{ series, view, value, x, width }} />}
    </div>
  );
}

/** Bars while they have room, and lines when they have not. Numbers and names are kept apart. */
export function Chart({ series, values, view }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const width = useWidth(box);
  const plots = useMemo(() => {
    const ofKind = (kind: string) => ({
      series: series.filter(({ curve }) => typeof curve.values[0] === kind),
      values: values.filter((value) => typeof value === kind),
    });
    return ["number", "string"].map(ofKind).filter((plot) => plot.values.length > 0);
  }, [series, values]);
  return (
    <div class="chart" ref={box}>
      {width > MARGIN.left + MARGIN.right &&
        plots.map((plot) => (
          <Plot key={typeof plot.values[0]} {...plot} view={view} width={width} />
        ))}
    </div>
  );
}
