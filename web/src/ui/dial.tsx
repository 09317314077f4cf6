import { useId, useRef } from "preact/hooks";
import type { Dial, Measure, Values } from "../protocol.ts";
import { perInch } from "../table/words.ts";
import { Prose } from "./prose.tsx";
import { Select } from "./select.tsx";
import { faultIn, inchesOf, MOVES, type Move, moved, restingValue } from "./settings.ts";
import { SourceMark } from "./source-mark.tsx";
import { Switch } from "./switch.tsx";
import { plainNumber } from "./typography.ts";
import { capital, spaced } from "./words.ts";
import "./forms.css";

/** What holds a dial back, besides its own range. */
export type Limits = {
  /** The moves that are known to be refused, each with the reason. */
  barred: Partial<Record<Move, string>>;
  /** Says that the dial is being changed by hand. */
  touch: () => void;
  /** Takes a step, unless it would be refused. */
  step: (move: Move) => void;
};

const BARRED: Record<Move, string> = {
  less: "It can go no lower, or else:",
  more: "It can go no higher, or else:",
  reset: "It cannot be reset, or else:",
};

type ControlProps = {
  id: string;
  value: string;
  values: Values;
  barred: Limits["barred"];
  onInput: (value: string) => void;
  onMove: (move: Move) => void;
};

function Stepper({ id, value, values, barred, onInput, onMove }: ControlProps) {
  const bounds = "bounds" in values ? values.bounds : null;
  const keypad = values.kind === "length" ? "decimal" : "numeric";
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    onMove(event.key === "ArrowUp" ? "more" : "less");
  };
  const step = (move: Move, sign: string) => (
    <button
      type="button"
      tabIndex={-1}
      aria-label={capital(move)}
      disabled={move in barred}
      onClick={() => onMove(move)}
    >
      {sign}
    </button>
  );
  // A field of type "number" would silently make 15 of `1,5`, and 2 of a pasted `−2`.
  // The buttons are for fingers. At a keyboard, the arrow keys do the same.
  return (
    <span class="stepper">
      {step("less", "−")}
      <input
        id={id}
        type="text"
        role="spinbutton"
        inputMode={bounds && bounds[0] >= 0 ? keypad : "text"}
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
      {step("more", "+")}
    </span>
  );
}

function Control(props: ControlProps) {
  const { id, value, values, onInput } = props;
  if ("bounds" in values) return <Stepper {...props} />;
  const described = { id, "aria-describedby": `${id}-doc` };
  if (values.kind === "truth")
    return <Switch {...described} checked={value === "true"} onChange={(on) => onInput(`${on}`)} />;
  if (values.kind === "items")
    return (
      <input
        {...described}
        value={value}
        placeholder={values.example}
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    );
  const options = values.choices.map((choice) => [choice, spaced(choice)] as const);
  return <Select {...described} options={options} value={value} onChange={onInput} />;
}

/** Keeps its room once it has been shown, so that the next dial never moves under a finger. */
function BarredNote({ barred }: Pick<Limits, "barred">) {
  const words = useRef("");
  const move = MOVES.find((move) => move in barred);
  if (move) words.current = `${BARRED[move]} ${barred[move]}.`;
  if (words.current === "") return null;
  return <strong style={{ visibility: move ? "visible" : "hidden" }}>{words.current}</strong>;
}

type Props = {
  dial: Dial;
  /** What it has been changed to, if anything. */
  value: string | undefined;
  /** Called with `null` to put it back. */
  onChange: (value: string | null) => void;
  limits?: Limits;
  /** How the scenario shows lengths, if not as the rules give them. */
  measure?: Measure | undefined;
};

/** One const or parameter, as a line of a form. */
export function DialField({ dial, value, onChange, limits, measure }: Props) {
  const id = useId();
  const fault = value === undefined ? null : faultIn(value, dial.values);
  const name = capital(dial.label ?? spaced(dial.name));
  const barred = limits?.barred ?? {};
  const onTable =
    measure &&
    dial.values.kind === "length" &&
    !fault &&
    `${Number((inchesOf(value ?? restingValue(dial)) * perInch(measure)).toFixed(1))}${measure.unit === "cm" ? " cm" : "″"}`;
  const onMove = limits?.step ?? ((move: Move) => onChange(moved(dial, value, move)));
  const onInput = (typed: string) => {
    limits?.touch();
    onChange(typed);
  };
  const putBack = () => {
    onChange(null);
    document.getElementById(id)?.focus();
  };
  return (
    <div class={value === undefined ? "dial" : "dial changed"}>
      <div class="dial-name wrap">
        <label for={id}>{name}</label>
        <SourceMark mark={dial.mark} />
        {value !== undefined && (
          <button
            type="button"
            class="link"
            aria-label={`Reset ${name}`}
            disabled={"reset" in barred}
            onClick={putBack}
          >
            reset
          </button>
        )}
      </div>
      <Control
        id={id}
        value={value ?? restingValue(dial)}
        values={dial.values}
        barred={barred}
        onInput={onInput}
        onMove={onMove}
      />
      <p id={`${id}-doc`} class="dial-doc" aria-live="polite">
        {onTable && <strong>{onTable} on this table. </strong>}
        <Prose text={dial.doc} /> {fault && <strong class="danger">{fault}</strong>}
        <BarredNote barred={barred} />
      </p>
    </div>
  );
}
