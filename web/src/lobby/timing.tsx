import { fieldsOf } from "../loose.ts";
import type { Timing } from "../protocol.ts";
import { Select } from "../ui/select.tsx";
import { counted } from "../ui/words.ts";

const USUAL_TIMING: Timing = { pace_ms: 700, clock_seconds: null };

const CLOCKS = [15, 30, 60, 120, 300, 600, 3600, 86_400];
const PACES = [
  [1500, "Slow"],
  [USUAL_TIMING.pace_ms, "Steady"],
  [250, "Brisk"],
  [0, "No pauses"],
] as const;

export function readTiming(value: unknown): Timing {
  const { pace_ms, clock_seconds } = fieldsOf(value);
  return {
    pace_ms: PACES.find(([pace]) => pace === pace_ms)?.[0] ?? USUAL_TIMING.pace_ms,
    clock_seconds: CLOCKS.find((seconds) => seconds === clock_seconds) ?? null,
  };
}

function duration(seconds: number): string {
  if (seconds < 60) return counted(seconds, "second");
  return seconds < 3600 ? counted(seconds / 60, "minute") : counted(seconds / 3600, "hour");
}

export function TimingForm(props: { timing: Timing; onChange: (timing: Timing) => void }) {
  const { timing, onChange } = props;
  return (
    <section class="side" aria-label="Time">
      <h3 class="eyebrow">Time</h3>
      <ul>
        <li class="seat row">
          <label for="clock">Clock for each order</label>
          <Select
            id="clock"
            options={[[0, "No clock"], ...CLOCKS.map((it) => [it, duration(it)] as const)]}
            value={timing.clock_seconds ?? 0}
            onChange={(seconds) => onChange({ ...timing, clock_seconds: seconds || null })}
          />
        </li>
        <li class="seat row">
          <label for="pace">Pace of the bots</label>
          <Select
            id="pace"
            options={PACES}
            value={timing.pace_ms}
            onChange={(pace_ms) => onChange({ ...timing, pace_ms })}
          />
        </li>
      </ul>
      {timing.clock_seconds !== null && (
        <p class="muted">When the time runs out, a seat's standing orders are carried out.</p>
      )}
    </section>
  );
}
