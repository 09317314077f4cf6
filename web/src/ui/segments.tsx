import { useId } from "preact/hooks";
import "./forms.css";

type Props<T> = {
  label: string;
  /** Each value with its words. */
  options: ReadonlyArray<readonly [T, string]>;
  value: T;
  onChange: (value: T) => void;
};

/** A choice among a few things, shown side by side. They are radio buttons, so arrow keys work. */
export function Segments<T extends string>({ label, options, value, onChange }: Props<T>) {
  const group = useId();
  return (
    <div class="side-by-side" role="radiogroup" aria-label={label}>
      {options.map(([option, words]) => (
        <label key={option}>
          <input
            type="radio"
            name={group}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {words}
        </label>
      ))}
    </div>
  );
}
