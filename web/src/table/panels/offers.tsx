/** The offers that are answered in the panel: a choice, a number, some words, or a pick. */

import { Select } from "../../ui/select.tsx";
import {
  answered,
  answerTo,
  chosenFor,
  type OfferOf,
  pickedFor,
  unanswered,
} from "../state/acts.ts";
import type { Draft } from "../state/draft.ts";
import type { Table } from "../state/table.ts";
import { whoThey } from "../words.ts";

/** Up to this many options are a row of buttons. */
const MOST_BUTTONS = 7;

type Kind = "choose" | "number" | "text" | "pick";

type Props<K extends Kind> = {
  table: Table;
  draft: Draft;
  offer: OfferOf<K>;
  /** Whether an order may leave it unanswered. */
  optional?: boolean;
};

type SegmentsProps = {
  label: string;
  options: { key: string; text: string }[];
  chosen: string | undefined;
  onChoose: (key: string) => void;
};

export function Segments({ label, options, chosen, onChoose }: SegmentsProps) {
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map(({ key, text }) => (
        <button key={key} type="button" aria-pressed={key === chosen} onClick={() => onChoose(key)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

function ChooseField({ draft, offer: { key, text, options }, optional }: Props<"choose">) {
  const acts = draft.acts.value;
  const chosen = chosenFor(acts, key) ?? "";
  const choose = (option: string) =>
    draft.set(option ? answered(acts, { act: "choose", key, option }) : unanswered(acts, key));
  if (!optional && options.length <= 3) {
    return <Segments label={text} options={options} chosen={chosen} onChoose={choose} />;
  }
  const menu = options.map(({ key, text }) => [key, text] as const);
  if (optional) menu.unshift(["", "As before"]);
  return (
    <label class="field">
      {text}
      <Select options={menu} value={chosen} onChange={choose} />
    </label>
  );
}

type NumberProps = {
  text: string;
  min: number;
  max: number;
  value: number | undefined;
  onChange: (value: number | undefined) => void;
};

export function NumberInput({ text, min, max, onChange, ...props }: NumberProps) {
  const value = String(props.value ?? "");
  const give = (typed: string) =>
    onChange(typed !== "" && Number.isSafeInteger(Number(typed)) ? Number(typed) : undefined);
  if (max - min >= MOST_BUTTONS) {
    return (
      <label class="field">
        {text}
        <input
          type="number"
          min={min}
          max={max}
          value={value}
          onChange={(event) => give(event.currentTarget.value)}
        />
      </label>
    );
  }
  const numbers = Array.from({ length: max - min + 1 }, (_, nth) => String(min + nth));
  const options = numbers.map((number) => ({ key: number, text: number }));
  return (
    <div class="field">
      {text}
      <Segments label={text} options={options} chosen={value} onChoose={give} />
    </div>
  );
}

function NumberField({ draft, offer: { key, text, min, max } }: Props<"number">) {
  const answer = answerTo(draft.acts.value, key);
  const give = (value: number | undefined) => {
    const acts = draft.acts.peek();
    draft.set(
      value === undefined ? unanswered(acts, key) : answered(acts, { act: "number", key, value }),
    );
  };
  const value = answer?.act === "number" ? answer.value : undefined;
  return <NumberInput text={text} min={min} max={max} value={value} onChange={give} />;
}

function TextField({ draft, offer: { key, text, longest } }: Props<"text">) {
  const answer = answerTo(draft.acts.value, key);
  return (
    <label class="field">
      {text}
      <input
        maxLength={longest}
        autocomplete="off"
        enterKeyHint="done"
        value={answer?.act === "text" ? answer.text : ""}
        onInput={(event) => draft.write(key, event.currentTarget.value)}
        onKeyDown={(event) =>
          event.key === "Enter" && !event.isComposing && answer && draft.confirm()
        }
      />
    </label>
  );
}

/** A pick that stands alone is made on the table; one beside other offers takes the selection. */
function PickField({ table: { command }, draft, offer, optional }: Props<"pick">) {
  const { key, text, min, max } = offer;
  const acts = draft.acts.value;
  const picked = pickedFor(acts, key);
  if (draft.able.value.size === 0) {
    return (
      <p>
        <b>
          {text}: {picked.length} of {min === max ? max : `${min} to ${max}`}.
        </b>{" "}
        Tap or lasso the pieces that are lit.
      </p>
    );
  }
  const pieces = command.selected.value
    .map(({ id }) => id)
    .filter((id) => offer.pieces.includes(id));
  const undoes = picked.length > 0 && optional;
  const press = () =>
    draft.set(undoes ? unanswered(acts, key) : answered(acts, { act: "pick", key, pieces }));
  return (
    <button
      type="button"
      aria-pressed={picked.length > 0}
      disabled={!undoes && pieces.length === 0}
      onClick={press}
    >
      {text}
      {picked.length > 0 && `: ${whoThey(command.find(picked))}`}
    </button>
  );
}

export function OfferField({ offer, ...rest }: Props<Kind>) {
  if (offer.offer === "choose") return <ChooseField offer={offer} {...rest} />;
  if (offer.offer === "number") return <NumberField offer={offer} {...rest} />;
  if (offer.offer === "text") return <TextField offer={offer} {...rest} />;
  return <PickField offer={offer} {...rest} />;
}
