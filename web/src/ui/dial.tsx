import { useId } from "preact/hooks";
import type { Dial, Values } from "../protocol.ts";
import { Prose } from "./prose.tsx";
import { faultIn, restingValue } from "./settings.ts";
import { SourceMark } from "./source-mark.tsx";
import { plainNumber } from "./typography.ts";
import { capital, spaced } from "./words.ts";
import "./forms.css";

type ControlProps = {
  id: string;
  value: string;
  values: Values;
  onInput: (value: string) => void;
};

function Stepper({ id, value, values, onInput }: ControlProps) {
  const bounds = values.kind === "number" ? values.bounds : null;
  const [low, high] = bounds ?? [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER];
  const step = (by: number) =>
    onInput(String(Math.min(Math.max(Math.round(Number(value) || 0) + by, low), high)));
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  };
  // A field of type "number" would silently make 15 of `1,5`, and 2 of a pasted `−2`.
  // The buttons are for fingers. At a keyboard, the arrow keys do the same.
  return (
    <span class="stepper">
      <button type="button" tabIndex={-1} aria-label="Less" onClick={() => step(-1)}>
        −
      </button>
      <input
        id={id}
        type="text"
        role="spinbutton"
        inputMode={low < 0 ? "text" : "numeric"}
        autocomplete="off"
        aria-valuemin={bounds?.[0]}
        aria-valuemax={bounds?.[1]}
        aria-valuenow={Number(value) || 0}
        value={value}
        aria-invalid={faultIn(value, values) !== null}
        aria-describedby={`${id}-doc`}
        onInput={(event) => onInput(plainNumber(event.currentTarget.value))}
        onKeyDown={onKeyDown}
      />
      <button type="button" tabIndex={-1} aria-label="More" onClick={() => step(1)}>
        +
      </button>
    </span>
  );
}

function Control(props: ControlProps) {
  const { id, value, values, onInput } = props;
  if (values.kind === "number") return <Stepper {...props} />;
  if (values.kind === "truth") {
    return (
      <input
        id={id}
        type="checkbox"
        class="switch"
        checked={value === "true"}
        aria-describedby={`${id}-doc`}
        onChange={(event) => onInput(String(event.currentTarget.checked))}
      />
    );
  }
  return (
    <select
      id={id}
      value={value}
      aria-describedby={`${id}-doc`}
      onChange={(event) => onInput(event.currentTarget.value)}
    >
      {values.choices.map((choice) => (
        <option key={choice} value={choice}>
          {spaced(choice)}
        </option>
      ))}
    </select>
  );
}

type Props = {
  dial: Dial;
  /** What it has been changed to, if anything. */
  value: string | undefined;
  /** Called with `null` to put it back. */
  onChange: (value: string | null) => void;
};

/** One const or parameter, as a line of a form. */
export function DialField({ dial, value, onChange }: Props) {
  const id = useId();
  const fault = value === undefined ? null : faultIn(value, dial.values);
  const name = capital(spaced(dial.name));
  const putBack = () => {
    onChange(null);
    document.getElementById(id)?.focus();
  };
  return (
    <div class={value === undefined ? "dial" : "dial changed"}>
      <div class="dial-name">
        <label for={id}>{name}</label>
        <SourceMark mark={dial.mark} />
        {value !== undefined && (
          <button type="button" class="link" aria-label={`Reset ${name}`} onClick={putBack}>
            reset
          </button>
        )}
      </div>
      <Control
        id={id}
        value={value ?? restingValue(dial)}
        values={dial.values}
        onInput={onChange}
      />
      <p id={`${id}-doc`} class="dial-doc" aria-live="polite">
        <Prose text={dial.doc} /> {fault && <strong class="danger">{fault}</strong>}
      </p>
    </div>
  );
}
