import { useId } from "preact/hooks";
import type { ScenarioInfo } from "../protocol.ts";
import { capital, spaced } from "../ui/words.ts";
import { MeasureOptions } from "./measure-field.tsx";
import { isShare, likelyValues, measureOf, type Plan } from "./plan.ts";

type Props = { info: ScenarioInfo; plan: Plan; change: (changes: Partial<Plan>) => void };

function Axis({ info, plan: { over }, change, at }: Props & { at: number }) {
  const id = useId();
  const [axis, other] = [over[at], over[1 - at]];
  const dials = info.rules.settings.filter(({ name }) => name !== other?.name);
  const put = (name: string, value: string | undefined) => {
    const axes = value === undefined ? [] : [{ name, value }];
    change({ over: [...over.slice(0, at), ...axes, ...over.slice(at + 1)] });
  };
  const choose = (name: string) => {
    const dial = dials.find((dial) => dial.name === name);
    put(name, dial && likelyValues(dial));
  };
  return (
    <div class="playtest-field">
      <label for={id}>{at === 0 ? "Setting" : "Second setting"}</label>
      <select
        id={id}
        value={axis?.name ?? ""}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <option value="">{at === 0 ? "Choose one…" : "None"}</option>
        {dials.map(({ name }) => (
          <option key={name} value={name}>
            {capital(spaced(name))}
          </option>
        ))}
      </select>
      {axis && (
        <input
          class="wide"
          aria-label={`Values of ${spaced(axis.name)}`}
          autocomplete="off"
          autocapitalize="off"
          value={axis.value}
          onInput={(event) => put(axis.name, event.currentTarget.value)}
        />
      )}
      {axis && at === 0 && (
        <p>
          The values to try: a list, or a range and a step such as <code>4..12:2</code>.
        </p>
      )}
    </div>
  );
}

function Target({ info, plan: { target }, change }: Props) {
  const id = useId();
  const term = measureOf(info.about, target.name);
  const wanted = isShare(info, target.name) ? "Wanted share, in %" : "Wanted average";
  return (
    <div class="playtest-field">
      <label for={id}>Target</label>
      <select
        id={id}
        value={target.name}
        onChange={(event) => change({ target: { name: event.currentTarget.value, value: "" } })}
      >
        <option value="">None</option>
        <MeasureOptions about={info.about} />
      </select>
      <p>
        {term ? `${capital(term.text)}.` : "Finds the value that comes nearest to what you want."}
      </p>
      {term && (
        <>
          <label for={`${id}-value`}>{wanted}</label>
          <input
            id={`${id}-value`}
            autocomplete="off"
            value={target.value}
            onInput={(event) => change({ target: { ...target, value: event.currentTarget.value } })}
          />
        </>
      )}
    </div>
  );
}

/** The one or two settings of a sweep, and what it is looking for. */
export function SweepFields(props: Props) {
  return (
    <>
      <Axis {...props} at={0} />
      {props.plan.over.length > 0 && <Axis {...props} at={1} />}
      <Target {...props} />
    </>
  );
}
