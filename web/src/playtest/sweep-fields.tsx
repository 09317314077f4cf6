import { useId } from "preact/hooks";
import type { ScenarioInfo, Setting } from "../protocol.ts";
import { Select } from "../ui/select.tsx";
import { capital, spaced } from "../ui/words.ts";
import { measureOptions } from "./measure-field.tsx";
import { isShare, likelyValues, measureOf, mostOf, type Plan } from "./plan.ts";

type Props = { info: ScenarioInfo; plan: Plan; change: (changes: Partial<Plan>) => void };

const LATER = ["Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];

/** Such as "Setting", and then "Second setting". */
const nth = (at: number, noun: string) => (at === 0 ? capital(noun) : `${LATER[at - 1]} ${noun}`);

/** The list with another item at one place, or with none. */
function replaced(list: Setting[], at: number, name: string, value: string | undefined) {
  const items = value === undefined ? [] : [{ name, value }];
  return [...list.slice(0, at), ...items, ...list.slice(at + 1)];
}

function Axis({ info, plan: { over }, change, at }: Props & { at: number }) {
  const [id, axis] = [useId(), over[at]];
  const isFree = (name: string) => name === axis?.name || over.every((it) => it.name !== name);
  const dials = info.rules.settings.filter(({ name }) => isFree(name));
  const put = (name: string, value?: string) => change({ over: replaced(over, at, name, value) });
  const choose = (name: string) => {
    const dial = dials.find((dial) => dial.name === name);
    put(name, dial && likelyValues(dial));
  };
  const none = ["", at === 0 ? "Choose one…" : "None"] as const;
  const names = dials.map(({ name, label }) => [name, capital(label ?? spaced(name))] as const);
  return (
    <div class="playtest-field">
      <label for={id}>{nth(at, "setting")}</label>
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

function Target({ info, plan: { targets }, change, at }: Props & { at: number }) {
  const [id, { name, value }] = [useId(), targets[at] ?? { name: "", value: "" }];
  const put = (name: string, value: string) =>
    change({ targets: replaced(targets, at, name, name ? value : undefined) });
  const term = measureOf(info.about, name);
  return (
    <div class="playtest-field">
      <label for={id}>{nth(at, "target")}</label>
      <Select
        id={id}
        options={[["", "None"], ...measureOptions(info.about)]}
        value={name}
        onChange={(name) => put(name, "")}
      />
      {!term && at === 0 && <p>Finds the value that comes nearest to what you want.</p>}
      {term && (
        <>
          <p>{capital(term.text)}.</p>
          <label for={`${id}-value`}>
            {isShare(info, name) ? "Wanted share, in %" : "Wanted average"}
          </label>
          <input
            id={`${id}-value`}
            autocomplete="off"
            value={value}
            onInput={(event) => put(name, event.currentTarget.value)}
          />
        </>
      )}
    </div>
  );
}

/** The settings of a sweep or a balance, and what it is looking for. Each list ends in a blank. */
export function SweepFields(props: Props) {
  const places = (list: "over" | "targets") => [
    ...Array(Math.min(props.plan[list].length + 1, mostOf(props.plan)[list])).keys(),
  ];
  return (
    <>
      {places("over").map((at) => (
        <Axis key={at} {...props} at={at} />
      ))}
      {places("targets").map((at) => (
        <Target key={at} {...props} at={at} />
      ))}
    </>
  );
}
