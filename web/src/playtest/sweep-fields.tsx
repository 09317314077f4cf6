import { useId } from "preact/hooks";
import type { ScenarioInfo } from "../protocol.ts";
import { Select } from "../ui/select.tsx";
import { capital, spaced } from "../ui/words.ts";
import { measureOptions } from "./measure-field.tsx";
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
  const none = ["", at === 0 ? "Choose one…" : "None"] as const;
  const names = dials.map(({ name }) => [name, capital(spaced(name))] as const);
  return (
    <div class="playtest-field">
      <label for={id}>{at === 0 ? "Setting" : "Second setting"}</label>
      <Select id={id} options={[none, ...names]} value={axis?.name ?? ""} onChange={choose} />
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
      <Select
        id={id}
        options={[["", "None"], ...measureOptions(info.about)]}
        value={target.name}
        onChange={(name) => change({ target: { name, value: "" } })}
      />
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
