/** Boxes that hand over what has been typed once it is finished. */
import { useState } from "preact/hooks";
import type { Measure } from "../protocol.ts";
import { lengthOf } from "./outline.ts";

type Props = {
  label: string;
  value: unknown;
  hint?: string;
  /** Whether the label is only read aloud. */
  bare?: boolean;
  /** Gives false for what it cannot take. */
  onChange: (text: string) => boolean | undefined;
};

export function TextField({ label, value, hint, bare, onChange }: Props) {
  const [typed, setTyped] = useState<{ text: string; isRefused: boolean } | null>(null);
  return (
    <label class="field">
      <span class={bare ? "unseen" : undefined}>{label}</span>
      <input
        value={typed?.text ?? String(value ?? "")}
        placeholder={hint}
        aria-invalid={typed?.isRefused}
        onInput={({ currentTarget }) => setTyped({ text: currentTarget.value, isRefused: false })}
        onChange={({ currentTarget: { value: text } }) =>
          setTyped(onChange(text.trim()) === false ? { text, isRefused: true } : null)
        }
      />
    </label>
  );
}

type LengthProps = Omit<Props, "onChange"> & {
  measure: Measure;
  onChange: (length: number) => void;
};

/** It takes fractions, and either unit. */
export function LengthField({ measure, onChange, ...rest }: LengthProps) {
  const take = (text: string) => {
    const length = lengthOf(text, measure);
    if (length !== undefined) onChange(length);
    return length !== undefined;
  };
  return <TextField {...rest} onChange={take} />;
}

/** A number or a truth if it is written as one; and nothing, if nothing is. */
export function typedValue(text: string): unknown {
  if (text === "true" || text === "false") return text === "true";
  return text === "" ? null : /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}
