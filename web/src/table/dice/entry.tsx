/** Three ways to enter a throw: its faces one by one, a count of each face, or only its result. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Call, CalledField } from "../../protocol.ts";
import { capital, spaced } from "../../ui/words.ts";
import { isAsked } from "./entered.ts";
import { handfulAt, readFaces } from "./faces.ts";

/** A die with more sides than this has no button for each. */
export const MOST_KEYS = 12;

/** `texts` are those of its fields, as far as any have been filled. */
type EntryProps = { call: Call; texts: string[]; onChange: (texts: string[]) => void };

const facesOf = (sides: number) => Array.from({ length: sides }, (_, at) => at + 1);

function Face({ face, sides }: { face: number; sides: number }) {
  return (
    <span class="dice" aria-hidden="true">
      {sides === 6 ? <i class={`pips-${face}`} /> : <i>{face}</i>}
    </span>
  );
}

export function FacesEntry({ call: { dice }, texts: [text = ""], onChange }: EntryProps) {
  const input = useRef<HTMLInputElement>(null);
  // On a phone that would raise a keyboard over the buttons.
  useLayoutEffect(() => {
    if (matchMedia("(pointer: fine)").matches) input.current?.focus();
  }, []);
  const type = (text: string) => onChange([text]);
  const faces = readFaces(text, dice) ?? [];
  const next = handfulAt(dice, faces.length);
  const { sides = 0 } = next ?? dice.at(-1) ?? {};
  return (
    <>
      <div class="call-typed">
        <input
          ref={input}
          aria-label="Faces"
          inputMode={dice.every(({ sides }) => sides <= 9) ? "numeric" : "decimal"}
          autocomplete="off"
          placeholder={dice.length > 1 ? "The faces in that order, nothing added" : "The faces"}
          value={text}
          onInput={(event) => type(event.currentTarget.value)}
        />
        <button type="button" disabled={!text} onClick={() => type(faces.slice(0, -1).join(" "))}>
          Rub out
        </button>
      </div>
      {sides <= MOST_KEYS && (
        <div class="call-keys">
          {facesOf(sides).map((face) => (
            <button
              key={face}
              type="button"
              aria-label={`Add a ${face}`}
              disabled={!next}
              onClick={() => type([...faces, face].join(" "))}
            >
              <Face face={face} sides={sides} />
            </button>
          ))}
        </div>
      )}
    </>
  );
}

export function CountsEntry({ call, texts, onChange }: EntryProps) {
  const { sides = 0 } = call.dice[0] ?? {};
  const counts = facesOf(sides).map((face) => texts[face - 1] ?? "");
  const set = (face: number, text: string) =>
    onChange(counts.map((old, at) => (at + 1 === face ? text : old)));
  return (
    <div class="call-keys">
      {facesOf(sides).map((face) => (
        <div key={face} class="stack">
          <button
            type="button"
            aria-label={`Add a ${face}`}
            onClick={() => set(face, String((Number(counts[face - 1]) || 0) + 1))}
          >
            <Face face={face} sides={sides} />
          </button>
          <input
            aria-label={`How many show ${face}`}
            inputMode="numeric"
            autocomplete="off"
            placeholder="0"
            value={counts[face - 1]}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => set(face, event.currentTarget.value.trim())}
          />
        </div>
      ))}
    </div>
  );
}

type FieldProps = { field: CalledField; label: string; text: string; set: (text: string) => void };

function ResultField({ field: { least, most, choices }, label, text, set }: FieldProps) {
  if (choices.length === 0) {
    return (
      <label class="field">
        {label}
        <input
          type="number"
          inputMode={least < 0 ? undefined : "numeric"}
          placeholder={`${least} to ${most}`}
          value={text}
          onInput={(event) => set(event.currentTarget.value)}
        />
      </label>
    );
  }
  return (
    <fieldset class="call-choices wrap">
      <legend>{label}</legend>
      {choices.map(([value, words]) => (
        <button
          key={value}
          type="button"
          aria-pressed={text === String(value)}
          onClick={() => set(String(value))}
        >
          {capital(words)}
        </button>
      ))}
    </fieldset>
  );
}

export function ResultEntry({ call, texts, onChange }: EntryProps) {
  const { result } = call;
  const set = (at: number, text: string) =>
    onChange(result.map((_, nth) => (nth === at ? text : (texts[nth] ?? ""))));
  return result.map(
    (field, at) =>
      isAsked(field, call) && (
        <ResultField
          key={field.name}
          field={field}
          label={field.name === "value" ? "It comes to" : capital(spaced(field.name))}
          text={texts[at] ?? ""}
          set={(text) => set(at, text)}
        />
      ),
  );
}
